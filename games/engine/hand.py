"""One hand in play: what every game shares, and the questions that each game answers itself."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.engine.commands import Move
from games.engine.deal import Held
from games.engine.events import (
    HandStarted,
    Layout,
    Ledger,
    Moved,
    MugginsCalled,
    Passed,
    Points,
    TileDrawn,
    TilePlayed,
)
from games.engine.rules import Rules
from games.engine.tiles import SUITS, Rack, Tile, rack_of, tiles_in

Ends: TypeAlias = dict[str, int]
"""The number that each end shows. Like all of a hand, it is replaced and never changed."""


class Hand(Struct, frozen=True, gc=False):
    rules: Rules
    start: HandStarted
    racks: tuple[Rack, ...]  # by seat
    boneyard: tuple[Tile, ...]
    turn: int
    ends: Ends
    open_ends: Ends  # those that the seat in turn may play on
    history: tuple[Moved, ...] = ()

    # Setting up

    @classmethod
    def hub(cls, rules: Rules, number: int) -> Tile | None:
        """The tile that is set aside before hand `number` is dealt."""
        return None

    @classmethod
    def lead(cls, rules: Rules, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        """Who begins, and with which tile if there is no choice."""
        raise NotImplementedError

    @classmethod
    def begin(cls, rules: Rules, start: HandStarted) -> Self:
        return cls(
            rules, start, tuple(map(rack_of, start.deal)), start.boneyard, start.leader, {}, {}
        )

    # What the seat in turn may do

    def possible_plays(self) -> list[Move]:
        seat, ends = self.turn, self.open_ends
        rack = self.racks[seat]
        if not ends:
            return self._possible_leads()
        plays: list[Move] = []
        for end in ends:
            if fits := rack & SUITS[ends[end]]:
                plays += _plays(seat, fits, end)
        return plays

    def _possible_leads(self) -> list[Move]:
        seat, lead = self.turn, self.start.lead
        return [
            Move(seat, "play", tile) for tile in ([lead] if lead else tiles_in(self.racks[seat]))
        ]

    def may_draw(self) -> bool:
        """Whether the seat in turn, if it cannot play, draws rather than passes."""
        raise NotImplementedError

    # What a move does

    def after_play(self, play: TilePlayed) -> Self:
        raise NotImplementedError

    def after_draw(self, draw: TileDrawn) -> Self:
        racks = [*self.racks]
        racks[draw.seat] += draw.tile.bit
        history = (*self.history, draw)
        return replace(self, racks=tuple(racks), boneyard=self.boneyard[1:], history=history)

    def after_pass(self, passed: Passed) -> Self:
        turn = (passed.seat + 1) % len(self.racks)
        return replace(self, turn=turn, history=(*self.history, passed))

    def after_call(self, call: MugginsCalled) -> Self:
        return replace(self, history=(*self.history, call))

    # Scoring and ending

    def points_for(self, tile: Tile, end: str | None) -> int:
        """What the seat in turn would score at once by this play."""
        return 0

    def surely_goes_on(self, move: Moved) -> bool:
        """A quick look that spares `decide` from laying the move out. False when in doubt."""
        return False

    def is_blocked(self) -> bool:
        raise NotImplementedError

    def outcome(self, held: Held, went_out: int | None) -> tuple[int | None, Sequence[int]]:
        """The winning side and what each side adds, once a seat is out or the hand is blocked."""
        raise NotImplementedError

    @classmethod
    def has_run_its_course(cls, rules: Rules, ledger: Ledger) -> bool:
        """Whether the hands in `ledger` complete the match."""
        raise NotImplementedError

    @classmethod
    def standing(cls, ledger: Ledger, side: int) -> tuple[int, ...]:
        """What places a side in the match. Lower is better."""
        return (-ledger.scores[side],)

    # Worked out when asked for

    def held(self) -> Held:
        return tuple(map(tiles_in, self.racks))

    def layout(self) -> Layout:
        raise NotImplementedError

    def plays(self) -> list[TilePlayed]:
        return [move for move in self.history if type(move) is TilePlayed]

    def arms(self, ends: Sequence[str]) -> dict[str, tuple[Tile, ...]]:
        arms: dict[str, list[Tile]] = {end: [] for end in ends}
        for move in self.history:
            if type(move) is TilePlayed and move.end:
                arms[move.end].append(move.tile)
        return dict(zip(ends, map(tuple, arms.values()), strict=True))

    def points(self) -> Points:
        """What each side has scored so far by its plays."""
        points = [0] * self.rules.side_count(len(self.racks))
        for move in self.history:
            if type(move) is TilePlayed and move.points:
                points[self.rules.side_of(move.seat)] += move.points
            elif type(move) is MugginsCalled:
                points[self.rules.side_of(move.against)] -= move.points
        return tuple(points)


def fitting(ends: Ends) -> Rack:
    """Every tile that fits one of `ends`."""
    tiles = 0
    for number in ends.values():
        tiles |= SUITS[number]
    return tiles


@lru_cache(maxsize=8192)
def _plays(seat: int, tiles: Rack, end: str) -> tuple[Move, ...]:
    return tuple([Move(seat, "play", tile, end) for tile in tiles_in(tiles)])
