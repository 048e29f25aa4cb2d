"""Fives and Threes, as in British pub leagues: peg for the ends, and finish exactly."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.events import HandEnded, Layout, Ledger, Passed, TilePlayed
from games.engine.hand import Hand
from games.engine.line import IN_PAIRS, NO_DRAWING, LineHand, LineRules, count_after, counted_ends
from games.engine.options import HAND_SIZE, PARTNERS, TARGET, Option, Preset
from games.engine.tiles import Tile
from games.engine.views import ScorePart


def points_for_count(count: int) -> int:
    """A point for each time that 3 goes exactly into the count, and for each time that 5 does."""
    return sum(count // divisor for divisor in (3, 5) if count % divisor == 0)


class SkippingHand(LineHand, frozen=True):
    """A seat with no tiles is skipped, while its partner plays on."""

    def after_play(self, play: TilePlayed) -> Self:
        return super().after_play(play)._skipping()

    def after_pass(self, passed: Passed) -> Self:
        return super().after_pass(passed)._skipping()

    def _skipping(self) -> Self:
        if self.racks[self.turn]:
            return self
        seats = [*range(self.turn, len(self.racks)), *range(self.turn)]
        return replace(self, turn=next((seat for seat in seats if self.racks[seat]), self.turn))


class FivesAndThreesRules(LineRules, frozen=True):
    target: int
    partners: bool
    hand_size: int | None  # null until the number of seats is known
    out_point: int
    both_out: bool

    hand_type = SkippingHand
    exact_target = True
    plays_score = True
    options = (
        TARGET,
        PARTNERS,
        HAND_SIZE,
        Option(
            "out_point",
            say("For chipping out"),
            "integer",
            {0: say("No point"), 1: say("One point")},
        ),
        Option(
            "both_out",
            say("Both partners must chip out"),
            "boolean",
            applies_when={"partners": True},
        ),
    )
    presets = (
        Preset(
            "fives-and-threes",
            say("Fives and Threes"),
            "line",
            {"target": 61, "partners": False, "hand_size": None, "out_point": 1, "both_out": True},
            "counting",
            say("The British pub game. Peg for multiples of three and five, and finish exactly."),
        ),
    )

    def usual_hand_size(self, seats: int) -> int:
        return {2: 9, 3: 7}.get(seats, 6)

    def points_for(self, hand: Hand, tile: Tile, end: str | None) -> int:
        return points_for_count(count_after(hand.layout(), tile, end))

    def counted_ends(self, layout: Layout) -> dict[str, int]:
        return counted_ends(layout)

    def goes_out(self, hand: Hand, seat: int) -> bool:
        partner_plays_on = self.partners and self.both_out and hand.racks[(seat + 2) % 4]
        return not (hand.racks[seat] or partner_plays_on)

    def settle(self, hand: Hand, went_out: int | None) -> tuple[int | None, list[int]]:
        points = [0] * self.side_count(len(hand.racks))
        if went_out is None:
            return None, points
        winner = self.side_of(went_out)
        # A side that has left the match may be on the target already, while the others play off.
        points[winner] = self.out_point if hand.scores()[winner] < self.target else 0
        return winner, points

    def explain(self, result: HandEnded, side: int, ledger: Ledger) -> Iterator[ScorePart]:
        if self.out_point and side == result.winner and result.points[side]:
            yield {"reason": "went_out", "points": self.out_point}

    def describe(self) -> Iterator[Phrase]:
        yield from super().describe()
        if self.partners:
            yield IN_PAIRS
        yield say("The first seat leads any tile, and after each hand the lead moves on one seat.")
        yield NO_DRAWING
        yield say(
            "After your play, add up the two ends. A double at an end counts both halves. Peg a "
            "point for each time that 3 goes exactly into the total, and for each time that 5 does."
        )
        yield say(
            "So 3 and 5 score 1; 6 and 10 score 2; 9 scores 3; 12 and 20 score 4; 18 scores 6; "
            "and 15 scores 8."
        )
        if self.partners and self.both_out:
            yield say(
                "The hand ends when both partners have chipped out, by laying their last tiles. "
                "Until then, a player with no tiles is skipped."
            )
        else:
            yield say("The hand ends when a player chips out, by laying their last tile.")
        if self.out_point:
            yield say("The side that ends the hand in that way pegs one more point.")
        yield say("If nobody can play, the hand ends with no more points. Pips left never count.")
        yield say(
            "The first side to peg exactly %(target)s wins the match at once. A play that would "
            "go past it scores nothing.",
            target=self.target,
        )
