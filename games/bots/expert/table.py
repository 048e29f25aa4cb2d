"""A hand of a line game in every world at once: the kernel that play-outs run in.

The turn goes round in step in all worlds, since a pass takes a turn and a draw does not.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from games.bots.expert.line import End, Line
from games.bots.expert.worlds import Tally, Worlds, union, without
from games.engine import Tile
from games.engine.fives import points_for_count
from games.engine.rules import LineRules

Hand: TypeAlias = dict[Tile, Worlds]
"""The worlds in which a seat holds each tile."""

Boneyard: TypeAlias = list[tuple[Tile, Worlds]]
"""Each world draws the tiles that name it, from the front."""

Wish: TypeAlias = Callable[[End, int, int], Worlds]
"""Given an end and a tile's inner and outer number, the worlds in which a seat likes that play."""


@dataclass(slots=True)
class Side:
    needs: int  # to win the match
    fives: Tally = field(default_factory=Tally)
    went_out: Worlds = 0
    reached_target: Worlds = 0
    laid_last: Worlds = 0

    def has_enough(self, points: Tally, worlds: Worlds) -> Worlds:
        """Those of `worlds` in which `points` win the match."""
        return without(worlds, points.below(Tally.of([(self.needs, worlds)])))


@dataclass(slots=True)
class Table:
    rules: LineRules
    line: Line
    hands: list[Hand]
    boneyard: Boneyard
    sides: list[Side]
    worlds: Worlds
    ended: Worlds = 0  # by going out or by reaching the target; a blocked world just stands still

    @property
    def playing(self) -> Worlds:
        return self.worlds ^ self.ended

    def credit(self, seat: int, played: Worlds) -> None:
        """What follows from a seat's play in some worlds: fives, the target, and going out."""
        side = self.sides[self.rules.side_of(seat)]
        for other in self.sides:
            other.laid_last = without(other.laid_last, played)
        side.laid_last |= played
        if self.rules.fives:
            side.fives += self.line.count().map(points_for_count, played)
            if side.needs > 0:  # a tie that is played on is already past the target
                side.reached_target |= side.has_enough(side.fives, played)
        side.went_out |= without(played, union(self.hands[seat].values()) | side.reached_target)
        self.ended |= side.went_out | side.reached_target


class Turn:
    """One seat's turn: it draws if it must, picks a play in each world, and then lays them."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.hand = table.hands[seat]
        self.showing = table.line.showing()
        self._outer: dict[End, dict[int, Worlds]] = defaultdict(lambda: defaultdict(int))
        self._doubles: dict[End, Worlds] = defaultdict(int)
        fitting = union(worlds & self._fits(tile) for tile, worlds in self.hand.items() if worlds)
        self.can_play = fitting & table.playing | self._draw(without(table.playing, fitting))
        self.undecided = self.can_play

    def put(self, tile: Tile, end: End, inner: int, worlds: Worlds) -> None:
        """Pick one play in `worlds`, where it must be legal."""
        self.hand[tile] ^= worlds
        self.undecided ^= worlds
        self._outer[end][tile.pips - inner] |= worlds
        if tile.is_double:
            self._doubles[end] |= worlds

    def pick(
        self, tiles: Iterable[Tile], ends: Sequence[End], worlds: Worlds, wish: Wish | None = None
    ) -> None:
        """In each of `worlds` still undecided, pick the first tile that fits, at its first end."""
        for tile in tiles:
            held = self.hand[tile] & self.undecided & worlds
            if not held:
                continue
            for end in ends:
                for inner in (tile.low,) if tile.is_double else (tile.low, tile.high):
                    picked = held & end.shows[inner]
                    if picked and wish:
                        picked &= wish(end, inner, tile.pips - inner)
                    if picked:
                        self.put(tile, end, inner, picked)
                        held ^= picked

    def lay(self) -> None:
        for end, outer in self._outer.items():
            self.table.line.extend(end, outer, self._doubles[end])
        self.table.credit(self.seat, self.can_play)

    def playable(self) -> list[Tile]:
        """The tiles that could still be picked in some world."""
        hand, undecided = self.hand, self.undecided
        return [tile for tile in hand if hand[tile] & undecided & self._fits(tile)]

    def _fits(self, tile: Tile) -> Worlds:
        return self.showing[tile.low] | self.showing[tile.high]

    def _draw(self, stuck: Worlds) -> Worlds:
        """Draw in `stuck` until a tile fits, and return the worlds in which one did."""
        drawing, boneyard = stuck, self.table.boneyard
        for position, (tile, worlds) in enumerate(boneyard):
            if not drawing:
                break
            if drawn := worlds & drawing:
                boneyard[position] = tile, worlds ^ drawn
                self.hand[tile] = self.hand.get(tile, 0) | drawn
                drawing ^= drawn & self._fits(tile)
        return stuck ^ drawing


def play_out(table: Table, seat: int, turns: int, choose: Callable[[Turn], None]) -> None:
    """Play on from `seat` until the hand is over in every world, or for at most `turns`."""
    seats, passes = len(table.hands), 0
    for step in range(turns):
        turn = Turn(table, (seat + step) % seats)
        choose(turn)
        turn.lay()
        passes = 0 if turn.can_play else passes + 1
        if passes == seats or not table.playing:
            return
