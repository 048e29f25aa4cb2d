"""Lets a play-off overrule the lot between entries that finished level."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from tournaments.standings.ranking import RankedEntry
from tournaments.standings.results import E

LOT, PLAY_OFF = "lot", "play_off"


def level_runs(rows: Iterable[RankedEntry[E]]) -> list[list[RankedEntry[E]]]:
    """The rows in runs, within each of which no result parts one from the next."""
    runs: list[list[RankedEntry[E]]] = []
    for row in rows:
        if row.decided_by not in (LOT, PLAY_OFF):
            runs.append([])
        runs[-1].append(row)
    return runs


def after_play_offs(rows: Iterable[RankedEntry[E]], won: Mapping[E, int]) -> list[RankedEntry[E]]:
    """Among level rows, put those who won a play-off (1) first and those who lost one (-1) last."""
    return [row for run in level_runs(rows) for row in _reordered(run, won)]


def _reordered(run: list[RankedEntry[E]], won: Mapping[E, int]) -> Iterator[RankedEntry[E]]:
    order = sorted(run, key=lambda row: -won.get(row.entry, 0))
    for index, (drawn, row) in enumerate(zip(run, order, strict=True)):
        is_parted = index and won.get(row.entry, 0) != won.get(order[index - 1].entry, 0)
        decided_by = PLAY_OFF if is_parted else drawn.decided_by
        # The lot's figure goes with the place, so that no table of figures contradicts its order.
        metrics = {**row.metrics, LOT: drawn.metrics[LOT]} if len(run) > 1 else row.metrics
        yield replace(row, place=drawn.place, decided_by=decided_by, metrics=metrics)
