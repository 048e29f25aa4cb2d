"""What the games that are built from a hub share: a double for each hand, and the lowest score."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.events import HandEnded, Ledger, TileDrawn
from games.engine.hand import Hand
from games.engine.options import HAND_SIZE, SET, Option, OptionValue
from games.engine.rules import BadRules, Rules
from games.engine.tiles import Tile, count_pips, double
from games.engine.views import ScorePart

HUB_OPTIONS = (
    SET,
    HAND_SIZE,
    Option("hands", say("Hands to play"), "integer", minimum=1, maximum=19, nullable=True),
    Option(
        "first_hub", say("First hand's double"), "integer", minimum=0, maximum=18, nullable=True
    ),
    Option(
        "double_blank",
        say("Cost of holding 0-0"),
        "integer",
        {cost: say("%(points)s points", points=cost) for cost in (0, 25, 50)},
    ),
)


def hub_defaults(top: int, **others: OptionValue) -> dict[str, OptionValue]:
    return {"set": top, "hand_size": None, "hands": None, "first_hub": None, **others}


class HubHand(Hand, frozen=True):
    """A seat that cannot play draws one tile, and no more."""

    has_drawn: bool = False  # the seat in turn has used its right to draw

    def may_draw(self) -> bool:
        return bool(self.boneyard) and not self.has_drawn

    def after_draw(self, draw: TileDrawn) -> Self:
        return replace(super().after_draw(draw), has_drawn=True)

    def why_no_draw(self) -> Phrase:
        if self.has_drawn:
            return say("You have drawn your one tile, so you must pass.")
        return super().why_no_draw()


class HubRules(Rules, frozen=True):
    set: int
    hand_size: int | None  # null until the number of seats is known
    hands: int
    first_hub: int | None  # null stays null, so that it follows a change of set
    double_blank: int

    low_wins = True
    has_hubs = True

    @property
    def first_double(self) -> int:
        return self.set if self.first_hub is None else self.first_hub

    def filled_in(self) -> Self:
        return replace(self, hands=self.hands or self.first_double + 1)

    def check(self) -> None:
        if self.first_double > self.set:
            raise BadRules(say("With set %(top)s, first_hub can be at most %(top)s.", top=self.set))
        if self.hands > self.set + 1:
            raise BadRules(
                say(
                    "A double-%(top)s set has %(doubles)s doubles, so hands can be at most that.",
                    top=self.set,
                    doubles=self.set + 1,
                )
            )

    @property
    def usual_seats(self) -> int:
        return min(4, self.seat_counts[-1])

    def hub(self, number: int, seats: int) -> Tile:
        return double((self.first_double - number) % (self.set + 1))

    def settle(self, hand: Hand, went_out: int | None) -> tuple[int | None, list[int]]:
        costs = map(self._costs, hand.held())
        return went_out, [sum(part["points"] for part in parts) for parts in costs]

    def explain(self, result: HandEnded, side: int, ledger: Ledger) -> Iterator[ScorePart]:
        return self._costs(result.tiles[side])

    def _costs(self, tiles: Sequence[Tile]) -> Iterator[ScorePart]:
        if tiles:
            pips = count_pips(tiles)
            yield {"reason": "pips_held", "points": pips, "pips": pips}
        if self.double_blank and double(0) in tiles:
            yield {"reason": "double_blank_held", "points": self.double_blank}

    def standing(self, points: Sequence[int]) -> tuple[int, ...]:
        """The lowest total, then the most hands scored 0, then the lowest other hand."""
        return sum(points), -points.count(0), min(filter(None, points), default=0)

    def describe(self) -> Iterator[Phrase]:
        yield from super().describe()
        yield say(
            "Hands to play: %(hands)s. The first hub is the double %(top)s, and each later hand "
            "takes the next double down.",
            hands=self.hands,
            top=self.first_double,
        )
        if self.hands > self.first_double + 1:
            yield say("After 0-0 comes the double %(top)s.", top=self.set)
        yield from self.describe_turns()
        yield say("When a player goes out or nobody can play, all score the pips that they hold.")
        if self.double_blank:
            yield say("Holding 0-0 costs %(points)s points.", points=self.double_blank)
        yield say(
            "The lowest total wins. A tie goes to the most hands scored 0, then to the lowest "
            "other hand."
        )

    def describe_turns(self) -> Iterator[Phrase]:
        raise NotImplementedError
