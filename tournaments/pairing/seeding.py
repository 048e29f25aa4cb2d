"""The order in which entries go into a stage."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from tournaments.pairing.brackets import bracket_size
from tournaments.pairing.draws import Contender, E
from tournaments.pairing.history import Separations

_SEEDS_IN_REACH = 128


def seeding_order(contenders: Sequence[Contender[E]], seed: int | str) -> list[E]:
    """The seeded by their number, then the unseeded. Lots settle the rest."""
    lot = Random(seed)
    order = sorted(contenders, key=lambda one: (one.seed is None, one.seed or 0, lot.random()))
    return [contender.id for contender in order]


def snake_groups(seeding: Sequence[E], count: int) -> list[list[E]]:
    """Deal the seeds to the groups back and forth: A, B, C, C, B, A, A and so on."""
    groups: list[list[E]] = [[] for _ in range(count)]
    for place, entry in enumerate(seeding):
        lap, step = divmod(place, count)
        groups[-1 - step if lap % 2 else step].append(entry)
    return groups


def keep_apart(seeding: Sequence[E], apart: Sequence[Collection[E]]) -> list[E]:
    """Reseed a knockout so that the entries of a group do not meet in a match that opens at once.

    The lower seed of such a match changes places with the nearest seed that solves it. The top
    seeds keep their byes, and where two of them would meet, either may move among the others.
    """
    are_apart = Separations({entry: rank for rank, entry in enumerate(seeding)}, apart).between
    order = list(range(len(seeding)))
    size = bracket_size(len(order))
    byes = range(min(size - len(order), len(order)))
    playing = range(len(byes), len(order))

    def opponent(place: int) -> int:
        """In round 1, or after a bye the best seed that can come to round 2."""
        return (size // 2 if place in byes else size) - 1 - place

    def clashes(place: int) -> bool:
        opens = opponent(place) in (byes if place in byes else playing)
        return opens and are_apart(order[place], order[opponent(place)])

    for lower in range(len(order)):
        if opponent(lower) < lower and clashes(lower):
            movers, among = (
                ((lower, opponent(lower)), byes) if lower in byes else ((lower,), playing)
            )
            for one, other in _nearest(movers, among):
                order[one], order[other] = order[other], order[one]
                if not clashes(one) and not clashes(other):
                    break
                order[one], order[other] = order[other], order[one]
    return [seeding[rank] for rank in order]


def _nearest(places: Sequence[int], within: range) -> Iterator[tuple[int, int]]:
    """The swaps that one of `places` could make, the shortest first."""
    steps = (way * step for step in range(1, _SEEDS_IN_REACH + 1) for way in (1, -1))
    return ((place, place + step) for step in steps for place in places if place + step in within)
