"""How a tournament is played and ranked, in plain words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base.phrases import Plural
from games.engine import Rules, describe_rules, load_rules
from games.wording import words
from tournaments.declarations import Sentence, StageOption
from tournaments.models import SETTINGS, Play, Stage, Tournament
from tournaments.pairing.brackets import FINAL
from tournaments.presenters.leagues.rules import board_rules, fixture_rules
from tournaments.presenters.standings import Column, columns_of
from tournaments.selectors.entries import represented
from tournaments.standings import LeaguePoints, Scoring


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    sentences: list[str]
    metrics: list[Column]


def game_title(rules: Mapping[str, Any]) -> str:
    return words(load_rules(rules).name)


def game_rules(tournament: Tournament) -> list[str]:
    return [words(phrase) for phrase in describe_rules(tournament.game)]


def scoring_notes(game: Rules) -> list[str]:
    return [words(phrase) for phrase in game.notes_for_scorers()]


def rulebook(tournament: Tournament) -> list[Chapter]:
    stages, league = list(tournament.stages.all()), tournament.scoring.league_points
    return [
        *_how_it_is_played(tournament, stages),
        *([Chapter(_("League points"), [*_league_points(league, stages)], [])] if league else []),
        *(_stage(tournament, stage, stages) for stage in stages),
    ]


def _how_it_is_played(tournament: Tournament, stages: Sequence[Stage]) -> list[Chapter]:
    if tournament.is_league:
        boards = (Chapter(title, sentences, []) for title, sentences in board_rules(tournament))
        fixture = [*fixture_rules(), *_forfeits(tournament, stages)]
        return [*boards, Chapter(_("Fixtures"), fixture, [])]
    return [
        Chapter(_("The game"), game_rules(tournament), []),
        Chapter(_("At the table"), list(_at_the_table(tournament, stages)), []),
    ]


def _at_the_table(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[str]:
    if tournament.check_in:
        yield _("Check in with the organiser to be in the draw.")
    if tournament.auto_pair:
        yield _("Each round is published as soon as it is drawn.")
    else:
        yield _("An organiser publishes each round.")
    yield from _seating(tournament)
    if tournament.play == Play.TABLE:
        yield _(
            "Matches are played with real tiles. A result counts once an opponent or an "
            "organiser has confirmed it."
        )
        if tournament.game.breaks_ties_by_hands:
            yield _("Level totals are parted only if the hands are on the score pad.")
    else:
        yield _("Matches are played online, and results count by themselves.")
        if seconds := tournament.move_seconds:
            yield ngettext(
                "You have %(count)s second for each move.",
                "You have %(count)s seconds for each move.",
                seconds,
            ) % {"count": seconds}
        yield ngettext(
            "A table waits %(count)s minute for its players.",
            "A table waits %(count)s minutes for its players.",
            tournament.grace_minutes,
        ) % {"count": tournament.grace_minutes}
    yield from _declared_rules((SETTINGS[name], own) for name, own in tournament.settings.items())
    yield _("When time is called, finish the hand in play. The best score then wins.")
    yield _("A side that does not come forfeits the match. Only an organiser corrects a result.")
    yield from _forfeits(tournament, stages)


def _seating(tournament: Tournament) -> Iterator[str]:
    if tournament.rotating:
        yield _("You get a new partner each round, and you both score the table's result.")
    elif tournament.entry_size == 2:
        yield _("You keep the same partner throughout.")
    if tournament.table_size > 2:
        yield _("Up to %(sides)s play at a table.") % {"sides": tournament.table_size}
    if represented(tournament):
        yield _("Where it can, the draw keeps apart those who represent the same team.")


def _forfeits(tournament: Tournament, stages: Sequence[Stage]) -> Iterator[str]:
    if forfeit_score := tournament.scoring.forfeit_score:
        won, lost = forfeit_score
        sentence = _("Those who came win a forfeit %(won)s–%(lost)s.")
        yield sentence % {"won": won, "lost": lost}
    elif tournament.game.low_wins:
        yield _("A forfeit scores a bye for those who came, and the round's worst for the rest.")
    elif all(stage.scoring == tournament.scoring for stage in stages):
        yield from _usual_forfeit(tournament.scoring)


def _usual_forfeit(scoring: Scoring) -> Iterator[str]:
    if scoring.target and not (scoring.low_wins or scoring.forfeit_score):
        sentence = _(
            "A forfeit counts as %(points)s–0 for those who came, and 0–%(target)s for the rest."
        )
        yield sentence % {"points": scoring.bye_score, "target": scoring.target}


def _league_points(league: LeaguePoints, stages: Sequence[Stage]) -> Iterator[str]:
    values = asdict(league)
    yield _("A win is worth %(win)s, a tie %(draw)s and a loss %(loss)s.") % values
    if league.close_margin:
        yield _("A loss by %(close_margin)s or less is worth %(close_loss)s instead.") % values
    if league.each_score:
        yield _("Each point in your side's score adds %(each_score)s.") % values
    has_series = any(stage.plan.best_of(key) > 1 for stage in stages for key in ("", FINAL))
    if has_series and (league.close_margin or league.each_score):
        yield _("In a series, your score is the matches that you won.")
    yield _("A side that does not come gets none.")


def _stage(tournament: Tournament, stage: Stage, stages: Sequence[Stage]) -> Chapter:
    title = str(stage.get_format_display())
    if len(stages) > 1:
        title = _("Stage %(stage)s: %(format)s") % {"stage": stage.number, "format": title}
    plan = stage.plan
    sentences = [
        *_declared_rules((option, plan.value_of(option)) for option in plan.all_options()),
        *_after_groups(stage, stages),
        *map(_in_words, plan.describe_common()),
        *_own_rules(tournament, stage),
        *map(_in_words, plan.describe(stage.scoring, tournament.table_shape)),
    ]
    if any(each.scoring != tournament.scoring for each in stages):
        sentences += _usual_forfeit(stage.scoring)
    if stage.scoring.low_wins and not stage.is_knockout:
        sentences.append(_("A round that you miss is charged that round's worst score."))
    return Chapter(title, sentences, [] if stage.is_knockout else columns_of(stage.metrics))


def _after_groups(stage: Stage, stages: Sequence[Stage]) -> Iterator[str]:
    if stage.number > 1 and stages[stage.number - 2].plan.group_count > 1:
        yield _("The groups' winners come first, then their runners-up, and so on.")


def _own_rules(tournament: Tournament, stage: Stage) -> Iterator[str]:
    """The sentences of the game that read otherwise in this stage, and those that fall away."""
    usual, own = game_rules(tournament), [words(each) for each in describe_rules(stage.game)]
    added, dropped = [s for s in own if s not in usual], [s for s in usual if s not in own]
    yield from (_("In this stage: %(rule)s") % {"rule": sentence} for sentence in added)
    if len(dropped) > len(added):
        yield from (_("Not in this stage: %(rule)s") % {"rule": each} for each in dropped)


def _declared_rules(values: Iterable[tuple[StageOption, Any]]) -> Iterator[str]:
    """What the settings that have a sentence of their own say of these values."""
    return (_in_words(setting.rule(value)) for setting, value in values if setting.rule and value)


def _in_words(sentence: Sentence) -> str:
    return sentence.render(ngettext) if isinstance(sentence, Plural) else words(sentence)
