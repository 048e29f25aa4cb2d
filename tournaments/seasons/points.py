"""A season's table, from how each event went for each player. Pure."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

P = TypeVar("P", bound=Hashable)
T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class PointsRule:
    """Without `place_points`, a player takes their wins."""

    place_points: Sequence[int] | None = None
    attendance_points: int = 0
    best: int | None = None

    def points_for(self, place: int, wins: int) -> int:
        if self.place_points is None:
            return wins + self.attendance_points
        earned = self.place_points[place - 1] if place <= len(self.place_points) else 0
        return earned + self.attendance_points


class EventPoints(NamedTuple):
    points: int
    counted: bool


@dataclass(frozen=True, slots=True)
class SeasonRow(Generic[P, T]):
    place: int
    player: P
    total: int
    events: Mapping[T, EventPoints]


def season_table(earned: Mapping[P, Mapping[T, int]], best: int | None) -> list[SeasonRow[P, T]]:
    """`earned` has each player's points by event, earliest first. Equal totals share a place."""
    events = {player: _best_counted(points, best) for player, points in earned.items()}
    totals = {
        player: sum(each.points for each in own.values() if each.counted)
        for player, own in events.items()
    }
    rows: list[SeasonRow[P, T]] = []
    for player in sorted(totals, key=lambda player: -totals[player]):
        is_level = rows and rows[-1].total == totals[player]
        place = rows[-1].place if is_level else len(rows) + 1
        rows.append(SeasonRow(place, player, totals[player], events[player]))
    return rows


def _best_counted(points: Mapping[T, int], best: int | None) -> dict[T, EventPoints]:
    # The sort is stable, so the earlier of two equal events counts first.
    counted = set(sorted(points, key=lambda event: -points[event])[:best])
    return {event: EventPoints(own, event in counted) for event, own in points.items()}
