"""What a sheet's tables may hold by mistake. They are imported as they are, with a note."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.base.phrases import Phrase, say
from tournaments.clubs.lists.rows import on_row
from tournaments.seasons.sheets.events import PastEvent, PastTable
from tournaments.standings import Scoring, likely_slips

FEW = 5


def doubtful_scores(events: Sequence[PastEvent]) -> Iterator[Phrase]:
    """A margin is a share of the target, so the wrong target would skew every rating."""
    tables = defaultdict[Scoring, list[PastTable]](list)
    for stage in (stage for event in events for stage in event.stages):
        for own in stage.rounds.values():
            tables[Scoring(stage.game.target, stage.game.low_wins)] += own
    for scoring, own in tables.items():
        yield from _against(scoring, sorted(own, key=lambda table: table.row))


def _against(scoring: Scoring, tables: Sequence[PastTable]) -> Iterator[Phrase]:
    """One match that is short of the target was stopped by time, but not most of them."""
    short = [table for table in tables if max(table.scores) < (scoring.target or 0)]
    slips = [(table, each[0]) for table in tables if (each := likely_slips(table.scores, scoring))]
    misfits = short if len(short) > max(FEW, len(tables) / 2) else [table for table, _ in slips]
    if len(misfits) > FEW:
        cause = say(
            "The scores here and in %(count)s other rows do not fit a match to %(target)s. "
            "If another target was played to, give it in a column headed “Target”.",
            count=len(misfits) - 1,
            target=scoring.target,
        )
        yield on_row(misfits[0].row, cause)
    else:
        yield from (on_row(table.row, slip) for table, slip in slips)
    for table in tables:
        if not any(table.scores) and len(set(table.places)) == 1:
            cause = say("Nobody scored, so this counts as a tie. Delete it if it was not played.")
            yield on_row(table.row, cause)
