"""From a seat's view to a table with every hand filled in, in thousands of ways."""

from collections.abc import Iterable, Sequence
from random import Random

from games.bots.expert.deals import Pile, deal, stack
from games.bots.expert.evidence import Lot, read_tells
from games.bots.expert.line import Line
from games.bots.expert.table import Hand, Side, Table
from games.bots.expert.worlds import Worlds, some
from games.engine import Tile, View, parse_tile
from games.engine.rules import LineRules
from games.engine.tiles import tile_set

# The chance that a seat always lays its heaviest tile, before any of its plays are seen.
GREEDY_OPPONENT = 0.85
GREEDY_PARTNER = 0.03


def imagine(
    view: View, rules: LineRules, worlds: Worlds, rng: Random
) -> tuple[Table, list[Worlds]]:
    """The table, and for each seat the worlds in which it is greedy and holds tiles to match."""
    assert view["you"] is not None
    me, mine = view["you"]["seat"], [parse_tile(name) for name in view["you"]["tiles"]]
    plays = [move for move in view["history"] if move["action"] == "play"]
    seen = {*mine, *(parse_tile(play["tile"]) for play in plays)}
    unseen = [tile for tile in tile_set(rules.set) if tile not in seen]

    greedy, owners, piles = [0] * len(view["seats"]), [], []
    for seat, tells in enumerate(read_tells(view, rules)):
        if seat != me:
            prior = GREEDY_PARTNER if rules.side_of(seat) == rules.side_of(me) else GREEDY_OPPONENT
            greedy[seat] = some(worlds, tells.chance_of_greed(prior, unseen), rng)
            owners += [seat] * len(tells.lots)
            piles += [_pile(lot, unseen, worlds, greedy[seat], rng) for lot in tells.lots]
    *held, rest = deal(unseen, [*piles, Pile(view["boneyard_count"], set(), {})], worlds, rng)
    hands = _hands(len(greedy), zip(owners, held, strict=True))
    hands[me] = dict.fromkeys(mine, worlds)

    line = Line(rules.set, spinner=rules.spinner)
    for play in plays:
        line.follow(play, worlds)
    sides = [Side(needs=max(rules.target - score, 0)) for score in view["scores"]]
    return Table(rules, line, hands, stack(rest, rng) if rules.draw else [], sides, worlds), greedy


def _pile(lot: Lot, unseen: Sequence[Tile], worlds: Worlds, greedy: Worlds, rng: Random) -> Pile:
    """A tile that makes the seat's plays half as likely is kept from it in half of the worlds."""
    likely = {tile: lot.if_shrewd.get(tile, 1) for tile in unseen if tile not in lot.impossible}
    likeliest, shrewd = max(likely.values()), worlds ^ greedy
    doubted = {
        tile: some(greedy, 1 - lot.if_greedy.get(tile, 1), rng)
        | some(shrewd, 1 - if_shrewd / likeliest, rng)
        for tile, if_shrewd in likely.items()
    }
    return Pile(lot.size, lot.impossible, doubted)


def _hands(seats: int, piles: Iterable[tuple[int, Hand]]) -> list[Hand]:
    hands: list[Hand] = [{} for _ in range(seats)]
    for seat, pile in piles:
        for tile, worlds in pile.items():
            hands[seat][tile] = hands[seat].get(tile, 0) | worlds
    return hands
