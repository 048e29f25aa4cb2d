"""Mexican Train: a train for each seat and one for all, run out from a hub. Low score wins."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.commands import IllegalMove
from games.engine.events import HandStarted, Layout, Passed, TilePlayed
from games.engine.hand import Ends, fitting
from games.engine.hub import HUB_OPTIONS, HubHand, HubRules, hub_defaults
from games.engine.options import Preset, choice
from games.engine.rules import Rules
from games.engine.tiles import SUITS, Tile

MEXICAN = "mexican"


@cache
def train_of(seat: int) -> str:
    return f"train-{seat}"


class TrainHand(HubHand, frozen=True):
    rules: "TrainRules"
    markers: frozenset[int] = frozenset()
    open_double: str | None = None  # the end where a double waits to be covered
    chaining: bool = False  # the seat in turn is in its first turn, under `opening: chain`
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


class TrainRules(HubRules, frozen=True):
    opening: Literal["one_tile", "chain"]

    hand_type = TrainHand
    options = (
        *HUB_OPTIONS,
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
            hub_defaults(12, double_blank=0, opening="one_tile"),
            "hub",
            say("A train for each player and one for all. The lowest score wins."),
        ),
    )

    @property
    def table_sizes(self) -> range:
        return range(2, 5 if self.set <= 9 else 11)

    def usual_hand_size(self, seats: int) -> int:
        if self.set <= 9:
            return 5 if self.set == 6 else 10
        return 15 if seats <= 4 else 12 if seats <= 6 else 10 if seats <= 8 else 8

    def describe_turns(self) -> Iterator[Phrase]:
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
