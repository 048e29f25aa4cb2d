"""Who has met whom, arranged for the many look-ups that a draw makes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import Generic

from tournaments.pairing.draws import E, Field


class Separations:
    """The entries that the organiser wants at different tables, known by their rank."""

    def __init__(self, ranks: Mapping[E, int], apart: Sequence[Collection[E]]) -> None:
        self.groups: list[set[int]] = [set() for _ in ranks]
        for number, group in enumerate(apart):
            for entry in group:
                if entry in ranks:
                    self.groups[ranks[entry]].add(number)

    def between(self, one: int, other: int) -> bool:
        return not self.groups[one].isdisjoint(self.groups[other])


class History(Generic[E]):
    """A field whose entries go by their rank from 0, since ids such as UUIDs are slow to hash."""

    def __init__(self, field: Field[E]) -> None:
        self.ids = [contender.id for contender in field.ranked]
        self.ranks = {entry: rank for rank, entry in enumerate(self.ids)}
        self.half_wins = [round(2 * contender.wins) for contender in field.ranked]
        self.byes = [contender.byes for contender in field.ranked]
        self.volunteers = self.ranks_of(dict.fromkeys(field.volunteers))
        self.apart = Separations(self.ranks, field.apart)
        self.partners: list[dict[int, int]] = [{} for _ in self.ids]
        self.opponents: list[dict[int, int]] = [{} for _ in self.ids]
        for table in field.played:
            sides = [self.ranks_of(side) for side in table]
            _count(self.partners, partners_at(sides))
            _count(self.opponents, opponents_at(sides))

    def ranks_of(self, entries: Iterable[E]) -> list[int]:
        return [rank for rank in map(self.ranks.get, entries) if rank is not None]

    def ids_of(self, ranks: Iterable[int]) -> tuple[E, ...]:
        return tuple(self.ids[rank] for rank in ranks)

    def unevenness(self, sides: Sequence[Sequence[int]]) -> int:
        """The half wins between the strongest and the weakest side."""
        totals = [sum(self.half_wins[rank] for rank in side) for side in sides]
        return max(totals, default=0) - min(totals, default=0)


def partners_at(sides: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    return [pair for side in sides for pair in combinations(side, 2)]


def opponents_at(sides: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    return [pair for one, other in combinations(sides, 2) for pair in product(one, other)]


def _count(meetings: list[dict[int, int]], pairs: Iterable[tuple[int, int]]) -> None:
    for one, other in pairs:
        meetings[one][other] = meetings[other][one] = meetings[one].get(other, 0) + 1
