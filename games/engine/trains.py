"""Mexican Train: a train for each seat and one for all, run out from a hub. Low score wins."""

from functools import cache
from typing import Self

from msgspec.structs import replace

from games.engine.deal import Held
from games.engine.events import HandStarted, Layout, Ledger, Passed, TileDrawn, TilePlayed
from games.engine.hand import Ends, Hand, fitting
from games.engine.rules import Rules, TrainRules
from games.engine.tiles import SUITS, Tile, count_pips, double

MEXICAN = "mexican"


@cache
def train_of(seat: int) -> str:
    return f"train-{seat}"


class TrainHand(Hand, frozen=True):
    rules: TrainRules
    markers: frozenset[int] = frozenset()
    open_double: str | None = None  # the end where a double waits to be covered
    has_drawn: bool = False  # the seat in turn has used its right to draw
    chaining: bool = False  # it is in its first turn, under `opening: chain`
    yet_to_chain: frozenset[int] = frozenset()  # the seats whose first turn is still to come

    @classmethod
    def hub(cls, rules: Rules, number: int) -> Tile:
        return double(rules.set - number % (rules.set + 1))

    @classmethod
    def lead(cls, rules: Rules, ledger: Ledger, deal: Held) -> tuple[int, None]:
        return len(ledger.sheet) % len(deal), None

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

    def outcome(self, held: Held, went_out: int | None) -> tuple[int | None, list[int]]:
        blank, cost = double(0), self.rules.double_blank
        return went_out, [count_pips(tiles) + cost * (blank in tiles) for tiles in held]

    @classmethod
    def has_run_its_course(cls, rules: Rules, ledger: Ledger) -> bool:
        assert isinstance(rules, TrainRules)
        return len(ledger.sheet) >= rules.hands

    @classmethod
    def standing(cls, ledger: Ledger, side: int) -> tuple[int, ...]:
        """The lowest total, then the most hands scored 0, then the lowest other hand."""
        hands = [points[side] for points in ledger.sheet]
        return sum(hands), -hands.count(0), min(filter(None, hands), default=0)

    def layout(self) -> Layout:
        return Layout(self.start.hub, self.arms(list(self.ends)))

    def _needs_cover(self, tile: Tile) -> bool:
        """A double does, unless every other tile with its number is already on the table."""
        if not tile.is_double:
            return False
        return sum(play.tile.fits(tile.low) for play in self.plays()) < self.rules.set

    def _turn_to(self, seat: int) -> Self:
        """A turn that begins with a double to cover is not a first turn."""
        chaining = seat in self.yet_to_chain and not self.open_double
        waiting = self.yet_to_chain - {seat} if chaining else self.yet_to_chain
        hand = replace(self, turn=seat, has_drawn=False, chaining=chaining, yet_to_chain=waiting)
        return hand._with_open_ends()

    def _with_open_ends(self) -> Self:
        end = self.open_double
        return replace(self, open_ends={end: self.ends[end]} if end else self.usable_ends())
