"""From a seat's view to the hand with every seat's tiles filled in, in thousands of ways."""

from collections.abc import Iterable, Sequence
from random import Random

from games.bots.expert.deals import Pile, deal, stack
from games.bots.expert.evidence import Lot, read_tells
from games.bots.expert.kernel import Holding, ImaginedHand, ImaginedSide
from games.bots.expert.line import ImaginedLine
from games.bots.expert.worlds import Worlds, some
from games.engine import Tile, View, parse_tile
from games.engine.tiles import tile_set
from games.engine.variants.classic import ClassicRules

# The chance that a seat always lays its heaviest tile, before any of its plays are seen.
GREEDY_OPPONENT = 0.85
GREEDY_PARTNER = 0.03


def imagine(
    view: View, rules: ClassicRules, worlds: Worlds, rng: Random
) -> tuple[ImaginedHand, list[Worlds]]:
    """The hand, and for each seat the worlds in which it is greedy and holds tiles to match."""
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
    *held, rest = deal(unseen, [*piles, *_boneyard(view, rules)], worlds, rng)
    holdings = _holdings(len(greedy), zip(owners, held[: len(piles)], strict=True))
    holdings[me] = dict.fromkeys(mine, worlds)

    line = ImaginedLine(rules.set, spinner=rules.spinner)
    for play in plays:
        line.follow(play, worlds)
    sides = [ImaginedSide(needs=max(rules.target - score, 0)) for score in view["scores"]]
    boneyard = stack(rest, rng) if rules.draw else []
    assert view["leader"] is not None
    hand = ImaginedHand(
        rules, line, holdings, boneyard, sides, worlds, view["leader"], view["hand"]
    )
    return hand, greedy


def _boneyard(view: View, rules: ClassicRules) -> list[Pile]:
    """Any reserve, and then the rest."""
    reserve = min(rules.reserve, view["boneyard_count"])
    rest = Pile(view["boneyard_count"] - reserve, set(), {})
    return [Pile(reserve, set(), {}), rest] if reserve else [rest]


def _pile(lot: Lot, unseen: Sequence[Tile], worlds: Worlds, greedy: Worlds, rng: Random) -> Pile:
    """The lot as a pile to deal to, with the worlds in which each tile is kept out of it.

    A tile that makes the seat's plays half as likely is kept out in half of the worlds.
    """
    likely = {tile: lot.if_shrewd.get(tile, 1) for tile in unseen if tile not in lot.impossible}
    likeliest, shrewd = max(likely.values()), worlds ^ greedy
    doubted = {
        tile: some(greedy, 1 - lot.if_greedy.get(tile, 1), rng)
        | some(shrewd, 1 - if_shrewd / likeliest, rng)
        for tile, if_shrewd in likely.items()
    }
    return Pile(lot.size, lot.impossible, doubted)


def _holdings(seats: int, piles: Iterable[tuple[int, Holding]]) -> list[Holding]:
    holdings: list[Holding] = [{} for _ in range(seats)]
    for seat, pile in piles:
        for tile, worlds in pile.items():
            holdings[seat][tile] = holdings[seat].get(tile, 0) | worlds
    return holdings
