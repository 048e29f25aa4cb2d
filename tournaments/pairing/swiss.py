"""Swiss rounds: two sides, rotating partners, or tables of three sides and more."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from random import Random

from tournaments.pairing import matching
from tournaments.pairing.byes import bye_count, bye_queue
from tournaments.pairing.draws import Draw, E, Field, TableSides
from tournaments.pairing.history import History, opponents_at, partners_at
from tournaments.pairing.notes import notes_from
from tournaments.pairing.seating import seat
from tournaments.pairing.seeding import seeding_order

Pair = tuple[int, int]
_NOBODY = -1


def swiss_draw(field: Field[E], seed: int | str) -> Draw[E]:
    """The next round. The same field and seed always give the same draw."""
    history, lot = History(field), Random(seed)
    standing = history.ranks_of(history.ids if field.played else seeding_order(field.ranked, seed))
    turns = bye_queue(history, standing)
    resting = turns[: bye_count(field)]
    playing = [rank for rank in standing if rank not in resting]

    if field.table_size > 2 and not field.rotating:
        seated = _tables(playing, field, history, lot)
    else:
        queue = by_wins(playing, history, lot) if field.played else _opening(playing, field)
        seated = _two_sides(queue, turns, field, history)

    at_tables = {rank for table in seated for side in table for rank in side}
    tables = tuple(tuple(map(history.ids_of, table)) for table in seated)
    byes = history.ids_of(rank for rank in turns if rank not in at_tables)
    return Draw(tables, byes, notes_from(history, field, tables, byes))


def meeting_cost(history: History[E], meetings: Sequence[dict[int, int]]) -> matching.Cost[int]:
    """What it costs to put two entries together, given how often they were together before."""
    half_wins, apart = history.half_wins, history.apart

    def cost(one: int, other: int) -> int:
        gap = half_wins[one] - half_wins[other]
        total = gap * gap * matching.SQUARED_GAP
        if apart.groups[one] and apart.between(one, other):
            total += matching.NOT_KEPT_APART
        if other in meetings[one]:
            total += matching.REPEAT + matching.EARLIER_MEETING * meetings[one][other]
        return total

    return cost


def _least_cost(queue: Sequence[int], history: History[E]) -> int:
    """A lower bound on a pairing's cost: that of pairing neighbours in order of wins."""
    wins = sorted(history.half_wins[rank] for rank in queue)
    neighbours = zip(wins[::2], wins[1::2], strict=True)
    return matching.SQUARED_GAP * sum((one - other) ** 2 for one, other in neighbours)


def by_wins(playing: Sequence[int], history: History[E], lot: Random) -> list[int]:
    return sorted(playing, key=lambda rank: (-history.half_wins[rank], lot.random()))


def _dealt(seeding: Sequence[int], tables: int) -> list[int]:
    """The seeds dealt round the tables like cards, then listed table by table."""
    return [rank for table in range(tables) for rank in seeding[table::tables]]


def _opening(seeding: Sequence[int], field: Field[E]) -> list[int]:
    """A first round's queue: top half against bottom half, or a player from each quarter."""
    if not field.rotating:
        return _dealt(seeding, len(seeding) // 2)
    dealt = _dealt(seeding, len(seeding) // 4)
    return [dealt[table + place] for table in range(0, len(dealt), 4) for place in (0, 3, 1, 2)]


def _tables(
    playing: Sequence[int], field: Field[E], history: History[E], lot: Random
) -> list[TableSides[int]]:
    count = ceil(len(playing) / field.table_size)
    queue = playing if field.played else _dealt(playing, count)
    return [tuple((rank,) for rank in table) for table in seat(queue, count, history, lot)]


def _two_sides(
    queue: Sequence[int], turns: Sequence[int], field: Field[E], history: History[E]
) -> list[TableSides[int]]:
    """Pair off opponents, or with rotating partners the partners first."""
    cost = meeting_cost(history, history.partners if field.rotating else history.opponents)
    pairs = matching.pair_off(queue, cost, floor=_least_cost(queue, history))
    movable = [rank for rank in turns[: bye_count(field)] if rank not in history.volunteers]
    if movable and matching.has_repeat(pairs, cost):
        pairs = _moving_byes(queue, movable, turns, cost)
    if field.rotating:
        return _fours(pairs, history)
    return [((one,), (other,)) for one, other in pairs]


def _moving_byes(
    queue: Sequence[int], resting: Sequence[int], turns: Sequence[int], cost: matching.Cost[int]
) -> list[Pair]:
    """Pair everyone again, with each bye as a dummy opponent, so that byes can move."""
    turn_of = {rank: turn for turn, rank in enumerate(turns)}

    def cost_with_byes(one: int, other: int) -> int:
        if other != _NOBODY:
            return cost(one, other)
        return 3 * matching.REPEAT if one == _NOBODY else matching.BYE_OUT_OF_TURN * turn_of[one]

    everyone = [*queue, *resting, *[_NOBODY] * len(resting)]
    return [pair for pair in matching.pair_exactly(everyone, cost_with_byes) if _NOBODY not in pair]


def _fours(partnerships: Sequence[Pair], history: History[E]) -> list[TableSides[int]]:
    """Make tables of four by choosing which partnerships meet."""
    half_wins, are_apart, opponents = history.half_wins, history.apart.between, history.opponents

    def cost(ours: Pair, theirs: Pair) -> int:
        return sum(
            matching.NOT_KEPT_APART * are_apart(one, other)
            + matching.SQUARED_GAP * (half_wins[one] - half_wins[other]) ** 2
            + matching.REPEATED_OPPONENT * opponents[one].get(other, 0)
            for one, other in product(ours, theirs)
        )

    return [_best_sides(*four, history) for four in matching.pair_off(partnerships, cost)]


def _best_sides(ours: Pair, theirs: Pair, history: History[E]) -> TableSides[int]:
    """The best of the three ways to split four players: fewest repeats, then most even sides."""

    def faults(sides: TableSides[int]) -> tuple[int, ...]:
        partnered = [history.partners[one].get(other, 0) for one, other in partners_at(sides)]
        opposed = sum(history.opponents[one].get(other, 0) for one, other in opponents_at(sides))
        return sum(map(bool, partnered)), sum(partnered), history.unevenness(sides), opposed

    (a, b), (c, d) = ours, theirs
    return min((ours, theirs), ((a, c), (b, d)), ((a, d), (b, c)), key=faults)
