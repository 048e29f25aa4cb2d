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
class Scoring:
    """What standings need to know of a tournament's game, and what a bye scores."""

    target: int | None
    low_wins: bool = False
    bye_points: int | None = None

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
    """

    round: int
    sides: Sequence[Sequence[E]]
    kind: ResultKind = "played"
    scores: Sequence[int] = ()
    places: Sequence[int] = ()
    absent: Collection[E] = ()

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
