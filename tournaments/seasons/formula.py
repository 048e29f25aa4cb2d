"""The rating formula: a Gaussian filter on the margin of each match. Pure.

docs/ratings.md gives it in words. Stored ratings are worked out again when `VERSION` rises.
"""

from collections.abc import Iterable, MutableMapping, Sequence
from datetime import date
from math import sqrt, tanh
from typing import NamedTuple

VERSION = 1

START = 1500.0
START_UNCERTAINTY = 150.0
PROVISIONAL_ABOVE = 110.0
DRIFT = 3.0  # the uncertainty that a day adds, as a standard deviation
SCALE = 600.0  # a lead of this many points is expected to win by tanh(1) of the target
LUCK = 0.125  # the variance that one side's luck adds to a margin
FOR_WINNING = 0.05  # the part of a margin that is for the win itself


class Skill(NamedTuple):
    """What is known of a player, as of the `day` of their last match."""

    rating: float = START
    uncertainty: float = START_UNCERTAINTY
    matches: int = 0
    day: date | None = None

    def variance_on(self, day: date) -> float:
        days = (day - self.day).days if self.day else 0
        return min(self.uncertainty**2 + days * DRIFT**2, START_UNCERTAINTY**2)


NEWCOMER = Skill()


class RatedMatch(NamedTuple):
    """One match that was played. `sides` has each side's players; scores and places go by side."""

    sides: Sequence[Sequence[str]]
    scores: Sequence[int]
    places: Sequence[int]
    target: int | None
    low_wins: bool = False
    round: int = 1

    def margin(self, side: int, other: int) -> float:
        """How far one side beat another, from -1 to 1."""
        if self.places[side] == self.places[other]:
            return 0.0
        if self.places[side] > self.places[other]:
            return -self.margin(other, side)
        whole = self.target or max(self.scores) or 1
        lead = min(self.scores[side], whole) - min(self.scores[other], whole)
        # A side that resigns may be placed below one that it was ahead of.
        share = max(-lead if self.low_wins else lead, 0) / whole
        return FOR_WINNING + (1 - FOR_WINNING) * share


def is_provisional(uncertainty: float) -> bool:
    return uncertainty > PROVISIONAL_ABOVE


def rate(skills: MutableMapping[str, Skill], matches: Iterable[RatedMatch], day: date) -> None:
    """Bring `skills` up to date with one day's matches, in their order."""
    for match in matches:
        before = [[skills.get(player, NEWCOMER) for player in side] for side in match.sides]
        for players, after in zip(match.sides, _after(before, match, day), strict=True):
            skills.update(zip(players, after, strict=True))


def _after(sides: Sequence[Sequence[Skill]], match: RatedMatch, day: date) -> Iterable[list[Skill]]:
    """Each side is measured against the mean of the others, and is the mean of its players."""
    ratings = [sum([each.rating for each in side]) / len(side) for side in sides]
    variances = [[each.variance_on(day) for each in side] for side in sides]
    doubts = [sum(side) / (len(side) * SCALE) ** 2 + LUCK for side in variances]
    for own, side in enumerate(sides):
        others = [other for other in range(len(sides)) if other != own]
        surprise = sum(
            match.margin(own, other) - tanh((ratings[own] - ratings[other]) / SCALE)
            for other in others
        ) / len(others)
        doubt = doubts[own] + sum([doubts[other] for other in others]) / len(others) ** 2
        weight = 1 / (len(side) * SCALE)
        yield [
            Skill(
                each.rating + variance * weight * surprise / doubt,
                sqrt(variance - (variance * weight) ** 2 / doubt),
                each.matches + 1,
                day,
            )
            for each, variance in zip(side, variances[own], strict=True)
        ]
