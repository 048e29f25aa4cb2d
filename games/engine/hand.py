"""One hand in play: what every game shares, and the questions that each game answers itself."""

from collections.abc import Mapping, Sequence
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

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
from games.engine.tiles import SUITS, Tile

Ends: TypeAlias = Mapping[str, int]
"""The number that each end shows."""


class Hand(Struct, frozen=True, gc=False):
    rules: Rules
    start: HandStarted
    held: Held
    boneyard: tuple[Tile, ...]
    turn: int
    ends: Ends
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
        return cls(rules, start, start.deal, start.boneyard, start.leader, {})

    # What the seat in turn may do

    def open_ends(self) -> Ends:
        """The ends that the seat in turn may play on."""
        return self.ends

    def may_draw(self) -> bool:
        """Whether the seat in turn, if it cannot play, draws rather than passes."""
        raise NotImplementedError

    def holds_a_fit(self, seat: int, ends: Ends) -> bool:
        tiles = self.held[seat]
        for number in ends.values():  # noqa: SIM110 (twice as fast as any(), and on every move)
            if not SUITS[number].isdisjoint(tiles):
                return True
        return False

    # What a move does

    def after_play(self, play: TilePlayed) -> Self:
        raise NotImplementedError

    def after_draw(self, draw: TileDrawn) -> Self:
        held = list(self.held)
        held[draw.seat] += (draw.tile,)
        history = (*self.history, draw)
        return replace(self, held=tuple(held), boneyard=self.boneyard[1:], history=history)

    def after_pass(self, passed: Passed) -> Self:
        turn = (passed.seat + 1) % len(self.held)
        return replace(self, turn=turn, history=(*self.history, passed))

    def after_call(self, call: MugginsCalled) -> Self:
        return replace(self, history=(*self.history, call))

    def held_after(self, play: TilePlayed) -> Held:
        held = list(self.held)
        tiles = held[play.seat]
        place = tiles.index(play.tile)
        held[play.seat] = tiles[:place] + tiles[place + 1 :]
        return tuple(held)

    # Scoring and ending

    def points_for(self, tile: Tile, end: str | None) -> int:
        """What the seat in turn would score at once by this play."""
        return 0

    def surely_goes_on(self, move: Moved) -> bool:
        """A quick look that spares `decide` from laying the move out. False when in doubt."""
        return False

    def is_blocked(self) -> bool:
        raise NotImplementedError

    def outcome(self, went_out: int | None) -> tuple[int | None, Sequence[int]]:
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

    # Read from the history

    def layout(self) -> Layout:
        raise NotImplementedError

    def plays(self) -> list[TilePlayed]:
        return [move for move in self.history if type(move) is TilePlayed]

    def arms(self, ends: Sequence[str]) -> dict[str, tuple[Tile, ...]]:
        arms: dict[str, tuple[Tile, ...]] = dict.fromkeys(ends, ())
        for play in self.plays():
            if play.end is not None:
                arms[play.end] += (play.tile,)
        return arms

    def points(self) -> Points:
        """What each side has scored so far by its plays."""
        points = [0] * self.rules.side_count(len(self.held))
        for move in self.history:
            if type(move) is TilePlayed and move.points:
                points[self.rules.side_of(move.seat)] += move.points
            elif type(move) is MugginsCalled:
                points[self.rules.side_of(move.against)] -= move.points
        return tuple(points)
