"""A row of standings, and how the rows close up when some are left out or put last."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from games.base.phrases import Phrase, say
from tournaments import standings as pure
from tournaments.selectors.entries import Entrant
from tournaments.standings.play_offs import LOT, PLAY_OFF
from tournaments.standings.ranking import RESULTS_IN

DISQUALIFIED = "disqualified"
# What parts rows before any metric does, weightiest first.
BEFORE_METRICS = (DISQUALIFIED, "stage", "knockout", "division", "group_place", RESULTS_IN)


@dataclass(frozen=True, slots=True)
class Standing:
    """One row. `decided_by` names what separates it from the row above, and `why` says it.

    Besides a metric, that can be `knockout`, `division`, `group_place`, `stage`, `results_in`,
    `play_off` or `disqualified`. In a knockout, those who are `still_in` share first place.
    `metrics` and `rounds` belong to `stage` alone.
    """

    place: int
    entry: Entrant
    stage: int
    played: int
    wins: int
    ties: int
    losses: int
    points_for: int
    points_against: int | float
    penalty_points: int
    deducted: int  # league points
    cards: Sequence[str]
    metrics: Mapping[str, int | float]
    rounds: Sequence[pure.RoundScore[str]]
    decided_by: str | None
    why: Phrase | None
    group: int | None = None
    group_place: int | None = None
    still_in: bool = False


def closed_up(rows: Sequence[Standing], keep: Callable[[Standing], bool]) -> list[Standing]:
    """The rows that are kept, in the same order and numbered afresh. Level rows stay level."""
    if all(map(keep, rows)):
        return list(rows)
    placed: list[Standing] = []
    for row, between in _kept(rows, keep):
        if not placed:
            placed.append(replace(row, place=1, decided_by=None, why=None))
        else:
            placed.append(_below(placed[-1], row, between, len(placed) + 1))
    return placed


def _kept(
    rows: Sequence[Standing], keep: Callable[[Standing], bool]
) -> Iterator[tuple[Standing, Sequence[Standing]]]:
    """Each row that is kept, with all the rows since the last one that was, itself included."""
    start = 0
    for end, row in enumerate(rows, start=1):
        if keep(row):
            yield row, rows[start:end]
            start = end


def _below(above: Standing, row: Standing, between: Sequence[Standing], place: int) -> Standing:
    """What parts two rows is the weightiest of the things that part those between them."""
    reasons = {each.decided_by: each.why for each in between}
    metrics = [name for name in row.metrics if name != LOT]
    order = (*BEFORE_METRICS, *metrics, PLAY_OFF, LOT)
    decided_by = next((name for name in order if name in reasons), None)
    if decided_by is None:
        return replace(row, place=above.place)
    is_metric = decided_by in row.metrics and decided_by in above.metrics
    why = pure.explain(decided_by, row.metrics, above.metrics) if is_metric else reasons[decided_by]
    # In mid-knockout, more may still be in than will end above this row.
    return replace(row, place=min(place, row.place), decided_by=decided_by, why=why)


def disqualified_last(rows: Sequence[Standing]) -> list[Standing]:
    """Among themselves, they keep their order."""
    others = closed_up(rows, lambda row: not row.entry.disqualified)
    last = (row for row in rows if row.entry.disqualified)
    why = say("Disqualified, and so placed last.")
    return others + [
        replace(row, place=place, decided_by=DISQUALIFIED, why=why, still_in=False)
        for place, row in enumerate(last, start=len(others) + 1)
    ]
