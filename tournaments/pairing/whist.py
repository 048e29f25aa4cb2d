"""Schedules for rotating partners, known in mathematics as whist tournaments.

The players stand on a wheel, and each round is the first one turned a step. Two players are then
partners, or opponents, as often as their distance on the wheel occurs in the first round. In a
field that divides by four, the last player stands at the hub and does not move.

Everyone can partner everyone only in a field of 4k or 4k + 1. In other fields nobody has a partner
twice and all play the same number of matches, but each misses one or two partners.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random

from tournaments.pairing.draws import TableSides

Pair = tuple[int, int]

# First rounds, as partners and then their opponents, in which everyone opposes everyone twice.
# They were found by exhaustive search, which is too slow to run for each draw.
_PERFECT: dict[int, tuple[int, ...]] = {
    8: (7, 0, 1, 3, 2, 6, 4, 5),
    9: (1, 2, 3, 6, 4, 8, 5, 7),
    12: (11, 0, 1, 3, 2, 9, 6, 7, 4, 10, 5, 8),
    13: (1, 4, 2, 7, 3, 12, 6, 8, 5, 11, 9, 10),
    16: (15, 0, 1, 2, 3, 6, 9, 11, 4, 13, 8, 12, 5, 10, 7, 14),
    17: (1, 2, 3, 8, 4, 15, 10, 12, 5, 9, 6, 13, 7, 16, 11, 14),
    20: (19, 0, 1, 2, 3, 5, 9, 15, 4, 14, 12, 17, 6, 18, 10, 13, 7, 11, 8, 16),
    21: (1, 2, 3, 6, 4, 13, 12, 19, 5, 9, 14, 16, 7, 20, 11, 17, 8, 18, 10, 15),
}
_SWAPS_FOR_EACH_PAIR = 20
_PLAYERS_IN_ALL_ATTEMPTS = 500


def whist_rounds(players: int) -> int:
    if players < 4:
        return 0
    return players if players % 4 else players - 1


def whist_round(players: int, turn: int) -> list[TableSides[int]]:
    wheel = whist_rounds(players)
    pairs = [tuple(_turned(place, turn, wheel) for place in pair) for pair in _first_round(players)]
    return list(zip(pairs[::2], pairs[1::2], strict=True))


def _turned(place: int, turn: int, wheel: int) -> int:
    if place == wheel:
        return place
    if wheel == 9:
        # Nine have no perfect schedule on one wheel, but have on a grid of three by three.
        return (place + turn) % 3 + (place // 3 + turn // 3) % 3 * 3
    return (place + turn) % wheel


@lru_cache(maxsize=16)
def _first_round(players: int) -> tuple[Pair, ...]:
    if places := _PERFECT.get(players):
        return tuple(zip(places[::2], places[1::2], strict=True))
    # Every round of a stage comes from this search, so neither it nor its lots may ever change.
    lot, wheel = Random(0), whist_rounds(players)
    attempts = (
        _spread_opponents(_partners(players, lot), wheel, lot)
        for _ in range(1 + _PLAYERS_IN_ALL_ATTEMPTS // players)
    )
    return min(attempts)[1]


def _partners(players: int, lot: Random) -> list[Pair]:
    """Pairs at distances 1, 2, 3 and so on. Each is put down at random, and may oust another."""
    wheel = whist_rounds(players)
    has_hub = wheel < players
    distances = list(range(1, players // 4 * 2 + 1 - has_hub))
    free = list(range(wheel))
    held: dict[int, tuple[int, int]] = {}
    while distances:
        one = free.pop(_below(len(free), lot))
        distance = distances.pop(_below(len(distances), lot))
        other = (one + (distance if _below(2, lot) else -distance)) % wheel
        if other in held:
            ousted, its_distance = held[other]
            del held[ousted]
            free.append(ousted)
            distances.append(its_distance)
        else:
            free.remove(other)
        held[one], held[other] = (other, distance), (one, distance)
    pairs = sorted((one, other) for one, (other, _) in held.items() if one < other)
    return [(wheel, free[0]), *pairs] if has_hub else pairs


def _spread_opponents(pairs: list[Pair], wheel: int, lot: Random) -> tuple[int, tuple[Pair, ...]]:
    """Swap pairs between tables to even out the opponents. Returns how uneven they still are."""
    tally = Counter(_distances(pairs, range(len(pairs) // 2), wheel))
    for _ in range(_SWAPS_FOR_EACH_PAIR * len(pairs)):
        one, other = _below(len(pairs), lot), _below(len(pairs), lot)
        tables = list({one // 2, other // 2})
        before = _distances(pairs, tables, wheel)
        pairs[one], pairs[other] = pairs[other], pairs[one]
        after = _distances(pairs, tables, wheel)
        if _retally(tally, before, after) > 0:
            pairs[one], pairs[other] = pairs[other], pairs[one]
            _retally(tally, after, before)
    return sum(times**2 for times in tally.values()), tuple(pairs)


def _below(limit: int, lot: Random) -> int:
    """A number below `limit`, from the one method that Python keeps the same between versions."""
    return int(lot.random() * limit)


def _distances(pairs: Sequence[Pair], tables: Sequence[int], wheel: int) -> list[int]:
    """How far apart the opponents at these tables stand, each way round the wheel."""
    return [
        distance % wheel
        for table in tables
        for one, other in product(pairs[2 * table], pairs[2 * table + 1])
        if wheel not in (one, other)
        for distance in (one - other, other - one)
    ]


def _retally(tally: Counter[int], leaving: Sequence[int], coming: Sequence[int]) -> int:
    """Update the tally, and return how much its sum of squares grew."""
    touched = {*leaving, *coming}
    squares = sum(tally[distance] ** 2 for distance in touched)
    tally.subtract(leaving)
    tally.update(coming)
    return sum(tally[distance] ** 2 for distance in touched) - squares
