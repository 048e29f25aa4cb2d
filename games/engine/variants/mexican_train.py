"""Mexican Train: a train for each seat and one for all, run out from a hub. Low score wins."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.commands import IllegalMove
from games.engine.events import (
    HandEnded,
    HandStarted,
    Layout,
    Ledger,
    Passed,
    TileDrawn,
    TilePlayed,
)
from games.engine.hand import Ends, Hand, fitting
from games.engine.options import HAND_SIZE, SET, Option, Preset, choice
from games.engine.rules import BadRules, Rules
from games.engine.tiles import SUITS, Tile, count_pips, double
from games.engine.views import ScorePart

MEXICAN = "mexican"


@cache
def train_of(seat: int) -> str:
    return f"train-{seat}"


class TrainHand(Hand, frozen=True):
    rules: "TrainRules"
    markers: frozenset[int] = frozenset()
    open_double: str | None = None  # the end where a double waits to be covered
    has_drawn: bool = False  # the seat in turn has used its right to draw
    chaining: bool = False  # it is in its first turn, under `opening: chain`
    yet_to_chain: frozenset[int] = frozenset()  # the seats whose first turn is still to come

    layout_kind = "trains"

    @classmethod
    def begin(cls, rules: Rules, start: HandStarted) -> Self:
        assert isinstance(rules, TrainRules)
        assert start.hub is not None
        seats = range(len(start.deal))
        hand = replace(
            super().begin(rules, start),
            ends=dict.fromkeys([*map(train_of, seats), MEXICAN], start.hub.low),
            yet_to_chain=frozenset(seats if rules.opening == "chain" else ()),
        )
        return hand._turn_to(start.leader)

    def usable_ends(self) -> Ends:
        """The trains that are open to the seat in turn, leaving aside any double to cover."""
        usable = [train_of(self.turn)]
        if not self.chaining:
            usable += [*map(train_of, sorted(self.markers)), MEXICAN]
        return {end: self.ends[end] for end in usable}

    def may_draw(self) -> bool:
        return bool(self.boneyard) and not self.has_drawn

    def after_play(self, play: TilePlayed) -> Self:
        assert play.end is not None
        racks = [*self.racks]
        racks[play.seat] -= play.tile.bit
        on_own_train = play.end == train_of(play.seat)
        hand = replace(
            self,
            racks=tuple(racks),
            ends={**self.ends, play.end: play.tile.other_half(self.ends[play.end])},
            history=(*self.history, play),
            markers=self.markers - {play.seat} if on_own_train else self.markers,
            open_double=play.end if self._needs_cover(play.tile) else None,
            has_drawn=False,
        )
        chain_goes_on = hand.chaining and racks[play.seat] & SUITS[hand.ends[play.end]]
        if hand.open_double or chain_goes_on:
            return hand._with_open_ends()
        return hand._turn_to((play.seat + 1) % len(self.racks))

    def after_draw(self, draw: TileDrawn) -> Self:
        return replace(super().after_draw(draw), has_drawn=True)

    def after_pass(self, passed: Passed) -> Self:
        hand = replace(super().after_pass(passed), markers=self.markers | {passed.seat})
        return hand._turn_to(hand.turn)

    def is_blocked(self) -> bool:
        all_marked = len(self.markers) == len(self.racks)
        return all_marked and not self.boneyard and not sum(self.racks) & fitting(self.ends)

    def layout(self) -> Layout:
        return Layout(self.start.hub, self.arms(list(self.ends)))

    def name_of(self, end: str) -> Phrase:
        return say("the Mexican train") if end == MEXICAN else say("the train %(end)s", end=end)

    def own_refusal(self, tile: Tile, end: str | None) -> IllegalMove | None:
        waiting = self.open_double
        if not waiting or end == waiting or end not in (None, *self.usable_ends()):
            return None
        phrase = say(
            "The double %(number)s on %(end)s must be covered first.",
            number=self.ends[waiting],
            end=self.name_of(waiting),
        )
        return IllegalMove("must_cover_double", phrase)

    def why_no_draw(self) -> Phrase:
        if self.has_drawn:
            return say("You have drawn your one tile, so you must pass.")
        return super().why_no_draw()

    def _needs_cover(self, tile: Tile) -> bool:
        """A double must be covered, unless every other tile with its number has been laid."""
        if not tile.is_double:
            return False
        return sum(play.tile.fits(tile.low) for play in self.plays()) < self.rules.set

    def _turn_to(self, seat: int) -> Self:
        """Give `seat` the turn. If it has a double to cover, its chain waits for a later turn."""
        chaining = seat in self.yet_to_chain and not self.open_double
        waiting = self.yet_to_chain - {seat} if chaining else self.yet_to_chain
        hand = replace(self, turn=seat, has_drawn=False, chaining=chaining, yet_to_chain=waiting)
        return hand._with_open_ends()

    def _with_open_ends(self) -> Self:
        end = self.open_double
        return replace(self, open_ends={end: self.ends[end]} if end else self.usable_ends())


class TrainRules(Rules, frozen=True):
    set: int
    hand_size: int | None  # null until the number of seats is known
    hands: int
    double_blank: int
    opening: Literal["one_tile", "chain"]

    hand_type = TrainHand
    low_wins = True
    options = (
        SET,
        HAND_SIZE,
        Option("hands", say("Hands to play"), "integer", minimum=1, maximum=19, nullable=True),
        Option(
            "double_blank",
            say("Cost of holding 0-0"),
            "integer",
            {cost: say("%(points)s points", points=cost) for cost in (0, 25, 50)},
        ),
        choice(
            "opening",
            say("First turn"),
            one_tile=say("One tile, like any other turn"),
            chain=say("As many tiles as fit your own train"),
        ),
    )
    presets = (
        Preset(
            "mexican-train",
            say("Mexican Train"),
            "train",
            {"set": 12, "hand_size": None, "hands": None, "double_blank": 0, "opening": "one_tile"},
            "hub",
            say("A train for each player and one for all. The lowest score wins."),
        ),
    )

    def filled_in(self) -> Self:
        return replace(self, hands=self.hands or self.set + 1)

    def check(self) -> None:
        if self.hands > self.set + 1:
            raise BadRules(
                say(
                    "A double-%(top)s set has %(doubles)s doubles, so hands can be at most that.",
                    top=self.set,
                    doubles=self.set + 1,
                )
            )

    @property
    def table_sizes(self) -> range:
        return range(2, 5 if self.set <= 9 else 11)

    @property
    def usual_seats(self) -> int:
        return min(4, self.seat_counts[-1])

    def usual_hand_size(self, seats: int) -> int:
        if self.set <= 9:
            return 5 if self.set == 6 else 10
        return 15 if seats <= 4 else 12 if seats <= 6 else 10 if seats <= 8 else 8

    def hub(self, number: int, seats: int) -> Tile:
        return double(self.set - number % (self.set + 1))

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
            top=self.set,
        )
        if self.opening == "chain":
            yield say("In your first turn, play only on your own train, for as long as you can.")
        yield say("Lay one tile on your own train, the Mexican train or any train with a marker.")
        yield say(
            "If you cannot, draw one tile. If you still cannot, pass and put a marker on your "
            "train. It comes off when you next play there."
        )
        yield say(
            "A double must be covered before anything else is played. Whoever lays it goes on."
        )
        yield say("When a player goes out or nobody can play, all score the pips that they hold.")
        if self.double_blank:
            yield say("Holding 0-0 costs %(points)s points.", points=self.double_blank)
        yield say(
            "The lowest total wins. A tie goes to the most hands scored 0, then to the lowest "
            "other hand."
        )
