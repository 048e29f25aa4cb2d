"""What a league's set-up must be, beyond any tournament's."""

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules
from tournaments.formats import DATE_OPTIONS
from tournaments.formats.round_robin import GROUPS
from tournaments.leagues.boards import clean_boards
from tournaments.models import Play, Stage, Tournament
from tournaments.selectors.leagues.teams import plays_in_divisions


def check_league(tournament: Tournament) -> None:
    if tournament.play != Play.TABLE:
        raise _impossible(say("A league is played with real tiles."))
    if tournament.rotating or tournament.table_size != 2:
        raise _impossible(say("A fixture is one team against another, with no rotating partners."))


def fit_stage(stage: Stage) -> None:
    """Only a league's stage has dates, and its rules must suit every board.

    The teams' divisions take the place of its groups.
    """
    plan, boards = stage.plan, stage.tournament.boards
    if boards is None:
        if any(plan.value_of(option) != option.default for option in DATE_OPTIONS):
            raise _invalid(say("Only a league's rounds have dates. Give it boards."))
        return
    if {plan.best_of(), plan.best_of("F1")} != {1}:
        raise _invalid(say("A fixture is played once. Give best_of to its boards instead."))
    clean_boards(boards, stage.game)
    if plays_in_divisions(stage.tournament, stage):
        stage.options.pop(GROUPS.name, None)


def _impossible(phrase: Phrase) -> AgainstRules:
    return AgainstRules("impossible_format", phrase)


def _invalid(phrase: Phrase) -> AgainstRules:
    return AgainstRules("invalid_stage", phrase)
