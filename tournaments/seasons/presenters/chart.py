"""A rating over time, laid out for `seasons/_chart.html`.

Everything is a percentage of the picture, so that it stretches to any width and its text does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor
from typing import NamedTuple

MOST_POINTS = 100
MOST_DOTS = 30
MOST_LEVELS = 5
STEPS = (25, 50, 100, 200, 500, 1000)


class Reading(NamedTuple):
    day: date
    rating: float
    uncertainty: float


class Dot(NamedTuple):
    x: str
    y: str
    reading: Reading


@dataclass(frozen=True, slots=True)
class Chart:
    """`line` and `band` are the points of a polyline and a polygon."""

    line: str
    band: str
    dots: list[Dot]
    levels: list[tuple[str, str]]  # where, and which rating
    days: list[tuple[str, str, date]]  # where, how its label is anchored, and which day
    first: Reading
    last: Reading


def chart_of(readings: Sequence[Reading]) -> Chart | None:
    """`readings` are in order. A day shows the last of its own."""
    if not (shown := _thinned(list({each.day: each for each in readings}.values()))):
        return None
    first, last, levels = shown[0], shown[-1], _levels(shown)
    span = last.day - first.day

    def x(day: date) -> str:
        return f"{100 * (day - first.day) / span if span else 50:.2f}"

    def y(rating: float) -> str:
        return f"{100 * (levels[-1] - rating) / (levels[-1] - levels[0]):.2f}"

    # One day alone is drawn right across.
    across = [(x(each.day), each) for each in shown] if span else [("0", first), ("100", first)]
    upper = [f"{at},{y(each.rating + each.uncertainty)}" for at, each in across]
    lower = [f"{at},{y(each.rating - each.uncertainty)}" for at, each in reversed(across)]
    days = {first.day + span / 2: "middle"}
    days |= {first.day: "start", last.day: "end"} if span else {}
    return Chart(
        line=" ".join(f"{at},{y(each.rating)}" for at, each in across),
        band=" ".join(upper + lower),
        dots=[
            Dot(x(e.day), y(e.rating), e) for e in (shown if len(shown) <= MOST_DOTS else [last])
        ],
        levels=[(y(level), str(level)) for level in levels],
        days=[(x(day), anchor, day) for day, anchor in days.items()],
        first=first,
        last=last,
    )


def _thinned(readings: list[Reading]) -> list[Reading]:
    """Evenly, and keeping both ends."""
    if len(readings) <= MOST_POINTS:
        return readings
    return [readings[at * (len(readings) - 1) // (MOST_POINTS - 1)] for at in range(MOST_POINTS)]


def _levels(readings: Sequence[Reading]) -> range:
    """Round ratings, from below the band to above it."""
    low = min(each.rating - each.uncertainty for each in readings)
    high = max(each.rating + each.uncertainty for each in readings)
    step = next((each for each in STEPS if (high - low) / each <= MOST_LEVELS), STEPS[-1])
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)
