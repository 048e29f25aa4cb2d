"""The clocks of the open tables, with the tables that share each."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from tournaments.selectors import Table


@dataclass(frozen=True, slots=True)
class Clock:
    ends_at: datetime | None
    time_called: bool
    tables: list[int]

    @property
    def where(self) -> str:
        """The tables' numbers, as in "1, 5–8"."""
        firsts = [number for number in self.tables if number - 1 not in self.tables]
        lasts = [number for number in self.tables if number + 1 not in self.tables]
        runs = zip(firsts, lasts, strict=True)
        return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def seconds_left(clock: Clock | Table) -> int | None:
    """None unless it is running."""
    if clock.time_called or clock.ends_at is None:
        return None
    return max(0, int((clock.ends_at - timezone.now()).total_seconds()))


def clocks_of(tables: Iterable[Table]) -> list[Clock]:
    """In the order of the hall. Tables with no clock share one that has no `ends_at`."""
    sharing = defaultdict(list)
    for table in sorted(tables, key=lambda table: table.number):
        if table.is_open:
            sharing[None if table.time_called else table.ends_at, table.time_called].append(table)
    return [
        Clock(ends_at, called, [table.number for table in own])
        for (ends_at, called), own in sharing.items()
    ]


def shared_clock(tables: Iterable[Table]) -> Clock | None:
    """The one clock of all the open tables, unless they differ."""
    clocks = clocks_of(tables)
    return clocks[0] if len(clocks) == 1 else None
