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
    """Reseed a knockout so that the entries of a group do not meet in its first round.

    The lower seed of such a match changes places with the nearest seed that solves it. The top
    seeds keep their byes.
    """
    are_apart = Separations({entry: rank for rank, entry in enumerate(seeding)}, apart).between
    order = list(range(len(seeding)))
    last = bracket_size(len(order)) - 1
    playing = range(last + 1 - len(order), len(order))

    def clashes(place: int) -> bool:
        return are_apart(order[place], order[last - place])

    for lower in filter(clashes, playing[len(playing) // 2 :]):
        for other in _nearest(lower, playing):
            order[lower], order[other] = order[other], order[lower]
            if not clashes(lower) and not clashes(other):
                break
            order[lower], order[other] = order[other], order[lower]
    return [seeding[rank] for rank in order]


def _nearest(place: int, within: range) -> Iterator[int]:
    around = (place + way * step for step in range(1, _SEEDS_IN_REACH + 1) for way in (1, -1))
    return (other for other in around if other in within)
