"""A Swiss draw beside networkx, and how its cost grows with the field.

Run with `python -m benchmarks.swiss`. Times are CPU times, so a busy machine moves them little.
"""

import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import median
from uuid import UUID

import networkx

from tournaments.pairing import Contender, Field, swiss_draw
from tournaments.pairing.history import History
from tournaments.pairing.matching import weighted_edges
from tournaments.pairing.swiss import by_wins, meeting_cost

TARGET = 20
ROUNDS_PLAYED = 4
FORMS: dict[str, Field[UUID]] = {
    "two sides": Field([]),
    "rotating partners": Field([], rotating=True),
    "tables of four": Field([], table_size=4),
}


@dataclass(frozen=True)
class Figures:
    """Seconds for 128 entries: our whole draw, and networkx's matching alone."""

    draw: float
    networkx: float

    @property
    def ratio(self) -> float:
        return self.networkx / self.draw


@dataclass(frozen=True)
class Growth:
    """Seconds for a draw of 10,000, and its time and Python memory over those of 1,000."""

    seconds: float
    time_ratio: float
    memory_ratio: float


def measure(events: int = 5) -> Figures:
    """The median over round 5 of several events."""
    ours, theirs = [], []
    for event in range(events):
        field = played_field(FORMS["two sides"], 128, Random(event))
        history = History(field)
        queue = by_wins(range(128), history, Random(event))
        graph = networkx.Graph()
        graph.add_weighted_edges_from(
            weighted_edges(queue, meeting_cost(history, history.opponents))
        )
        ours.append(_seconds(partial(swiss_draw, field, event)))
        theirs.append(_seconds(partial(networkx.max_weight_matching, graph, maxcardinality=True)))
    return Figures(median(ours), median(theirs))


def measure_growth(form: str) -> Growth:
    small, large = (
        partial(swiss_draw, played_field(FORMS[form], entries, Random(0)), 0)
        for entries in (1_000, 10_000)
    )
    seconds = _seconds(large)
    return Growth(seconds, seconds / _seconds(small), _peak_bytes(large) / _peak_bytes(small))


def played_field(form: Field[UUID], entries: int, lot: Random) -> Field[UUID]:
    """A field after some rounds in which a side chosen by lot won each table."""
    ids = [UUID(int=lot.getrandbits(128)) for _ in range(entries)]
    wins: Counter[UUID] = Counter()
    field = replace(form, ranked=[Contender(entry) for entry in ids])
    for number in range(ROUNDS_PLAYED):
        tables = swiss_draw(field, number).tables
        wins.update(entry for table in tables for entry in lot.choice(table))
        ids.sort(key=wins.__getitem__, reverse=True)
        ranked = [Contender(entry, wins[entry]) for entry in ids]
        field = replace(field, ranked=ranked, played=[*field.played, *tables])
    return field


def _seconds(work: Callable[[], object]) -> float:
    """The best of three, since noise only ever adds."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main() -> None:
    figures = measure()
    print(
        f"Swiss draw of 128: {figures.ratio:.1f} times faster than networkx (target {TARGET}), "
        f"{figures.draw * 1000:.1f} ms against {figures.networkx * 1000:.0f} ms",
        flush=True,
    )
    for form in FORMS:
        growth = measure_growth(form)
        print(
            f"10,000 entries, {form}: {growth.seconds:.2f} s, {growth.time_ratio:.1f} times the "
            f"time and {growth.memory_ratio:.1f} times the memory of 1,000",
            flush=True,
        )


if __name__ == "__main__":
    main()
