"""All play all, one round at a time, so that no schedule of the whole stage need be held."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from tournaments.pairing.draws import Draw, E, TableSides
from tournaments.pairing.whist import whist_round, whist_rounds

T = TypeVar("T")


def round_robin_rounds(
    groups: Sequence[Sequence[E]], *, cycles: int = 1, rotating: bool = False
) -> int:
    """How many rounds the stage has: as many as its largest group needs."""
    return cycles * max((cycle_length(len(group), rotating) for group in groups), default=0)


def round_robin_draw(
    groups: Sequence[Sequence[E]],
    number: int,
    *,
    cycles: int = 1,
    rotating: bool = False,
    withdrawn: Collection[E] = (),
) -> Draw[E]:
    """Round `number`, from 1, of groups that stay as seeded even when entries withdraw.

    The draw's `byes` are those who sit out. A group that has played all its rounds is left out.
    """
    gone = frozenset(withdrawn)
    playing = [group for group in groups if number <= cycles * cycle_length(len(group), rotating)]
    tables = tuple(
        table
        for group in playing
        for table in _without(gone, _scheduled(group, number - 1, rotating))
    )
    accounted = gone.union(entry for table in tables for side in table for entry in side)
    sitting_out = tuple(entry for group in playing for entry in group if entry not in accounted)
    return Draw(tables, sitting_out)


def cycle_length(entries: int, rotating: bool) -> int:
    if rotating:
        return whist_rounds(entries)
    return 0 if entries < 2 else entries - 1 + entries % 2


def _scheduled(group: Sequence[E], rounds_before: int, rotating: bool) -> Iterator[TableSides[E]]:
    cycle, turn = divmod(rounds_before, cycle_length(len(group), rotating))
    for table in (whist_round if rotating else _berger_round)(len(group), turn):
        sides = table[::-1] if cycle % 2 else table
        yield tuple(tuple(group[place] for place in side) for side in sides)


def _berger_round(entries: int, turn: int) -> list[TableSides[int]]:
    """One round of the Berger tables, by place in the group.

    The places stand on a wheel that turns half way each round, and those across from each other
    meet. The one at the top meets the last seed or, in an odd group, sits out.
    """
    wheel = cycle_length(entries, rotating=False)
    top = turn * (wheel + 1) // 2
    pairs = [((top + step) % wheel, (top - step) % wheel) for step in range(1, wheel // 2 + 1)]
    if entries > wheel:
        pairs.insert(0, (wheel, top % wheel) if turn % 2 else (top % wheel, wheel))
    return [((one,), (other,)) for one, other in pairs]


def _without(gone: frozenset[E], tables: Iterator[TableSides[E]]) -> Iterator[TableSides[E]]:
    """Drop the tables that have lost someone. With rotating partners, those left make new ones."""
    intact: list[tuple[E, ...]] = []
    alone: list[E] = []
    for table in tables:
        if all(gone.isdisjoint(side) for side in table):
            yield table
            continue
        for side in (side for side in table if len(side) == 2):
            if gone.isdisjoint(side):
                intact.append(side)
            else:
                alone += [entry for entry in side if entry not in gone]
    yield from _two_by_two([*intact, *_two_by_two(alone)])


def _two_by_two(queue: Sequence[T]) -> Iterator[tuple[T, T]]:
    return zip(queue[::2], queue[1::2], strict=False)
