"""Chickenfoot: a tree that grows from a hub, and forks three ways at every double."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.engine.commands import IllegalMove
from games.engine.events import HandStarted, Layout, Passed, TilePlayed
from games.engine.hand import Ends, fitting
from games.engine.hub import HUB_OPTIONS, HubHand, HubRules, hub_defaults
from games.engine.options import Preset
from games.engine.rules import Rules
from games.engine.tiles import Tile

HUB_ENDS = ("a", "b", "c", "d")


def toes_of(end: str) -> list[str]:
    return [end + digit for digit in "123"]


class TreeHand(HubHand, frozen=True):
    bare: Ends = {}  # the toes, or ends of the hub, that must be filled before any other end

    layout_kind = "tree"

    @classmethod
    def begin(cls, rules: Rules, start: HandStarted) -> Self:
        assert start.hub is not None
        ends = dict.fromkeys(HUB_ENDS, start.hub.low)
        return replace(super().begin(rules, start), ends=ends, open_ends=ends, bare=ends)

    @property
    def open_double(self) -> str | None:
        """The hub is on no arm, so its bare ends give None."""
        return next(iter(self.bare), "")[:-1] or None

    def after_play(self, play: TilePlayed) -> Self:
        assert play.end is not None
        racks, ends = [*self.racks], {**self.ends}
        racks[play.seat] -= play.tile.bit
        if play.tile.is_double:
            bare = dict.fromkeys(toes_of(play.end), ends.pop(play.end))
            ends |= bare
        else:
            bare = {end: number for end, number in self.bare.items() if end != play.end}
            ends[play.end] = play.tile.other_half(ends[play.end])
        return replace(
            self,
            racks=tuple(racks),
            turn=(play.seat + 1) % len(racks),
            ends=ends,
            open_ends=bare or ends,
            history=(*self.history, play),
            has_drawn=False,
            bare=bare,
        )

    def after_pass(self, passed: Passed) -> Self:
        return replace(super().after_pass(passed), has_drawn=False)

    def is_blocked(self) -> bool:
        return not (self.boneyard or sum(self.racks) & fitting(self.open_ends))

    def layout(self) -> Layout:
        feet = [play.end for play in self.plays() if play.end and play.tile.is_double]
        toes = [toe for foot in feet for toe in toes_of(foot)]
        return Layout(self.start.hub, self.arms([*HUB_ENDS, *toes]))

    def name_of(self, end: str) -> Phrase:
        return say("the end %(end)s", end=end)

    def own_refusal(self, tile: Tile, end: str | None) -> IllegalMove | None:
        if not self.bare or end not in (None, *self.ends):
            return None
        phrase = say(
            "The double %(number)s must be covered first, on: %(ends)s.",
            number=next(iter(self.bare.values())),
            ends=", ".join(self.bare),
        )
        return IllegalMove("must_cover_double", phrase)


class ChickenfootRules(HubRules, frozen=True):
    hand_type = TreeHand
    options = HUB_OPTIONS
    presets = (
        Preset(
            "chickenfoot",
            say("Chickenfoot"),
            "tree",
            hub_defaults(9, double_blank=50),
            "hub",
            say("Every double opens three toes, which must be filled. The lowest score wins."),
        ),
    )

    def usual_hand_size(self, seats: int) -> int:
        return 5 if self.set == 6 else 7

    def describe_turns(self) -> Iterator[Phrase]:
        yield say("Four ends open from the hub. Each must have a tile before any is extended.")
        yield say(
            "Lay one tile on any open end. If you cannot, draw one tile, and play it if it fits; "
            "otherwise pass."
        )
        yield say(
            "A double makes a chickenfoot, with three toes. Nothing else may be played until "
            "each toe has a tile."
        )
