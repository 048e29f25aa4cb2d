"""What the moves of a hand have given away about the tiles that are still held."""

from collections.abc import Set
from dataclasses import dataclass, field

from games.bots.expert.line import Line
from games.engine import Tile, View, parse_tile
from games.engine.rules import LineRules
from games.engine.tiles import tile_set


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


@dataclass(slots=True)
class Tells:
    """What is known of one seat."""

    lots: list[Lot]  # oldest first
    may_be_greedy: bool = True  # it has not been seen to pass over a heavier tile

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
        if all(lot.if_greedy.get(tile) == 0 for lot in sources):
            self.may_be_greedy = False
        # Older lots are the more restricted, so taking from the oldest rules out no true deal.
        sources[0].size -= 1
        self.lots = [lot for lot in self.lots if lot.size]
        for lot in self.lots:
            for other in fitting - lot.impossible:
                lot.passed_over(other, tile)


def read_tells(view: View, rules: LineRules) -> list[Tells]:
    """The tells of every seat, from this hand's history."""
    assert rules.hand_size is not None
    seats = [Tells([Lot(rules.hand_size)]) for _ in view["seats"]]
    line, tiles = Line(rules.set, spinner=rules.spinner), tile_set(rules.set)
    fitting = set(tiles)
    if view["history"] and _lead_is_forced(view, rules):
        lead = _lead_rank(parse_tile(view["line"]["centre"]))
        for tells in seats:
            tells.lacks({tile for tile in tiles if _lead_rank(tile) > lead})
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
    """Roughly as counted in this bot's own games: a double goes at the first chance."""
    return 1 if laid.is_double else 0.3 if other.is_double else 0.8


def _lead_is_forced(view: View, rules: LineRules) -> bool:
    return (rules.later_leads if view["hand"] else rules.first_lead) == "highest_double"


def _lead_rank(tile: Tile) -> tuple[bool, int, int]:
    return tile.is_double, tile.pips, tile.high
