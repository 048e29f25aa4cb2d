"""How tiles are laid in a line game: on two ends, or on four once there is a spinner."""

from typing import Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine import spinner
from games.engine.deal import Held
from games.engine.events import LastHand, Layout, TilePlayed
from games.engine.hand import Ends, Hand, fitting
from games.engine.rules import Rules
from games.engine.tiles import Tile, count_pips

MAIN_ENDS = ("left", "right")
_END_NAMES = {
    "left": say("the left end"),
    "right": say("the right end"),
    "up": say("the spinner's upper arm"),
    "down": say("the spinner's lower arm"),
}


class LineHand(Hand, frozen=True):
    rules: "LineRules"

    layout_kind = "line"
    lead_ends = MAIN_ENDS

    def may_draw(self) -> bool:
        return self.rules.draw and bool(self.boneyard)

    def after_play(self, play: TilePlayed) -> Self:
        seat, tile, end = play.seat, play.tile, play.end
        racks, history = [*self.racks], (*self.history, play)
        racks[seat] -= tile.bit
        if end is None:
            ends = {"left": tile.low, "right": tile.high}
        else:
            ends = {**self.ends, end: tile.other_half(self.ends[end])}
        if self.rules.spinner:
            ends = spinner.with_arms(ends, history)
        turn = (seat + 1) % len(racks)
        return replace(
            self, racks=tuple(racks), turn=turn, ends=ends, open_ends=ends, history=history
        )

    def is_blocked(self) -> bool:
        return not (sum(self.racks) & fitting(self.ends) or self.may_draw())

    def layout(self) -> Layout:
        centre = next((m.tile for m in self.history if type(m) is TilePlayed), None)
        if not self.rules.spinner:
            return Layout(centre, self.arms(MAIN_ENDS))
        first_double = spinner.find(self.history)
        arms = self.arms(MAIN_ENDS + spinner.ARMS)
        return Layout(centre, arms, first_double.tile if first_double else None)

    def name_of(self, end: str) -> Phrase:
        return _END_NAMES[end]


class LineRules(Rules, frozen=True):
    """The base of every line game. A variant may make `draw` or `spinner` an option."""

    hand_type = LineHand

    @property
    def draw(self) -> bool:
        return False

    @property
    def spinner(self) -> bool:
        return False

    def pips_by_side(self, hand: Hand) -> list[list[int]]:
        """For each side, the pips that each of its seats holds."""
        sides: list[list[int]] = [[] for _ in range(self.side_count(len(hand.racks)))]
        for seat, tiles in enumerate(hand.held()):
            sides[self.side_of(seat)].append(count_pips(tiles))
        return sides

    def winning_seat(self, last: LastHand) -> int:
        """The seat that went out, or the lightest of the side that won a block, or the leader."""
        result = last.result
        if result.winner is None:
            return last.leader
        if result.end != "blocked" and last.last_move:
            return last.last_move.seat
        seats = [seat for seat in range(len(result.tiles)) if self.side_of(seat) == result.winner]
        return min(seats, key=lambda seat: count_pips(result.tiles[seat]))


def highest_double(deal: Held) -> tuple[int, Tile]:
    """Who holds the highest double, and that tile.

    Failing a double, it is the heaviest tile; of equal tiles, the one with the higher half.
    """
    holders = {tile: seat for seat, tiles in enumerate(deal) for tile in tiles}
    tile = max(holders, key=lambda tile: (tile.is_double, tile.pips, tile.high))
    return holders[tile], tile


def count_after(layout: Layout, ends: Ends, tile: Tile, end: str | None) -> int:
    """The total of the open ends once `tile` is laid on `end`.

    The lead counts its pips once. After that an end counts its outer half, or both halves of a
    double, and an arm of the spinner counts only once a tile lies there.
    """
    if end is None or layout.centre is None:
        return tile.pips
    outermost = dict.fromkeys(MAIN_ENDS, layout.centre)
    outermost |= {name: arm[-1] for name, arm in layout.arms.items() if arm}
    outermost[end] = tile
    shown = {**ends, end: tile.other_half(ends[end])}
    return sum(last.pips if last.is_double else shown[name] for name, last in outermost.items())
