"""Block, Draw, All Fives, Muggins, Partnership and Cuban: line games that are won by pips.

They are one variant because each is only a choice among the same options.
"""

from collections.abc import Iterator
from typing import Literal

from games.base.phrases import Phrase, say
from games.engine.deal import Held
from games.engine.events import HandEnded, Layout, Ledger
from games.engine.hand import Hand
from games.engine.line import LineRules, count_after, counted_ends, highest_double
from games.engine.options import (
    HAND_SIZE,
    PARTNERS,
    SET,
    TARGET,
    Group,
    Option,
    OptionValue,
    Preset,
    choice,
)
from games.engine.rules import BadRules
from games.engine.tiles import Tile
from games.engine.views import ScorePart

_OPTIONS = (
    SET,
    HAND_SIZE,
    TARGET,
    Option("draw", say("Draw from the boneyard"), "boolean"),
    PARTNERS,
    choice(
        "first_lead",
        say("First lead"),
        highest_double=say("The highest double"),
        free=say("The first seat, with any tile"),
    ),
    choice(
        "later_leads",
        say("Later leads"),
        highest_double=say("The highest double"),
        winner=say("The last hand's winner, with any tile"),
        rotate=say("Each seat in turn, with any tile"),
    ),
    choice(
        "blocked_winner",
        say("Winner of a blocked hand"),
        lowest_side=say("The side with the fewest pips"),
        lowest_hand=say("The side with the lightest single hand"),
    ),
    choice(
        "blocked_tie",
        say("Winner of a tied block"),
        nobody=say("Nobody"),
        blocker=say("The side that laid the last tile"),
    ),
    choice(
        "count",
        say("The winner of a hand scores"),
        opponents=say("The opponents' pips"),
        all_hands=say("The pips in every hand"),
        net=say("The opponents' pips less their own"),
    ),
    Option("fives", say("Score multiples of five"), "boolean"),
    Option("spinner", say("The first double is a spinner"), "boolean"),
    Option(
        "announce",
        say("Points must be announced (Muggins)"),
        "boolean",
        applies_when={"fives": True},
    ),
)


def _preset(
    name: str, title: Phrase, group: Group, summary: Phrase, **differences: OptionValue
) -> Preset:
    block: dict[str, OptionValue] = {
        "set": 6,
        "hand_size": None,
        "target": 100,
        "draw": False,
        "partners": False,
        "first_lead": "highest_double",
        "later_leads": "highest_double",
        "blocked_winner": "lowest_side",
        "blocked_tie": "nobody",
        "count": "opponents",
        "fives": False,
        "spinner": False,
        "announce": False,
    }
    return Preset(name, title, "line", block | differences, group, summary)


_PRESETS = (
    _preset("block", say("Block"), "going_out", say("The simplest game: match an end, or pass.")),
    _preset(
        "draw", say("Draw"), "going_out", say("Match an end, or draw until you can."), draw=True
    ),
    _preset(
        "all-fives",
        say("All Fives"),
        "counting",
        say("Score when the ends add up to a multiple of five. The first double opens four ways."),
        draw=True,
        later_leads="winner",
        fives=True,
        spinner=True,
    ),
    _preset(
        "muggins",
        say("Muggins"),
        "counting",
        say("Fives, where you call your own points or lose them."),
        draw=True,
        later_leads="winner",
        fives=True,
        announce=True,
    ),
    _preset(
        "partnership",
        say("Partnership"),
        "caribbean",
        say("Two pairs, seven tiles each and no drawing."),
        target=200,
        partners=True,
        first_lead="free",
        later_leads="rotate",
    ),
    _preset(
        "cuban",
        say("Cuban"),
        "caribbean",
        say("Two pairs with a double-nine set. Fifteen tiles stay out of play."),
        set=9,
        partners=True,
        later_leads="winner",
        blocked_winner="lowest_hand",
    ),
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
}
_BLOCKED_TIE = {
    "nobody": say("If that is a tie, nobody scores."),
    "blocker": say("If that is a tie, the side that laid the last tile wins, if it is in the tie."),
}
_COUNT = {
    "opponents": say("The winning side scores the pips that its opponents still hold."),
    "all_hands": say("The winning side scores the pips left in every hand, its own too."),
    "net": say("The winning side scores its opponents' pips less its own, but never below 0."),
}


