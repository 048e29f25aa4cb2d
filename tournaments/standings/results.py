"""What standings are made from. `E` is whatever names an entry: a UUID, a number, a string."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, Literal, TypeAlias, TypeVar

E = TypeVar("E", bound=Hashable)

Number: TypeAlias = int | Fraction
ResultKind: TypeAlias = Literal["played", "forfeit", "bye", "void", "sit_out"]


@dataclass(frozen=True, slots=True)
class LeaguePoints:
    """What a match is worth in a league table."""

    win: int = 0
    draw: int = 0
    loss: int = 0
    close_loss: int = 0
    close_margin: int = 0
    each_score: int = 0

    def for_win(self, score: int) -> int:
        return self.win + self.each_score * score

    def for_draw(self, score: int) -> int:
        return self.draw + self.each_score * score

    def for_loss(self, score: int, lost_by: Number) -> int:
        """`lost_by` is negative for a side that resigned while ahead, which is no close loss."""
        is_close = self.close_margin and 0 <= lost_by <= self.close_margin
        return (self.close_loss if is_close else self.loss) + self.each_score * score


@dataclass(frozen=True, slots=True)
class Scoring:
    """What standings need to know of a tournament's game, and what its results are worth."""

    target: int | None
    low_wins: bool = False
    bye_points: int | None = None
    # The winner's and the absentee's.
    forfeit_score: Sequence[int] | None = None
    bye_result: str = "win"
    league_points: LeaguePoints | None = None

    @property
    def bye_score(self) -> int:
        """Half the target, unless the tournament says otherwise."""
        if self.bye_points is not None:
            return self.bye_points
        return 0 if self.low_wins else (self.target or 0) // 2

    def capped(self, score: int) -> int:
        return score if self.low_wins or self.target is None else min(score, self.target)

    def margin(self, own: Number, others: Number) -> Number:
        """By how much `own` is the better score."""
        return others - own if self.low_wins else own - others


@dataclass(frozen=True, slots=True)
class TableResult(Generic[E]):
    """A table's latest confirmed result.

    `scores` and `places` go by side, and are read only if the table was `played`. `absent`
    names entries, not sides, because with rotating partners a forfeit is personal; the others
    at a table of three or more may still have played. A `sit_out` is a round robin's rest.
    A series has its `matches`, each by side, and its `scores` are the matches won. Online,
    where a side may resign while ahead, it has each one's `match_places` too.
    """

    round: int
    sides: Sequence[Sequence[E]]
    kind: ResultKind = "played"
    scores: Sequence[int] = ()
    places: Sequence[int] = ()
    absent: Collection[E] = ()
    matches: Sequence[Sequence[int]] = ()
    match_places: Sequence[Sequence[int]] = ()

    def present_sides(self) -> Sequence[int]:
        if not self.absent:
            return range(len(self.sides))
        return [
            index
            for index, side in enumerate(self.sides)
            if any(entry not in self.absent for entry in side)
        ]


@dataclass(frozen=True, slots=True)
class PenaltyInForce(Generic[E]):
    """A penalty in force. `points` is positive, whichever way the game is scored."""

    entry: E
    round: int
    points: int
    league_points: int = 0
    card: str = ""


def divide(total: Number, parts: int) -> Number:
    """An exact quotient, kept an `int` where it is whole because fractions are slow."""
    whole, remainder = divmod(total, parts)
    return Fraction(total, parts) if remainder else whole


def add(values: Sequence[Number]) -> Number:
    """An exact sum, over one common denominator: `sum` would reduce a fraction at every step."""
    common = lcm(*[value.denominator for value in values])
    return divide(sum([value.numerator * common // value.denominator for value in values]), common)


def mean(values: Sequence[Number]) -> Number:
    return divide(sum(values), len(values)) if values else 0


def rounded(value: Number) -> int | float:
    """A figure for a page, a sheet or JSON: whole if it is, otherwise to three decimals."""
    return int(value) if value.denominator == 1 else round(float(value), 3)
