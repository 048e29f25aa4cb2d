"""The bonuses of Caribbean tables, as options that a line game can take on."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say
from games.engine.events import Adjustment, Bonus, Passed, TilePlayed
from games.engine.hand import Hand
from games.engine.line import MAIN_ENDS, LineRules
from games.engine.options import Option
from games.engine.tiles import Tile

EARLY_HANDS = 4


def _bonus(name: str, label: Phrase, **applies_when: bool) -> Option:
    when = {"fives": False, **applies_when}
    return Option(name, label, "integer", minimum=0, maximum=200, applies_when=when)


BONUS_OPTIONS = (
    _bonus("bonus_both_ends", say("Capicúa: going out on both ends")),
    _bonus("bonus_double_blank", say("Chuchazo: going out with 0-0")),
    _bonus("bonus_all_pass", say("Pase corrido: making everyone pass"), draw=False),
    _bonus("bonus_first_pass", say("Pase de salida: a pass on your lead"), draw=False),
    Option(
        "bonus_early_hands",
        say("Bonus for the first hands"),
        "integer",
        {points: say("%(points)s points", points=points) for points in (0, 100, 200)},
        applies_when={"fives": False},
    ),
)


class BonusRules(LineRules, frozen=True, kw_only=True):
    """A bonus's reason, in events and views, is the name of its option."""

    bonus_both_ends: int
    bonus_double_blank: int
    bonus_all_pass: int
    bonus_first_pass: int
    bonus_early_hands: int

    @property
    def all_bonuses(self) -> int:
        return (
            self.bonus_both_ends
            + self.bonus_double_blank
            + self.bonus_all_pass
            + self.bonus_first_pass
            + self.bonus_early_hands
        )

    @property
    def needs_winner(self) -> bool:
        """With bonuses, two sides can pass the target in the same hand."""
        return self.has_bonuses

    def bonuses_for_last_tile(self, hand: Hand, tile: Tile) -> tuple[Bonus, ...]:
        if self.bonus_double_blank and tile.pips == 0:
            return (Bonus("bonus_double_blank", hand.turn, self.bonus_double_blank),)
        if self.bonus_both_ends and _is_capicua(hand, tile):
            return (Bonus("bonus_both_ends", hand.turn, self.bonus_both_ends),)
        return ()

    def bonuses_for_pass(self, hand: Hand) -> tuple[Bonus, ...]:
        bonuses = []
        if self.bonus_first_pass and len(hand.history) == 1:
            [lead] = hand.plays()
            points = self.bonus_first_pass * (1 if lead.tile.is_double else 2)
            bonuses.append(Bonus("bonus_first_pass", lead.seat, points))
        if self.bonus_all_pass and (play := _play_passed_by_all(hand)):
            bonuses.append(Bonus("bonus_all_pass", play.seat, self.bonus_all_pass))
        return tuple(bonuses)

    def adjustments(self, hand: Hand, winner: int | None) -> tuple[Adjustment, ...]:
        points = self.early_bonus(hand.start.number)
        if winner is None or not points:
            return ()
        return (Adjustment("bonus_early_hands", winner, points),)

    def early_bonus(self, number: int) -> int:
        """What the winner of hand `number` adds."""
        return self.bonus_early_hands * max(EARLY_HANDS - number, 0) // EARLY_HANDS

    def describe_bonuses(self) -> Iterator[Phrase]:
        if self.bonus_both_ends:
            yield say(
                "Capicúa: going out with a tile that fits both ends, and is not a double, "
                "scores %(points)s more.",
                points=self.bonus_both_ends,
            )
        if self.bonus_double_blank:
            yield say(
                "Chuchazo: going out with 0-0 scores %(points)s more.",
                points=self.bonus_double_blank,
            )
        if self.bonus_all_pass:
            yield say(
                "Pase corrido: if everyone else passes after your play, you score %(points)s, "
                "unless the hand is blocked.",
                points=self.bonus_all_pass,
            )
        if self.bonus_first_pass:
            yield say(
                "Pase de salida: if the next player passes on your lead, you score %(points)s, "
                "or %(doubled)s if the lead is not a double.",
                points=self.bonus_first_pass,
                doubled=2 * self.bonus_first_pass,
            )
        if self.bonus_early_hands:
            yield say(
                "The winners of the first four hands add these points, in order: %(points)s. "
                "A hand that nobody wins uses up its bonus.",
                points=", ".join(str(self.early_bonus(number)) for number in range(EARLY_HANDS)),
            )
        if self.has_bonuses:
            yield say(
                "A bonus never ends a hand. If several sides reach the target, the highest score "
                "wins, and if that is a tie, play goes on."
            )


def _is_capicua(hand: Hand, tile: Tile) -> bool:
    ends = hand.ends
    return bool(ends) and not tile.is_double and all(tile.fits(ends[end]) for end in MAIN_ENDS)


def _play_passed_by_all(hand: Hand) -> TilePlayed | None:
    """The last play, if the seat in turn is the only other seat not to have passed on it."""
    others = len(hand.racks) - 1
    if len(hand.history) < others:
        return None
    play, *since = hand.history[-others:]
    all_passed = all(type(move) is Passed for move in since)
    return play if type(play) is TilePlayed and all_passed else None