class ClassicRules(LineRules, frozen=True):
    set: int
    hand_size: int | None  # null until the number of seats is known
    target: int
    draw: bool
    partners: bool
    first_lead: Literal["highest_double", "free"]
    later_leads: Literal["highest_double", "winner", "rotate"]
    blocked_winner: Literal["lowest_side", "lowest_hand"]
    blocked_tie: Literal["nobody", "blocker"]
    count: Literal["opponents", "all_hands", "net"]
    fives: bool
    spinner: bool
    announce: bool

    presets = _PRESETS
    options = _OPTIONS

    def check(self) -> None:
        if self.announce and not self.fives:
            raise BadRules(
                say("announce needs fives: without it a play has no points to announce.")
            )

    def lead(self, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        last = ledger.last_hand
        if (self.later_leads if last else self.first_lead) == "highest_double":
            return highest_double(deal)
        if last is None:
            return 0, None
        if self.later_leads == "rotate":
            return (last.leader + 1) % len(deal), None
        return self.winning_seat(last), None

    def points_for(self, hand: Hand, tile: Tile, end: str | None) -> int:
        if not self.fives:
            return 0
        return points_for_count(count_after(hand.layout(), tile, end))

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

    def _block_winner(self, hand: Hand, pips: list[list[int]]) -> int | None:
        weights = list(map(sum if self.blocked_winner == "lowest_side" else min, pips))
        lightest = [side for side, weight in enumerate(weights) if weight == min(weights)]
        if len(lightest) == 1:
            return lightest[0]
        blocker = self.side_of(hand.plays()[-1].seat)
        return blocker if self.blocked_tie == "blocker" and blocker in lightest else None

    def _winnings(self, winner: int, pips: list[list[int]]) -> ScorePart:
        own, everyone = sum(pips[winner]), sum(map(sum, pips))
        theirs = everyone - own
        match self.count:
            case "opponents":
                return {"reason": "opponents_pips", "points": self._rounded(theirs), "pips": theirs}
            case "all_hands":
                return {"reason": "all_pips", "points": self._rounded(everyone), "pips": everyone}
            case "net":
                points = self._rounded(max(theirs - own, 0))
                return {"reason": "net_pips", "points": points, "pips": theirs, "own_pips": own}

    def _rounded(self, pips: int) -> int:
        return 5 * round(pips / 5) if self.fives else pips

    def describe(self) -> Iterator[Phrase]:
        yield from super().describe()
        if self.partners:
            yield say(
                "Four play, in two pairs. Partners sit opposite each other and score together."
            )
        yield _FIRST_LEAD[self.first_lead]
        yield _LATER_LEADS[self.later_leads]
        if self.draw:
            yield say(
                "Play if you can. If not, draw until you can; pass once the boneyard is empty."
            )
        else:
            yield say("Play if you can. If not, pass: there is no drawing.")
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
        if self.announce:
            yield say(
                "Announce your points as you play. If you miss them or get them wrong, an opponent "
                "who calls Muggins before the next move takes them off your score."
            )
        yield say("The first player to lay their last tile wins the hand for their side.")
        yield _BLOCKED_WINNER[self.blocked_winner]
        yield _BLOCKED_TIE[self.blocked_tie]
        yield _COUNT[self.count]
        if self.fives:
            yield say("Those points are rounded to the nearest five.")
        yield say("The first side to reach %(target)s points wins the match.", target=self.target)


def points_for_count(count: int) -> int:
    """With `fives`, the open ends score whenever they add up to a multiple of five."""
    return count if count % 5 == 0 else 0
