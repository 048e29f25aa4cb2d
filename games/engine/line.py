"""How tiles are laid in a line game: on two ends, or on four once there is a spinner."""

from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine import spinner
from games.engine.deal import Held
from games.engine.events import LastHand, Layout, TilePlayed
from games.engine.hand import Hand, fitting
from games.engine.rules import Rules
from games.engine.tiles import Tile, count_pips

MAIN_ENDS = ("left", "right")
_END_NAMES = {
    "left": say("the left end"),
    "right": say("the right end"),
    "up": say("the spinner's upper arm"),
    "down": say("the spinner's lower arm"),
}

# Rules that several line games state.
IN_PAIRS = say("Four play, in two pairs. Partners sit opposite each other and score together.")
NO_DRAWING = say("Play if you can. If not, pass: there is no drawing.")


class LineHand(Hand, frozen=True):
    rules: "LineRules"

    layout_kind = "line"
    lead_ends = MAIN_ENDS

    def may_draw(self) -> bool:
        return self.rules.draw and len(self.boneyard) > self.rules.reserve

    def why_no_draw(self) -> Phrase:
        if self.rules.draw and self.boneyard:
            return say("The last tiles of the boneyard are never drawn, so you must pass.")
        return super().why_no_draw()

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
    """The base of every line game. A variant may make any of its properties an option."""

    hand_type = LineHand

    @property
    def draw(self) -> bool:
        return False

    @property
    def reserve(self) -> int:
        """How many tiles of the boneyard are never drawn."""
        return 0

    @property
    def spinner(self) -> bool:
        return False

    def pips_by_side(self, held: Held) -> list[list[int]]:
        """For each side, the pips that each of its seats holds."""
        sides: list[list[int]] = [[] for _ in range(self.side_count(len(held)))]
        for seat, tiles in enumerate(held):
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


def first_to(target: int) -> Phrase:
    if target == 1:
        return say("The first side to score wins the match.")
    return say("The first side to reach %(target)s points wins the match.", target=target)


def lightest(weights: Mapping[int, int]) -> list[int]:
    """The sides that share the least weight."""
    least = min(weights.values())
    return [side for side, weight in weights.items() if weight == least]


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Doubles come first, then heavier tiles, and of equal tiles the one with the higher half."""
    return tile.is_double, tile.pips, tile.high


def highest_double(deal: Held) -> tuple[int, Tile]:
    """Who holds the tile that must be led, and that tile."""
    holders = {tile: seat for seat, tiles in enumerate(deal) for tile in tiles}
    tile = max(holders, key=lead_rank)
    return holders[tile], tile


def counted_ends(layout: Layout) -> dict[str, int]:
    """What each end adds to the count.

    The lead counts its pips once. After that an end counts its outer half, or both halves of a
    double, and an arm of the spinner counts only once a tile lies there.
    """
    lead = layout.centre
    if lead is None:
        return {}
    counts = {"left": lead.low, "right": lead.high}
    if lead.is_double and (layout.arms["left"] or layout.arms["right"]):
        counts = dict.fromkeys(MAIN_ENDS, lead.pips)
    for end, arm in layout.arms.items():
        if arm:
            root = layout.spinner if layout.spinner and end in spinner.ARMS else lead
            counts[end] = _count_of(arm[-1], inner=arm[-2] if len(arm) > 1 else root)
    return counts


def count_after(layout: Layout, tile: Tile, end: str | None) -> int:
    """The total of the counted ends once `tile` is laid on `end`."""
    if end is None:
        return tile.pips
    arms = {**layout.arms, end: (*layout.arms[end], tile)}
    return sum(counted_ends(Layout(layout.centre, arms, layout.spinner)).values())


def _count_of(outermost: Tile, inner: Tile) -> int:
    if outermost.is_double:
        return outermost.pips
    return outermost.high if inner.fits(outermost.low) else outermost.low
