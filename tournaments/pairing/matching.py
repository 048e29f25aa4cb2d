"""The cheapest way to pair off a queue, in time linear in its length."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

import rustworkx

T = TypeVar("T")
Cost = Callable[[T, T], int]

# Each concern outweighs any sum of those after it. The lightest of all, at 1 a step, is how far
# apart two stand in the queue. The matcher counts in 128 bits.
REPEAT = 1 << 102
BYE_OUT_OF_TURN = 1 << 84
EARLIER_MEETING = 1 << 66
NOT_KEPT_APART = 1 << 52
SQUARED_GAP = 1 << 26
REPEATED_OPPONENT = 1 << 14

# An exact matching takes cubic time and holds the GIL, so a long queue is paired through a window.
EXACT_UP_TO = 128
WINDOW = 64
QUICK_WINDOW = 16


def pair_off(queue: Sequence[T], cost: Cost[T], floor: int | None = None) -> list[tuple[T, T]]:
    """Pairs from an even queue in which likely partners stand close together.

    Nothing that costs a `REPEAT` is accepted until the whole queue has been searched at once.
    `floor` is a total that no pairing can go below: a quick one that reaches it needs no search.
    """
    if floor is not None:
        pairs = _through_window(queue, cost, QUICK_WINDOW)
        if sum(cost(one, other) for one, other in pairs) <= floor:
            return pairs
    window = WINDOW
    while len(queue) > max(window, EXACT_UP_TO):
        pairs = _through_window(queue, cost, window)
        if not has_repeat(pairs, cost):
            return pairs
        window *= 2
    return pair_exactly(queue, cost)


def has_repeat(pairs: Sequence[tuple[T, T]], cost: Cost[T]) -> bool:
    return any(cost(one, other) >= REPEAT for one, other in pairs)


def pair_exactly(queue: Sequence[T], cost: Cost[T]) -> list[tuple[T, T]]:
    return [(queue[first], queue[second]) for first, second in _cheapest(queue, cost)]


def weighted_edges(queue: Sequence[T], cost: Cost[T]) -> list[tuple[int, int, int]]:
    """The complete graph on the places in the queue, with the cheapest edges heaviest."""
    heaviest = 4 * REPEAT
    return [
        (first, second, heaviest - (second - first + cost(one, other)))
        for (first, one), (second, other) in combinations(enumerate(queue), 2)
    ]


def _cheapest(queue: Sequence[T], cost: Cost[T]) -> list[tuple[int, int]]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(weighted_edges(queue, cost))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _through_window(queue: Sequence[T], cost: Cost[T], size: int) -> list[tuple[T, T]]:
    """Keep only the pairs in a window's top three quarters: the rest may do better further on."""
    pairs: list[tuple[T, T]] = []
    window: list[T] = []
    taken = 0
    while len(window) + len(queue) - taken > size:
        joining = size - len(window)
        window += queue[taken : taken + joining]
        taken += joining
        kept = [pair for pair in _cheapest(window, cost) if pair[1] < size * 3 // 4]
        pairs += [(window[first], window[second]) for first, second in kept]
        paired = {place for pair in kept for place in pair}
        window = [waiting for place, waiting in enumerate(window) if place not in paired]
    return pairs + pair_exactly([*window, *queue[taken:]], cost)
