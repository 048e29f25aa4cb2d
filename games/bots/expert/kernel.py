"""A hand of a line game in every world at once: the kernel that play-outs run in.

The turn goes round in step in all worlds, since a pass takes a turn and a draw does not.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from games.bots.expert.line import ImaginedEnd, ImaginedLine
from games.bots.expert.worlds import Tally, Worlds, union, without
from games.engine import Tile
from games.engine.tiles import double
from games.engine.variants.classic import ClassicRules, points_for_count

Holding: TypeAlias = dict[Tile, Worlds]
"""The worlds in which a seat holds each tile."""

Boneyard: TypeAlias = list[tuple[Tile, Worlds]]
"""Each world draws the tiles that name it, from the front."""

Wish: TypeAlias = Callable[[ImaginedEnd, int, int], Worlds]
"""Given an end and a tile's inner and outer number, the worlds in which a seat likes that play."""


@dataclass(slots=True)
class ImaginedSide:
    needs: int  # to win the match
    fives: Tally = field(default_factory=Tally)
    bonuses: Tally = field(default_factory=Tally)
    went_out: Worlds = 0
    reached_target: Worlds = 0

    def has_enough(self, points: Tally, worlds: Worlds) -> Worlds:
        """Those of `worlds` in which `points` win the match."""
        return without(worlds, points.below(Tally.of([(self.needs, worlds)])))


@dataclass(slots=True)
class ImaginedHand:
    rules: ClassicRules
    line: ImaginedLine
    holdings: list[Holding]
    boneyard: Boneyard
    sides: list[ImaginedSide]
    worlds: Worlds
    leader: int = 0
    number: int = 0  # of the hand in its match
    laid_last: dict[int, Worlds] = field(default_factory=lambda: defaultdict(int))  # by seat
    ended: Worlds = 0  # by going out or by reaching the target; a blocked world just stands still

    @property
    def playing(self) -> Worlds:
        return self.worlds ^ self.ended

    def side_of(self, seat: int) -> ImaginedSide:
        return self.sides[self.rules.side_of(seat)]

    def credit(self, seat: int, played: Worlds) -> None:
        """Score a seat's play in some worlds, and note where it reaches the target or goes out."""
        side = self.side_of(seat)
        for other, worlds in self.laid_last.items():
            self.laid_last[other] = without(worlds, played)
        self.laid_last[seat] |= played
        if self.rules.fives:
            side.fives += self._fives(side, played)
            if side.needs > 0:  # a tie that is played on is already past the target
                side.reached_target |= side.has_enough(side.fives, played)
        side.went_out |= without(played, union(self.holdings[seat].values()) | side.reached_target)
        self.ended |= side.went_out | side.reached_target

    def _fives(self, side: ImaginedSide, played: Worlds) -> Tally:
        points = self.line.count().map(points_for_count, played)
        if not self.rules.first_score or side.needs < self.rules.target:
            return points
        too_few = points.below(Tally.of([(self.rules.first_score, played)]))
        return points.within(without(played, too_few) | union(side.fives.digits))


class Turn:
    """One seat's turn: it draws if it must, picks a play in each world, and then lays them."""

    def __init__(self, imagined: ImaginedHand, seat: int) -> None:
        self.imagined, self.seat = imagined, seat
        self.holding = imagined.holdings[seat]
        self.showing = imagined.line.showing()
        self._outer: dict[ImaginedEnd, dict[int, Worlds]] = defaultdict(lambda: defaultdict(int))
        self._doubles: dict[ImaginedEnd, Worlds] = defaultdict(int)
        self._laid: Holding = defaultdict(int)
        fitting = union(
            worlds & self._fits(tile) for tile, worlds in self.holding.items() if worlds
        )
        self.can_play = fitting & imagined.playing | self._draw(without(imagined.playing, fitting))
        self.undecided = self.can_play

    def put(self, tile: Tile, end: ImaginedEnd, inner: int, worlds: Worlds) -> None:
        """Pick one play in `worlds`, where it must be legal."""
        self.holding[tile] ^= worlds
        self.undecided ^= worlds
        self._laid[tile] |= worlds
        self._outer[end][tile.pips - inner] |= worlds
        if tile.is_double:
            self._doubles[end] |= worlds

    def pick(
        self,
        tiles: Iterable[Tile],
        ends: Sequence[ImaginedEnd],
        worlds: Worlds,
        wish: Wish | None = None,
    ) -> None:
        """In each of `worlds` still undecided, pick the first tile that fits, at its first end."""
        for tile in tiles:
            held = self.holding[tile] & self.undecided & worlds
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
        if self.imagined.rules.has_bonuses:
            self._earn_for_last_tile()
            self._earn_for_passes()
        for end, outer in self._outer.items():
            self.imagined.line.extend(end, outer, self._doubles[end])
        self.imagined.credit(self.seat, self.can_play)

    def playable(self) -> list[Tile]:
        """The tiles that could still be picked in some world."""
        holding, undecided = self.holding, self.undecided
        return [tile for tile in holding if holding[tile] & undecided & self._fits(tile)]

    def _earn_for_last_tile(self) -> None:
        rules, line = self.imagined.rules, self.imagined.line
        last = without(self.can_play, union(self.holding.values()))
        on_both = union(
            worlds & line.fits_both_ends(tile)
            for tile, worlds in self._laid.items()
            if not tile.is_double
        )
        blank = self._laid[double(0)]
        earned = [(rules.bonus_both_ends, last & on_both), (rules.bonus_double_blank, last & blank)]
        self.imagined.side_of(self.seat).bonuses += Tally.of(earned)

    def _earn_for_passes(self) -> None:
        """Passes are paid for at the next play, which shows that the hand was not blocked."""
        imagined, rules, line = self.imagined, self.imagined.rules, self.imagined.line
        again = self.can_play & imagined.laid_last[self.seat]
        imagined.side_of(self.seat).bonuses += Tally.of([(rules.bonus_all_pass, again)])
        if self.seat != (imagined.leader + 1) % len(imagined.holdings):
            passed = self.can_play & line.lone_lead
            doubled = without(passed, line.lone_double)
            earned = [(rules.bonus_first_pass, passed), (rules.bonus_first_pass, doubled)]
            imagined.side_of(imagined.leader).bonuses += Tally.of(earned)

    def _fits(self, tile: Tile) -> Worlds:
        return self.showing[tile.low] | self.showing[tile.high]

    def _draw(self, stuck: Worlds) -> Worlds:
        """Draw in `stuck` until a tile fits, and return the worlds in which one did."""
        drawing, boneyard = stuck, self.imagined.boneyard
        for position, (tile, worlds) in enumerate(boneyard):
            if not drawing:
                break
            if drawn := worlds & drawing:
                boneyard[position] = tile, worlds ^ drawn
                self.holding[tile] = self.holding.get(tile, 0) | drawn
                drawing ^= drawn & self._fits(tile)
        return stuck ^ drawing


def play_out(imagined: ImaginedHand, seat: int, turns: int, choose: Callable[[Turn], None]) -> None:
    """Play on from `seat` until the hand is over in every world, or for at most `turns`."""
    seats, passes = len(imagined.holdings), 0
    for step in range(turns):
        turn = Turn(imagined, (seat + step) % seats)
        choose(turn)
        turn.lay()
        passes = 0 if turn.can_play else passes + 1
        if passes == seats or not imagined.playing:
            return
