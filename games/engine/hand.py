"""One hand in play. A subclass says how tiles are laid and turns are taken; `Rules` scores it."""

from collections.abc import Sequence
from operator import add
from typing import TYPE_CHECKING, ClassVar, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.commands import IllegalMove, Move
from games.engine.deal import Held
from games.engine.events import (
    HandStarted,
    Layout,
    Moved,
    Passed,
    Points,
    TileDrawn,
    TilePlayed,
)
from games.engine.tiles import SUITS, Rack, Tile, rack_of, tiles_in

if TYPE_CHECKING:
    from games.engine.rules import Rules

Ends: TypeAlias = dict[str, int]
"""The number that each end shows. Like all of a hand, it is replaced and never changed."""


class Hand(Struct, frozen=True, gc=False):
    rules: "Rules"
    start: HandStarted
    racks: tuple[Rack, ...]  # by seat
    boneyard: tuple[Tile, ...]
    turn: int
    ends: Ends
    open_ends: Ends  # those that the seat in turn may play on
    history: tuple[Moved, ...] = ()

    layout_kind: ClassVar[str]  # tells a renderer how to draw the tiles
    lead_ends: ClassVar[Sequence[str]] = ()  # names that a lead may give, and that are ignored

    # What a view shows besides the tiles. A subclass that has any of these makes it a field.

    @property
    def markers(self) -> frozenset[int]:
        """The seats whose own end anyone may play on."""
        return frozenset()

    @property
    def open_double(self) -> str | None:
        """The arm whose last tile is a double that waits to be covered."""
        return None

    @property
    def chaining(self) -> bool:
        """Whether the seat in turn lays tile after tile for as long as it can."""
        return False

    # Setting up

    @classmethod
    def begin(cls, rules: "Rules", start: HandStarted) -> Self:
        return cls(
            rules, start, tuple(map(rack_of, start.deal)), start.boneyard, start.leader, {}, {}
        )

    # What the seat in turn may do

    def possible_plays(self) -> list[Move]:
        seat, rack, lead = self.turn, self.racks[self.turn], self.start.lead
        if not self.open_ends:
            return [Move(seat, "play", tile) for tile in ([lead] if lead else tiles_in(rack))]
        return [
            Move(seat, "play", tile, end)
            for end, number in self.open_ends.items()
            for tile in tiles_in(rack & SUITS[number])
        ]

    def may_draw(self) -> bool:
        """Whether the seat in turn, if it cannot play, draws rather than passes."""
        raise NotImplementedError

    # What a move does

    def after(self, move: Moved) -> Self:
        if isinstance(move, TilePlayed):
            return self.after_play(move)
        if isinstance(move, Passed):
            return self.after_pass(move)
        if isinstance(move, TileDrawn):
            return self.after_draw(move)
        return replace(self, history=(*self.history, move))  # a Muggins call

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

    def is_blocked(self) -> bool:
        raise NotImplementedError

    # Why a move is refused

    def name_of(self, end: str) -> Phrase:
        raise NotImplementedError

    def own_refusal(self, tile: Tile, end: str | None) -> IllegalMove | None:
        """For a play that is not legal, a better reason than a closed end or a misfit."""
        return None

    def why_no_draw(self) -> Phrase:
        if self.boneyard:
            return say("There is no drawing in this game, so you must pass.")
        return say("The boneyard is empty, so you must pass.")

    # Worked out when asked for

    def held(self) -> Held:
        return tuple(map(tiles_in, self.racks))

    def layout(self) -> Layout:
        raise NotImplementedError

    def plays(self) -> list[TilePlayed]:
        return [move for move in self.history if type(move) is TilePlayed]

    def notable_moves(self) -> tuple[Moved, ...]:
        return tuple(
            move
            for move in self.history
            if move.bonuses or (type(move) is TilePlayed and move.ignored)
        )

    def arms(self, ends: Sequence[str]) -> dict[str, tuple[Tile, ...]]:
        arms: dict[str, list[Tile]] = {end: [] for end in ends}
        for move in self.history:
            if type(move) is TilePlayed and move.end:
                arms[move.end].append(move.tile)
        return dict(zip(ends, map(tuple, arms.values()), strict=True))

    def scores(self) -> Points:
        """Each side's score in the match, with its points in this hand so far."""
        return tuple(map(add, self.start.ledger.scores, self.rules.points_in_play(self)))

    def score_in_turn(self) -> int:
        """The score of the side whose turn it is."""
        return self.scores()[self.rules.side_of(self.turn)]


def fitting(ends: Ends) -> Rack:
    """Every tile that fits one of `ends`."""
    tiles = 0
    for number in ends.values():
        tiles |= SUITS[number]
    return tiles
