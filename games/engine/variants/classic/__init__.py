"""Block, Draw, Fives and the partnership games of Latin America: line games won by pips.

They are one variant because each is only a choice among the same options.
"""

from collections.abc import Iterator
from typing import Literal

from games.base.phrases import Phrase, say
from games.engine.bonuses import BONUS_OPTIONS, BonusRules
from games.engine.deal import Held
from games.engine.events import HandEnded, Layout, Ledger
from games.engine.hand import Hand
from games.engine.line import (
    IN_PAIRS,
    NO_DRAWING,
    count_after,
    counted_ends,
    first_to,
    highest_double,
    lightest,
)
from games.engine.rules import BadRules, ScoreSheet
from games.engine.tiles import Tile, count_pips
from games.engine.variants.classic.presets import OPTIONS, PRESETS
from games.engine.views import ScorePart

_CLASHES = (
    ("first_score", "announce"),
    *((bonus.name, "fives") for bonus in BONUS_OPTIONS),
    ("bonus_all_pass", "draw"),
    ("bonus_first_pass", "draw"),
)

_FIRST_LEAD = {
    "highest_double": say(
        "In the first hand the highest double must be led, or failing that the heaviest tile."
    ),
    "free": say("In the first hand the first seat leads any tile."),
}
_LATER_LEADS = {
    "highest_double": say(
        "In later hands the highest double must be led, or failing that the heaviest tile."
    ),
    "winner": say("The winner of a hand leads the next, with any tile."),
    "rotate": say("After each hand the lead moves on one seat, and any tile may be led."),
}
_BLOCKED_WINNER = {
    "lowest_side": say("If nobody can play, the side with the fewest pips wins the hand."),
    "lowest_hand": say("If nobody can play, the side with the lightest single hand wins it."),
    "blocker_and_next": say(
        "If nobody can play, whoever laid the last tile compares hands with the next player, "
        "and the lighter one's side wins."
    ),
}
_BLOCKED_TIE = {
    "nobody": say("If that is a tie, nobody scores."),
    "blocker": say("If that is a tie, the side that laid the last tile wins, if it is in the tie."),
    "leader": say("If that is a tie, the side that led the hand wins, if it is in the tie."),
}
_COUNT = {
    "opponents": say("The winning side scores the pips that its opponents still hold."),
    "all_hands": say("The winning side scores the pips left in every hand, its own too."),
    "net": say("The winning side scores its opponents' pips less its own, but never below 0."),
    "hands": say("The winning side scores one chalk, whatever the pips."),
}
_ROUNDING = {
    "nearest": say("Those points are rounded to the nearest five."),
    "up": say("Those points are rounded up to a multiple of five."),
    "down": say("Those points are rounded down to a multiple of five."),
}
_ADDED_BEFORE_ROUNDING_DOWN = {"nearest": 2, "up": 4, "down": 0}


