"""What the moves of a hand have given away about the tiles that are still held."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from games.bots.expert.line import ImaginedLine
from games.engine import Tile, View, parse_tile
from games.engine.line import lead_rank
from games.engine.tiles import tile_set
from games.engine.variants.classic import ClassicRules

MOST_TELLING = 10  # a limit on one tile's evidence, which keeps a huge hand's odds finite


@dataclass(slots=True)
class Lot:
    """Tiles that came to a seat together. What it did before they came says nothing of them."""

    size: int = field(compare=False)  # lots are equal if the same is known of them
    impossible: set[Tile] = field(default_factory=set)  # they fitted when it drew or passed
    # For each tile, how likely the seat's plays would have been had it held that one too.
    if_greedy: dict[Tile, float] = field(default_factory=dict)
    if_shrewd: dict[Tile, float] = field(default_factory=dict)

    def passed_over(self, other: Tile, laid: Tile) -> None:
        self.if_greedy[other] = self.if_greedy.get(other, 1) * _greedy_prefers(laid, other)
        self.if_shrewd[other] = self.if_shrewd.get(other, 1) * _shrewd_prefers(laid, other)

    def greed(self, tiles: Sequence[Tile]) -> float:
        """How much better greed than shrewdness explains the plays, if it held one of `tiles`."""
        greedy = sum(self.if_greedy.get(tile, 1) for tile in tiles)
        return min(greedy / sum(self.if_shrewd.get(tile, 1) for tile in tiles), MOST_TELLING)


@dataclass(slots=True)
class Tells:
    """What is known of one seat."""

    lots: list[Lot]  # oldest first
    greed: float = 1  # how much better greed explains the order in which it laid its tiles

    def chance_of_greed(self, prior: float, unseen: Sequence[Tile]) -> float:
        """The chance that the seat is greedy, by Bayes' rule from what it laid and may hold."""
        odds = prior / (1 - prior) * self.greed
        for lot in self.lots:
            odds *= lot.greed([tile for tile in unseen if tile not in lot.impossible]) ** lot.size
        return odds / (1 + odds)

    def lacks(self, tiles: Set[Tile]) -> None:
        for lot in self.lots:
            lot.impossible |= tiles
        if len(self.lots) > 1 and self.lots[-1] == self.lots[-2]:
            newest = self.lots.pop()
            self.lots[-1].size += newest.size

    def drew(self, fitting: Set[Tile]) -> None:
        self.lacks(fitting)
        self.lots.append(Lot(1))

    def laid(self, tile: Tile, fitting: Set[Tile]) -> None:
        """Note a play, given the tiles that the seat could have chosen had it held them."""
        sources = [lot for lot in self.lots if tile not in lot.impossible]
        self.greed *= max(lot.greed([tile]) for lot in sources)
        # Older lots are the more restricted, so taking from the oldest rules out no true deal.
        sources[0].size -= 1
        self.lots = [lot for lot in self.lots if lot.size]
        for lot in self.lots:
            for other in fitting - lot.impossible:
                lot.passed_over(other, tile)


def read_tells(view: View, rules: ClassicRules) -> list[Tells]:
    """The tells of every seat, from this hand's history."""
    assert rules.hand_size is not None
    seats = [Tells([Lot(rules.hand_size)]) for _ in view["seats"]]
    line, tiles = ImaginedLine(rules.set, spinner=rules.spinner), tile_set(rules.set)
    fitting = set(tiles)
    if view["history"] and _lead_is_forced(view, rules):
        lead = lead_rank(parse_tile(view["line"]["centre"]))
        for tells in seats:
            tells.lacks({tile for tile in tiles if lead_rank(tile) > lead})
        fitting = set()
    for move in view["history"]:
        tells = seats[move["seat"]]
        match move["action"]:
            case "draw":
                tells.drew(fitting)
            case "pass":
                tells.lacks(fitting)
            case "play":
                tells.laid(parse_tile(move["tile"]), fitting)
                line.follow(move, worlds=1)
                shown = line.showing()
                fitting = {tile for tile in tiles if shown[tile.low] or shown[tile.high]}
    return seats


def _greedy_prefers(laid: Tile, other: Tile) -> float:
    return 0 if other.pips > laid.pips else 0.5 if other.pips == laid.pips else 1


def _shrewd_prefers(laid: Tile, other: Tile) -> float:
    """The chance that a shrewd seat lays `laid` before `other`, as in this bot's own games."""
    if laid.is_double != other.is_double:
        return 0.95 if laid.is_double else 0.25
    return 0.6


def _lead_is_forced(view: View, rules: ClassicRules) -> bool:
    return (rules.later_leads if view["hand"] else rules.first_lead) == "highest_double"
