"""From a seat's view to a table with every hand filled in, in thousands of ways."""

from random import Random

from games.bots.expert.deals import Pile, deal, merged, stack
from games.bots.expert.evidence import Lot, Tells, read_tells
from games.bots.expert.line import Line
from games.bots.expert.table import Side, Table
from games.bots.expert.worlds import Worlds, some
from games.engine import View, parse_tile
from games.engine.rules import LineRules
from games.engine.tiles import tile_set

GREEDY_OPPONENT = 0.9375
"""The chance that an opponent lays its heaviest tile, until it is seen to do otherwise."""


def imagine(
    view: View, rules: LineRules, worlds: Worlds, rng: Random
) -> tuple[Table, list[Worlds]]:
    """The table, and for each seat the worlds in which it is greedy and holds tiles to match."""
    assert view["you"] is not None
    me, mine = view["you"]["seat"], [parse_tile(name) for name in view["you"]["tiles"]]
    plays = [move for move in view["history"] if move["action"] == "play"]
    seen = {*mine, *(parse_tile(play["tile"]) for play in plays)}
    unseen = [tile for tile in tile_set(rules.set) if tile not in seen]

    seats = list(enumerate(read_tells(view, rules)))
    greedy = [
        some(worlds, _chance_of_greed(tells, rules.side_of(seat) != rules.side_of(me)), rng)
        for seat, tells in seats
    ]
    lots = [(seat, lot) for seat, tells in seats if seat != me for lot in tells.lots]
    piles = [_pile(lot, greedy[seat], worlds ^ greedy[seat], rng) for seat, lot in lots]
    *held, rest = deal(unseen, [*piles, Pile(view["boneyard_count"], set(), {})], worlds, rng)
    hands = [
        merged(pile for (owner, _), pile in zip(lots, held, strict=True) if owner == seat)
        for seat, _ in seats
    ]
    hands[me] = dict.fromkeys(mine, worlds)

    line = Line(rules.set, spinner=rules.spinner)
    for play in plays:
        line.follow(play, worlds)
    boneyard = stack(rest, rng) if rules.draw else []
    sides = [Side(needs=rules.target - score) for score in view["scores"]]
    return Table(rules, line, hands, boneyard, sides, worlds), greedy


def _chance_of_greed(tells: Tells, is_opponent: bool) -> float:
    return GREEDY_OPPONENT if is_opponent and tells.may_be_greedy else 0


def _pile(lot: Lot, greedy: Worlds, shrewd: Worlds, rng: Random) -> Pile:
    """A tile that makes the seat's plays half as likely is kept from it in half of the worlds."""
    doubted = {
        tile: some(greedy, 1 - lot.if_greedy[tile], rng)
        | some(shrewd, 1 - lot.if_shrewd[tile], rng)
        for tile in sorted(lot.if_greedy)
    }
    return Pile(lot.size, lot.impossible, doubted)
