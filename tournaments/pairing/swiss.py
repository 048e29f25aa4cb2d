"""Swiss rounds: two sides, rotating partners, or tables of three sides and more."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from random import Random

from tournaments.pairing import matching
from tournaments.pairing.byes import bye_count, bye_queue
from tournaments.pairing.draws import Draw, E, Field, Table
from tournaments.pairing.history import History, opponents_at, partners_at
from tournaments.pairing.notes import notes_from
from tournaments.pairing.seating import seat
from tournaments.pairing.seeding import seeding_order

Pair = tuple[int, int]
_NOBODY = -1


def swiss_draw(field: Field[E], seed: int | str) -> Draw[E]:
    """The next round. The same field and seed always give the same draw."""
    history, lot = History(field), Random(seed)
    if field.played:
        standing = list(range(len(field.ranked)))
    else:
        standing = history.ranks_of(seeding_order(field.ranked, seed))
    turns = bye_queue(history, standing)
    resting = turns[: bye_count(field)]
    playing = [rank for rank in standing if rank not in resting]

    seated: Sequence[Table[int]]
    if field.table_size > 2 and not field.rotating:
        count = ceil(len(playing) / field.table_size)
        queue = playing if field.played else _dealt(playing, count)
        seated = [tuple((rank,) for rank in table) for table in seat(queue, count, history, lot)]
    else:
        queue = _by_wins(playing, history, lot) if field.played else _opening(playing, field)
        cost = meeting_cost(history, history.partners if field.rotating else history.opponents)
        pairs = matching.pair_off(queue, cost)
        if matching.has_repeat(pairs, cost):
            movable = [rank for rank in resting if rank not in history.volunteers]
            pairs = _moving_byes(queue, movable, turns, cost) if movable else pairs
        seated = _fours(pairs, history) if field.rotating else [((a,), (b,)) for a, b in pairs]

    at_tables = {rank for table in seated for side in table for rank in side}
    tables = tuple(tuple(map(history.ids_of, table)) for table in seated)
    byes = history.ids_of(rank for rank in turns if rank not in at_tables)
    return Draw(tables, byes, notes_from(history, field, tables, byes))


def meeting_cost(history: History[E], meetings: Sequence[dict[int, int]]) -> matching.Cost[int]:
    """What it costs to put two entries together, given how often they were together before."""
    half_wins, are_apart = history.half_wins, history.apart.between

    def cost(one: int, other: int) -> int:
        total = matching.SQUARED_GAP * (half_wins[one] - half_wins[other]) ** 2
        if are_apart(one, other):
            total += matching.NOT_KEPT_APART
        if other in meetings[one]:
            total += matching.REPEAT + matching.EARLIER_MEETING * meetings[one][other]
        return total

    return cost


def _by_wins(playing: Sequence[int], history: History[E], lot: Random) -> list[int]:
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


def _moving_byes(
    queue: Sequence[int], resting: Sequence[int], turns: Sequence[int], cost: matching.Cost[int]
) -> list[Pair]:
    """Pair everyone again with the byes as stand-ins, in case another bye saves a repeat."""
    turn_of = {rank: turn for turn, rank in enumerate(turns)}

    def cost_with_byes(one: int, other: int) -> int:
        if other != _NOBODY:
            return cost(one, other)
        return 3 * matching.REPEAT if one == _NOBODY else matching.BYE_OUT_OF_TURN * turn_of[one]

    everyone = [*queue, *resting, *[_NOBODY] * len(resting)]
    return [pair for pair in matching.pair_exactly(everyone, cost_with_byes) if _NOBODY not in pair]


def _fours(partnerships: Sequence[Pair], history: History[E]) -> list[Table[int]]:
    """Set pair against pair."""
    half_wins, are_apart, opponents = history.half_wins, history.apart.between, history.opponents

    def cost(ours: Pair, theirs: Pair) -> int:
        return sum(
            matching.NOT_KEPT_APART * are_apart(one, other)
            + matching.SQUARED_GAP * (half_wins[one] - half_wins[other]) ** 2
            + matching.REPEATED_OPPONENT * opponents[one].get(other, 0)
            for one, other in product(ours, theirs)
        )

    return [_best_sides(*four, history) for four in matching.pair_off(partnerships, cost)]


def _best_sides(ours: Pair, theirs: Pair, history: History[E]) -> Table[int]:
    """Partners were chosen for equal records, so crossing them over may make a closer match."""

    def faults(sides: Table[int]) -> tuple[int, ...]:
        partnered = [history.partners[one].get(other, 0) for one, other in partners_at(sides)]
        opposed = sum(history.opponents[one].get(other, 0) for one, other in opponents_at(sides))
        return sum(map(bool, partnered)), sum(partnered), history.unevenness(sides), opposed

    (a, b), (c, d) = ours, theirs
    return min((ours, theirs), ((a, c), (b, d)), ((a, d), (b, c)), key=faults)
