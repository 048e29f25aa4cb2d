"""Whose turn it is to sit out a Swiss round."""

from collections.abc import Sequence

from tournaments.pairing.draws import E, Field
from tournaments.pairing.history import History


def bye_count(field: Field[E]) -> int:
    entries = len(field.ranked)
    if field.rotating:
        return entries % 4
    if field.table_size > 2:
        return 1 if entries == 1 else 0
    return entries % 2


def bye_queue(history: History[E], standing: Sequence[int]) -> list[int]:
    """Volunteers, then those with the fewest byes from the bottom of the standing upwards."""
    from_the_bottom = reversed(standing)
    in_turn = sorted(from_the_bottom, key=history.byes.__getitem__)
    return list(dict.fromkeys([*history.volunteers, *in_turn]))
