"""Tables of three sides and more: few repeated table-mates, then similar standing.

No fast method finds the best seating, so this one fills the tables from the top and then swaps
entries between nearby tables while that helps.
"""

from collections.abc import Sequence
from random import Random
from typing import Generic

from tournaments.pairing.draws import E
from tournaments.pairing.history import History

_LOOK_AHEAD = 64
_TABLES_IN_REACH = 8
_PASSES = 6
_FRESH_STARTS = 20
_FRESH_STARTS_UP_TO = 64

# Each outweighs those after it. The lightest is the squared distance from one's rightful table.
_NOT_KEPT_APART = 1 << 40
_REPEAT = 1 << 20


def seat(queue: Sequence[int], tables: int, history: History[E], lot: Random) -> list[list[int]]:
    """Seat a queue, best first, at tables that differ in size by one at most."""
    sizes = [len(queue[table::tables]) for table in range(tables)]
    room = _Room(queue, sizes, history)
    best = room.arrange(queue)
    for _ in range(_FRESH_STARTS if len(queue) <= _FRESH_STARTS_UP_TO else 0):
        if room.cost(best) < _REPEAT:
            break
        best = min(best, room.arrange(lot.sample(queue, len(queue))), key=room.cost)
    place = {rank: place for place, rank in enumerate(queue)}.__getitem__
    return sorted((sorted(table, key=place) for table in best), key=lambda table: place(table[0]))


class _Room(Generic[E]):
    def __init__(self, queue: Sequence[int], sizes: Sequence[int], history: History[E]) -> None:
        self.sizes = sizes
        self.history = history
        numbers = (number for number, size in enumerate(sizes) for _ in range(size))
        self.rightful = dict(zip(queue, numbers, strict=True))

    def arrange(self, queue: Sequence[int]) -> list[list[int]]:
        waiting = list(reversed(queue))
        tables = [self._fill(size, waiting) for size in self.sizes]
        for _ in range(_PASSES):
            if not self._improve(tables):
                break
        return tables

    def cost(self, tables: Sequence[Sequence[int]]) -> int:
        return sum(
            self._clash(rank, table[:chair]) + self._stray(rank, number)
            for number, table in enumerate(tables)
            for chair, rank in enumerate(table)
        )

    def _clash(self, rank: int, mates: Sequence[int]) -> int:
        """Meetings are squared, so that two second meetings are preferred to one third."""
        met, are_apart = self.history.opponents[rank], self.history.apart.between
        return sum(
            _REPEAT * met.get(mate, 0) ** 2 + _NOT_KEPT_APART * are_apart(rank, mate)
            for mate in mates
        )

    def _stray(self, rank: int, number: int) -> int:
        return (self.rightful[rank] - number) ** 2

    def _fill(self, size: int, waiting: list[int]) -> list[int]:
        """Take a table from the end of `waiting`, where the best stand."""
        table: list[int] = []
        while len(table) < size:
            near = range(-1, -1 - min(_LOOK_AHEAD, len(waiting)), -1)
            stranger = next((at for at in near if not self._clash(waiting[at], table)), None)
            chosen = stranger or min(near, key=lambda at: self._clash(waiting[at], table))
            table.append(waiting.pop(chosen))
        return table

    def _improve(self, tables: list[list[int]]) -> bool:
        chairs = [(number, at) for number, size in enumerate(self.sizes) for at in range(size)]
        return sum(self._swap_away(tables, number, chair) for number, chair in chairs) > 0

    def _swap_away(self, tables: list[list[int]], here: int, chair: int) -> bool:
        """Make the first swap that helps the entry in this chair more than it harms the other."""
        rank = tables[here][chair]
        mates = _without(tables[here], chair)
        clash = self._clash(rank, mates)
        for there in self._in_reach(here):
            nearer = self._stray(rank, here) - self._stray(rank, there)
            if not clash and nearer <= 0:
                continue
            for other_chair, other in enumerate(tables[there]):
                others = _without(tables[there], other_chair)
                gain = nearer + self._stray(other, there) - self._stray(other, here)
                if not clash and gain <= 0:
                    continue
                gain += clash + self._clash(other, others)
                if gain > self._clash(rank, others) + self._clash(other, mates):
                    tables[here][chair], tables[there][other_chair] = other, rank
                    return True
        return False

    def _in_reach(self, here: int) -> list[int]:
        around = (here + way * step for step in range(1, _TABLES_IN_REACH + 1) for way in (-1, 1))
        return [there for there in around if 0 <= there < len(self.sizes)]


def _without(table: list[int], chair: int) -> list[int]:
    return table[:chair] + table[chair + 1 :]
