"""Rules with every option settled."""

from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Struct, structs

from games.engine.tiles import tile_set

RULES_VERSION = 1


class _Rules(Struct, frozen=True):
    preset: str
    set: int
    hand_size: int | None  # null until the number of seats is known

    def _seats_served(self, seats: range, tiles: int) -> range:
        """Those of `seats` that `tiles` are enough for."""
        return range(seats.start, min(seats.stop, tiles // (self.hand_size or 1) + 1))


class LineRules(_Rules, frozen=True):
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

    low_wins: ClassVar[bool] = False

    @property
    def tiles_to_deal(self) -> int:
        return len(tile_set(self.set))

    @property
    def seat_counts(self) -> range:
        most = {6: 4, 9: 7}.get(self.set, 10)
        seats = range(4, 5) if self.partners else range(2, most + 1)
        return self._seats_served(seats, self.tiles_to_deal)

    def usual_hand_size(self, seats: int) -> int:
        if self.set == 6:
            return 7 if seats == 2 or self.partners else 5
        return 10 if seats <= 4 else 7

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.partners else seat

    def side_count(self, seats: int) -> int:
        return 2 if self.partners else seats


class TrainRules(_Rules, frozen=True):
    hands: int
    double_blank: int
    opening: Literal["one_tile", "chain"]

    low_wins: ClassVar[bool] = True
    target: ClassVar[None] = None
    partners: ClassVar[bool] = False
    announce: ClassVar[bool] = False

    @property
    def tiles_to_deal(self) -> int:
        return len(tile_set(self.set)) - 1  # the hub is set aside

    @property
    def seat_counts(self) -> range:
        most = 4 if self.set <= 9 else 10
        return self._seats_served(range(2, most + 1), self.tiles_to_deal)

    def usual_hand_size(self, seats: int) -> int:
        if self.set <= 9:
            return 5 if self.set == 6 else 10
        return 15 if seats <= 4 else 12 if seats <= 6 else 10 if seats <= 8 else 8

    def side_of(self, seat: int) -> int:
        return seat

    def side_count(self, seats: int) -> int:
        return seats


Rules: TypeAlias = LineRules | TrainRules


def rules_json(rules: Rules) -> dict[str, Any]:
    """The preset's name and every option, which `resolve_rules` reads back unchanged."""
    return structs.asdict(rules)
