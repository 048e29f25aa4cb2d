"""`Rules`: every question that is asked of a game, with the usual answer where there is one.

A variant is a subclass, in `variants/`. Its fields are its options, so an instance is one game
with every option settled. Code outside a variant's file asks these questions, and never which
game it has.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, ClassVar, Literal, Self, TypeAlias

from msgspec import Struct, structs

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules
from games.engine.deal import Held
from games.engine.events import (
    Adjustment,
    Bonus,
    HandEnded,
    Layout,
    Ledger,
    MugginsCalled,
    Points,
    TilePlayed,
)
from games.engine.hand import Hand
from games.engine.options import Option, Preset
from games.engine.tiles import Tile, tile_set
from games.engine.views import ScorePart

RULES_VERSION = 1

ScoreSheet: TypeAlias = Sequence[Sequence[int]]
"""A row for each hand that has ended, with what each side added."""


class BadRules(AgainstRules):
    """The rules are not a game that can be played."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("bad_rules", phrase)


class Rules(Struct, frozen=True):
    preset: str

    presets: ClassVar[Sequence[Preset]]
    options: ClassVar[Sequence[Option]]  # one for each field
    hand_type: ClassVar[type[Hand]]  # how tiles are laid, and whose turn it is
    needs_real_tiles: ClassVar[bool] = False  # the engine cannot deal it, and only keeps its score
    lead_word: ClassVar[Literal["lead", "pose"]] = "lead"  # what its players call the first tile

    # A variant may make any of these an option, by declaring a field of the same name.

    @property
    def set(self) -> int:
        """The highest number on a tile."""
        return 6

    @property
    def hand_size(self) -> int | None:
        """None leaves it to `usual_hand_size`."""
        return None

    @property
    def partners(self) -> bool:
        return False

    @property
    def target(self) -> int | None:
        """The score that ends the match, if one does."""
        return None

    @property
    def exact_target(self) -> bool:
        """Whether the target must be hit, so that no score ever passes it."""
        return False

    @property
    def hands(self) -> int | None:
        """The number of hands in a match, if that is fixed."""
        return None

    @property
    def low_wins(self) -> bool:
        return False

    @property
    def announce(self) -> bool:
        """Whether a play's points must be announced, on pain of Muggins."""
        return False

    # Options

    def filled_in(self) -> Self:
        """The rules, with each null option that depends only on other options worked out."""
        return self

    def check(self) -> None:
        """Raise BadRules if options that are each allowed do not go together."""

    def for_seats(self, seats: int) -> Self:
        """The rules with a null `hand_size` option worked out."""
        if self.hand_size or "hand_size" not in self.__struct_fields__:
            return self
        return structs.replace(self, hand_size=self.usual_hand_size(seats))

    # The table

    @property
    def table_sizes(self) -> range:
        """The numbers of seats that the game takes, if there are tiles enough."""
        most = {6: 4, 9: 7}.get(self.set, 10)
        return range(4, 5) if self.partners else range(2, most + 1)

    @property
    def seat_counts(self) -> range:
        """Those of `table_sizes` that there are tiles enough for."""
        sizes = self.table_sizes
        most = len(self.tiles_to_deal(0, sizes.start)) // (self.hand_size or 1)
        return range(sizes.start, min(sizes.stop, most + 1))

    @property
    def usual_seats(self) -> int:
        """The table to lay when nobody has asked for a size."""
        return self.table_sizes.start

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.partners else seat

    def side_count(self, seats: int) -> int:
        return 2 if self.partners else seats

    # The deal

    def usual_hand_size(self, seats: int) -> int:
        if self.set == 6:
            return 7 if seats == 2 or self.partners else 5
        return 10 if seats <= 4 else 7

    def tiles_each(self, seats: int) -> int:
        return self.hand_size or self.usual_hand_size(seats)

    def hub(self, number: int, seats: int) -> Tile | None:
        """The tile that is set aside before hand `number` is dealt."""
        return None

    @property
    def has_hubs(self) -> bool:
        """Whether every hand is played out from its hub, and known by it."""
        return False

    def tiles_to_deal(self, number: int, seats: int) -> tuple[Tile, ...]:
        tiles, hub = tile_set(self.set), self.hub(number, seats)
        return tuple(tile for tile in tiles if tile is not hub) if hub else tiles

    def lead(self, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        """Who begins, and with which tile if there is no choice. By default, each seat in turn."""
        return len(ledger.sheet) % len(deal), None

    # Scoring a hand

    @property
    def plays_score(self) -> bool:
        """Whether `points_for` ever gives any."""
        return False

    @property
    def all_bonuses(self) -> int:
        """One of each of the game's bonuses, added up."""
        return 0

    @property
    def has_bonuses(self) -> bool:
        return self.all_bonuses > 0

    def points_for(self, hand: Hand, tile: Tile, end: str | None) -> int:
        """What this play would score at once for the seat in turn, unless that is ignored."""
        return 0

    def why_ignored(self, hand: Hand, points: int) -> str | None:
        """The reason, if there is one, that the seat in turn cannot score so many points."""
        if self.exact_target and self.target and hand.score_in_turn() + points > self.target:
            return "overshoot"
        return None

    def bonuses_for_last_tile(self, hand: Hand, tile: Tile) -> tuple[Bonus, ...]:
        """What is earned when the seat in turn lays `tile`, its last."""
        return ()

    def bonuses_for_pass(self, hand: Hand) -> tuple[Bonus, ...]:
        """What is earned when the seat in turn passes."""
        return ()

    def counted_ends(self, layout: Layout) -> dict[str, int] | None:
        """What each end adds to the count that plays score on, if the table is to be shown it."""
        return None

    def points_in_play(self, hand: Hand) -> Points:
        """What each side has scored so far in the hand."""
        points = [0] * self.side_count(len(hand.racks))
        for move in hand.history:
            if type(move) is TilePlayed and move.points:
                points[self.side_of(move.seat)] += move.points
            elif type(move) is MugginsCalled:
                points[self.side_of(move.against)] -= move.points
            if move.bonuses:
                for bonus in move.bonuses:
                    points[self.side_of(bonus.seat)] += bonus.points
        return tuple(points)

    def reaches_target(self, hand: Hand, play: TilePlayed) -> bool:
        """Whether `play`, which is the last in `hand`, ends it by its points."""
        if not play.points or self.target is None:
            return False
        score = hand.scores()[self.side_of(play.seat)]
        return score - play.points < self.target <= score

    def goes_out(self, hand: Hand, seat: int) -> bool:
        """Whether the seat that has just moved ends the hand by having no tiles."""
        return not hand.racks[seat]

    def settle(self, hand: Hand, went_out: int | None) -> tuple[int | None, Sequence[int]]:
        """The winning side, and what each side adds to its points in play.

        `went_out` is a seat, or None if the hand is blocked.
        """
        raise NotImplementedError

    def adjustments(self, hand: Hand, winner: int | None) -> tuple[Adjustment, ...]:
        """What is added or taken away after `settle`, and announced by name."""
        return ()

    def explain(self, result: HandEnded, side: int, ledger: Ledger) -> Iterator[ScorePart]:
        """The parts of what `settle` gave a side. The engine names the rest of its points.

        Only the `ledger` outlives a hand, and `result` is its last. A game that does not
        explain itself has all its points as one part.
        """
        if result.points[side]:
            yield {"reason": "hand", "points": result.points[side]}

    # Placing a score sheet, whether the engine kept it or people did

    def hand_worth(self, sheet: ScoreSheet) -> int | None:
        """What the next hand scores for its winner, if that does not depend on the play."""
        return None

    def sheet_row(self, sheet: ScoreSheet, points: Sequence[int]) -> Points:
        """The change in each side's score, when the sides win `points` in the next hand."""
        return tuple(points)

    def is_complete(self, sheet: ScoreSheet) -> bool:
        """Whether these hands make a whole match."""
        if self.hands is not None:
            return len(sheet) >= self.hands
        return self.target is not None and max(totals_of(sheet), default=0) >= self.target

    @property
    def needs_winner(self) -> bool:
        """Whether a complete match goes on while first place is tied, even outside a knockout."""
        return False

    def standing(self, points: Sequence[int]) -> tuple[int, ...]:
        """What places a side, given its points hand by hand. Lower is better."""
        return (sum(points) if self.low_wins else -sum(points),)

    def places(self, sheet: ScoreSheet, sides: int, left: Collection[int] = ()) -> Points:
        """Equal sides share a place (1, 2, 2, 4). The sides that `left` share the last."""
        ranks = [
            (1,) if side in left else (0, *self.standing([row[side] for row in sheet]))
            for side in range(sides)
        ]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    @property
    def breaks_ties_by_hands(self) -> bool:
        """Whether `standing` looks at more than the total."""
        return len(self.standing([0])) > 1

    def places_by_totals(self, totals: Sequence[int]) -> Points:
        """The places when only the totals are known, as in a result that is typed in."""
        return self.places([totals], len(totals))

    @property
    def ending_early_forfeits(self) -> bool:
        """Whether resigning counts as a forfeit in a tournament, if it ends the match.

        It must where fewer hands mean better totals.
        """
        return self.low_wins

    # In words

    @property
    def name(self) -> Phrase:
        return next(preset.title for preset in self.presets if preset.name == self.preset)

    def notes_for_scorers(self) -> Iterator[Phrase]:
        """What the score pad and the score sheets must say, beyond adding up to the goal."""
        if self.exact_target:
            yield say("A play that would pass %(target)s scores nothing.", target=self.target)
        if self.has_bonuses:
            yield say("Add any bonuses to the hand's points, and always play the hand out.")
        if self.needs_winner:
            yield say("If first place is tied at the end, play another hand.")

    def describe(self) -> Iterator[Phrase]:
        """The name, the set and the deal. A variant adds its own sentences."""
        yield say(
            "%(game)s, with a double-%(top)s set of %(tiles)s tiles.",
            game=self.name,
            top=self.set,
            tiles=len(tile_set(self.set)),
        )
        tables: dict[int, list[int]] = {}
        for seats in self.seat_counts:
            tables.setdefault(self.tiles_each(seats), []).append(seats)
        for size, (low, *more) in tables.items():
            if len(tables) == 1:
                yield say("Tiles dealt to each player: %(size)s.", size=size)
            else:
                served = f"{low}–{more[-1]}" if more else low
                yield say("%(seats)s players take %(size)s tiles each.", seats=served, size=size)


def totals_of(sheet: ScoreSheet) -> list[int]:
    """Each side's score. An empty sheet has no sides."""
    return [sum(points) for points in zip(*sheet, strict=True)]


def rules_json(rules: Rules) -> dict[str, Any]:
    """The preset's name and every option, which `resolve_rules` reads back unchanged."""
    return structs.asdict(rules)


def describe_rules(rules: Rules) -> list[Phrase]:
    """One sentence or two for each rule, in the order that a player meets them."""
    return list(rules.describe())
