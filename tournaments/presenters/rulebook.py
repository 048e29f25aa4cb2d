"""How a tournament is played and ranked, in plain words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import PRESETS, describe_rules
from tournaments.models import Play, Stage, Tournament
from tournaments.pairing import Format
from tournaments.presenters.standings import Column, columns_of


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    sentences: list[str]
    metrics: list[Column]


def game_title(rules: Mapping[str, Any]) -> str:
    return PRESETS[rules["preset"]].title.render(_)


def rulebook(tournament: Tournament) -> list[Chapter]:
    game = [phrase.render(_) for phrase in describe_rules(tournament.game)]
    stages = list(tournament.stages.all())
    return [
        Chapter(_("The game"), game, []),
        Chapter(_("At the table"), list(_at_the_table(tournament)), []),
        *(_stage(tournament, stage, alone=len(stages) == 1) for stage in stages),
    ]


def _at_the_table(tournament: Tournament) -> Iterator[str]:
    if tournament.rotating:
        yield _("You get a new partner each round, and you both score the table's result.")
    if tournament.play == Play.TABLE:
        yield _(
            "Matches are played with real tiles. A result counts once an opponent or an "
            "organiser has confirmed it."
        )
    else:
        yield _("Matches are played online, and results count by themselves.")
        if seconds := tournament.move_seconds:
            yield ngettext(
                "You have %(count)s second for each move.",
                "You have %(count)s seconds for each move.",
                seconds,
            ) % {"count": seconds}
    if minutes := tournament.round_minutes:
        yield ngettext(
            "A round lasts %(count)s minute.", "A round lasts %(count)s minutes.", minutes
        ) % {"count": minutes}
    yield _("When time is called, finish the hand in play. The best score then wins.")
    yield _("A side that does not come forfeits the match. Only an organiser corrects a result.")


def _stage(tournament: Tournament, stage: Stage, *, alone: bool) -> Chapter:
    title = str(stage.get_format_display())
    if not alone:
        title = _("Stage %(stage)s: %(format)s") % {"stage": stage.number, "format": title}
    sentences = list(_knockout(stage) if stage.is_knockout else _league(tournament, stage))
    if stage.number > 1 and stage.advance:
        cut = _("The best %(count)s of the stage before go on to this one.")
        sentences.insert(0, cut % {"count": stage.advance})
    return Chapter(title, sentences, [] if stage.is_knockout else columns_of(stage.metrics))


def _knockout(stage: Stage) -> Iterator[str]:
    if stage.format == Format.SINGLE_ELIMINATION:
        yield _("The winner of each match goes on, and the loser is out.")
        if stage.third_place:
            yield _("The losers of the semi-finals play for third place.")
    else:
        yield _("Your first loss moves you to the losers' bracket. Your second puts you out.")
        if stage.reset:
            yield _("If the winner of the losers' bracket wins the final, a second final decides.")
        else:
            yield _("The winners of the two brackets meet in one final, which decides.")
    yield _("Byes go to the top seeds. A match cannot end level: play another hand.")


def _league(tournament: Tournament, stage: Stage) -> Iterator[str]:
    if stage.format == Format.SWISS:
        yield ngettext(
            "There is %(count)s round.", "There are %(count)s rounds.", stage.rounds or 1
        ) % {"count": stage.rounds}
        yield _("Those with like records meet, and nobody is knocked out.")
        if not tournament.game.low_wins:
            bye = _("A bye counts as a win by %(points)s to 0.")
            yield bye % {"points": tournament.scoring.bye_score}
    else:
        yield from _round_robin(tournament, stage)
    if tournament.game.low_wins:
        yield _("A round that you miss is charged that round's worst score.")


def _round_robin(tournament: Tournament, stage: Stage) -> Iterator[str]:
    if stage.groups > 1:
        yield _("The field plays in %(count)s separate groups.") % {"count": stage.groups}
    if tournament.rotating:
        yield _("Everyone partners everyone else, as far as the numbers allow.")
    else:
        yield _("Everyone meets everyone else.")
    if stage.cycles > 1:
        yield _("All the rounds are played twice over.")
    yield _("Sitting a round out scores nothing.")
