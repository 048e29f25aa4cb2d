"""Line games: one line with two ends, played to a target score."""

from typing import Self

from games.engine import spinner
from games.engine.deal import Held
from games.engine.events import LastHand, Layout, Ledger, Moved, Passed, TilePlayed
from games.engine.hand import Ends, Hand
from games.engine.rules import LineRules, Rules
from games.engine.tiles import SUITS, Tile, count_pips

SIDES = ("left", "right")


class LineHand(Hand, frozen=True):
    rules: LineRules

    @classmethod
    def lead(cls, rules: Rules, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        assert isinstance(rules, LineRules)
        last = ledger.last_hand
        if (rules.later_leads if last else rules.first_lead) == "highest_double":
            return _highest_double(deal)
        if last is None:
            return 0, None
        if rules.later_leads == "rotate":
            return (last.leader + 1) % len(deal), None
        return _winning_seat(rules, last), None

    def may_draw(self) -> bool:
        return self.rules.draw and bool(self.boneyard)

    def after_play(self, play: TilePlayed) -> Self:
        history = (*self.history, play)
        ends = self.ends_after(play.tile, play.end)
        if self.rules.spinner:
            ends = spinner.with_arms(ends, history)
        turn = (play.seat + 1) % len(self.held)
        held = self.held_after(play)
        return type(self)(self.rules, self.start, held, self.boneyard, turn, ends, history)

    def ends_after(self, tile: Tile, end: str | None) -> Ends:
        if end is None:
            return {"left": tile.low, "right": tile.high}
        return {**self.ends, end: tile.other_half(self.ends[end])}

    def surely_goes_on(self, move: Moved) -> bool:
        if type(move) is not TilePlayed:
            return type(move) is Passed  # which leaves the line and every hand as they were
        if move.points or move.end is None or len(self.held[move.seat]) == 1:
            return False
        # It does if another seat can play on an end that this tile leaves alone.
        suit = SUITS[self.ends["right" if move.end == "left" else "left"]]
        for seat, tiles in enumerate(self.held):
            if seat != move.seat and not suit.isdisjoint(tiles):
                return True
        return False

    def is_blocked(self) -> bool:
        for seat in range(len(self.held)):
            if self.holds_a_fit(seat, self.ends):
                return False
        return not self.may_draw()

    def outcome(self, went_out: int | None) -> tuple[int | None, list[int]]:
        pips = [count_pips(tiles) for tiles in self.held]
        points = [0] * self.rules.side_count(len(pips))
        winner = self._block_winner(pips) if went_out is None else self.rules.side_of(went_out)
        if winner is not None:
            points[winner] = self.points_for_pips(self._pips_won(winner, pips))
        return winner, points

    def points_for_pips(self, pips: int) -> int:
        return pips

    @classmethod
    def has_run_its_course(cls, rules: Rules, ledger: Ledger) -> bool:
        assert isinstance(rules, LineRules)
        return max(ledger.scores) >= rules.target

    def layout(self) -> Layout:
        centre = self.plays()[0].tile if self.ends else None
        if not self.rules.spinner:
            return Layout(centre, self.arms(SIDES))
        first_double = spinner.find(self.history)
        return Layout(centre, self.arms(SIDES + spinner.ARMS), first_double and first_double.tile)

    def _block_winner(self, pips: list[int]) -> int | None:
        weigh = sum if self.rules.blocked_winner == "lowest_side" else min
        sides = range(self.rules.side_count(len(pips)))
        weights = [weigh(self._of_side(side, pips)) for side in sides]
        lightest = [side for side in sides if weights[side] == min(weights)]
        if len(lightest) == 1:
            return lightest[0]
        blocker = self.rules.side_of(self.plays()[-1].seat)
        return blocker if self.rules.blocked_tie == "blocker" and blocker in lightest else None

    def _pips_won(self, winner: int, pips: list[int]) -> int:
        own = sum(self._of_side(winner, pips))
        opponents = sum(pips) - own
        match self.rules.count:
            case "opponents":
                return opponents
            case "all_hands":
                return opponents + own
            case "net":
                return max(opponents - own, 0)

    def _of_side(self, side: int, pips: list[int]) -> list[int]:
        return [count for seat, count in enumerate(pips) if self.rules.side_of(seat) == side]


def _highest_double(deal: Held) -> tuple[int, Tile]:
    """Failing a double, the heaviest tile; of equal tiles, the one with the higher half."""
    holders = {tile: seat for seat, tiles in enumerate(deal) for tile in tiles}
    tile = max(holders, key=lambda tile: (tile.is_double, tile.pips, tile.high))
    return holders[tile], tile


def _winning_seat(rules: LineRules, last: LastHand) -> int:
    """The seat that went out, or the lightest of the side that won a block."""
    result = last.result
    if result.winner is None:
        return last.leader
    if result.end != "blocked" and last.last_move:
        return last.last_move.seat
    seats = [seat for seat in range(len(result.tiles)) if rules.side_of(seat) == result.winner]
    return min(seats, key=lambda seat: count_pips(result.tiles[seat]))