class ClassicRules(BonusRules, frozen=True):
    set: int
    hand_size: int | None  # null until the number of seats is known
    target: int
    draw: bool
    reserve: int
    partners: bool
    first_lead: Literal["highest_double", "free"]
    later_leads: Literal["highest_double", "winner", "rotate"]
    blocked_winner: Literal["lowest_side", "lowest_hand", "blocker_and_next"]
    blocked_tie: Literal["nobody", "blocker", "leader"]
    count: Literal["opponents", "all_hands", "net", "hands"]
    fives: bool
    spinner: bool
    announce: bool
    rounding: Literal["nearest", "up", "down"]
    first_score: int

    presets = PRESETS
    options = OPTIONS

    def check(self) -> None:
        if self.announce and not self.fives:
            raise BadRules(
                say("announce needs fives: without it a play has no points to announce.")
            )
        if self.fives and self.count == "hands":
            raise _clash("count: hands", "fives")
        for option, other in _CLASHES:
            if getattr(self, option) and getattr(self, other):
                raise _clash(option, other)

    def lead(self, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        last = ledger.last_hand
        if (self.later_leads if last else self.first_lead) == "highest_double":
            return highest_double(deal)
        if last is None:
            return 0, None
        if self.later_leads == "rotate":
            return (last.leader + 1) % len(deal), None
        return self.winning_seat(last), None

    @property
    def plays_score(self) -> bool:
        return self.fives

    def points_for(self, hand: Hand, tile: Tile, end: str | None) -> int:
        if not self.fives:
            return 0
        return points_for_count(count_after(hand.layout(), tile, end))

    def why_ignored(self, hand: Hand, points: int) -> str | None:
        return "first_score" if points < self.first_score and not hand.score_in_turn() else None

    def counted_ends(self, layout: Layout) -> dict[str, int] | None:
        return counted_ends(layout) if self.fives and not self.announce else None

    def settle(self, hand: Hand, went_out: int | None) -> tuple[int | None, list[int]]:
        pips = self.pips_by_side(hand.held())
        winner = self._block_winner(hand, pips) if went_out is None else self.side_of(went_out)
        points = [0] * len(pips)
        if winner is not None:
            points[winner] = self._winnings(winner, pips)["points"]
        return winner, points

    def explain(self, result: HandEnded, side: int, ledger: Ledger) -> Iterator[ScorePart]:
        if side == result.winner:
            yield self._winnings(side, self.pips_by_side(result.tiles))

    def hand_worth(self, sheet: ScoreSheet) -> int | None:
        return 1 if self.count == "hands" and not self.has_bonuses else None

    def _block_winner(self, hand: Hand, pips: list[list[int]]) -> int | None:
        blocker = hand.plays()[-1].seat
        if self.blocked_winner == "blocker_and_next":
            held, compared = hand.held(), (blocker, (blocker + 1) % len(hand.racks))
            weights = {self.side_of(seat): count_pips(held[seat]) for seat in compared}
        else:
            weigh = sum if self.blocked_winner == "lowest_side" else min
            weights = dict(enumerate(map(weigh, pips)))
        sides = lightest(weights)
        if len(sides) > 1 and self.blocked_tie != "nobody":
            favoured = self.side_of(blocker if self.blocked_tie == "blocker" else hand.start.leader)
            return favoured if favoured in sides else None
        return sides[0] if len(sides) == 1 else None

    def _winnings(self, winner: int, pips: list[list[int]]) -> ScorePart:
        own, everyone = sum(pips[winner]), sum(map(sum, pips))
        theirs = everyone - own
        match self.count:
            case "opponents":
                return {"reason": "opponents_pips", "points": self.rounded(theirs), "pips": theirs}
            case "all_hands":
                return {"reason": "all_pips", "points": self.rounded(everyone), "pips": everyone}
            case "hands":
                return {"reason": "hand_won", "points": 1}
            case "net":
                points = self.rounded(max(theirs - own, 0))
                return {"reason": "net_pips", "points": points, "pips": theirs, "own_pips": own}

    def rounded(self, pips: int) -> int:
        return (pips + _ADDED_BEFORE_ROUNDING_DOWN[self.rounding]) // 5 * 5 if self.fives else pips

    def describe(self) -> Iterator[Phrase]:
        yield from super().describe()
        if self.partners:
            yield IN_PAIRS
        yield _FIRST_LEAD[self.first_lead]
        yield _LATER_LEADS[self.later_leads]
        yield from self._describe_turns()
        yield from self._describe_scoring()

    def _describe_turns(self) -> Iterator[Phrase]:
        if self.draw:
            yield say(
                "Play if you can. If not, draw until you can; pass once the boneyard is empty."
            )
        else:
            yield NO_DRAWING
        if self.draw and self.reserve:
            yield say(
                "The boneyard counts as empty once it is down to %(tiles)s.", tiles=self.reserve
            )
        if self.spinner:
            yield say(
                "The first double is the spinner. Once both of its long sides are covered, "
                "its other two sides may be played on."
            )
        if self.fives:
            yield say(
                "If the open ends add up to a multiple of five after your play, you score that "
                "many points. A double at an end counts both halves."
            )
        if self.fives and self.spinner:
            yield say(
                "Once both of its long sides are covered, the spinner no longer counts. Its "
                "other two sides count only after a tile has been laid there."
            )
        if self.fives and self.first_score:
            yield say(
                "Until your side has scored, a play worth less than %(points)s scores nothing.",
                points=self.first_score,
            )
        if self.announce:
            yield say(
                "Announce your points as you play. If you miss them or get them wrong, an opponent "
                "who calls Muggins before the next move takes them off your score."
            )

    def _describe_scoring(self) -> Iterator[Phrase]:
        yield say("The first player to lay their last tile wins the hand for their side.")
        yield _BLOCKED_WINNER[self.blocked_winner]
        yield _BLOCKED_TIE[self.blocked_tie]
        yield _COUNT[self.count]
        if self.fives:
            yield _ROUNDING[self.rounding]
        yield from self.describe_bonuses()
        if self.hand_worth(()) and self.target > 1:
            yield say("The first side to %(target)s chalks wins the match.", target=self.target)
        else:
            yield first_to(self.target)


def _clash(option: str, other: str) -> BadRules:
    return BadRules(
        say(
            "%(option)s does not go with %(other)s. Change one of them.", option=option, other=other
        )
    )


def points_for_count(count: int) -> int:
    """With `fives`, the open ends score whenever they add up to a multiple of five."""
    return count if count % 5 == 0 else 0
