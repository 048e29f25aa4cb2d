"""Line games: one line with two ends, played to a target score."""

from typing import Self

from msgspec.structs import replace

from games.engine import spinner
from games.engine.deal import Held
from games.engine.events import LastHand, Layout, Ledger, Moved, Passed, TilePlayed
from games.engine.hand import Hand, fitting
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
        seat, tile, end = play.seat, play.tile, play.end
        racks, ends = [*self.racks], self.ends.copy()
        history = self.history + (play,)  # noqa: RUF005 (unpacking takes twice as long)
        racks[seat] -= tile.bit
        if end is None:
            ends = {"left": tile.low, "right": tile.high}
        else:
            ends[end] = tile.pips - ends[end]
        if self.rules.spinner:
            ends = spinner.with_arms(ends, history)
        turn = (seat + 1) % len(racks)
        return replace(
            self, racks=tuple(racks), turn=turn, ends=ends, open_ends=ends, history=history
        )

    def surely_goes_on(self, move: Moved) -> bool:
        if type(move) is not TilePlayed:
            return type(move) is Passed  # which leaves the line and every hand as they were
        racks, end = self.racks, move.end
        own = racks[move.seat]
        if move.points or own == move.tile.bit:
            return False
        # It does if another seat can play on a side of the line that this tile leaves alone.
        number = self.ends["right" if end == "left" else "left"] if end else move.tile.low
        return (sum(racks) - own) & SUITS[number] != 0

    def is_blocked(self) -> bool:
        return not (sum(self.racks) & fitting(self.ends) or self.may_draw())

    def outcome(self, held: Held, went_out: int | None) -> tuple[int | None, list[int]]:
        pips = self._pips_by_side(held)
        winner = self._block_winner(pips) if went_out is None else self.rules.side_of(went_out)
        points = [0] * len(pips)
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
        centre = next((m.tile for m in self.history if type(m) is TilePlayed), None)
        if not self.rules.spinner:
            return Layout(centre, self.arms(SIDES))
        first_double = spinner.find(self.history)
        arms = self.arms(SIDES + spinner.ARMS)
        return Layout(centre, arms, first_double.tile if first_double else None)

    def _pips_by_side(self, held: Held) -> list[list[int]]:
        """For each side, the pips in each of its hands."""
        sides: list[list[int]] = [[] for _ in range(self.rules.side_count(len(held)))]
        for seat, tiles in enumerate(held):
            sides[self.rules.side_of(seat)].append(count_pips(tiles))
        return sides

    def _block_winner(self, pips: list[list[int]]) -> int | None:
        weights = list(map(sum if self.rules.blocked_winner == "lowest_side" else min, pips))
        lightest = [side for side, weight in enumerate(weights) if weight == min(weights)]
        if len(lightest) == 1:
            return lightest[0]
        blocker = self.rules.side_of(self.plays()[-1].seat)
        return blocker if self.rules.blocked_tie == "blocker" and blocker in lightest else None

    def _pips_won(self, winner: int, pips: list[list[int]]) -> int:
        own = sum(pips[winner])
        opponents = sum(map(sum, pips)) - own
        match self.rules.count:
            case "opponents":
                return opponents
            case "all_hands":
                return opponents + own
            case "net":
                return max(opponents - own, 0)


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
