"""What an event that has finished did to a player's rating and season."""

from dataclasses import dataclass
from uuid import UUID

from tournaments.clubs.models import Player
from tournaments.models import Tournament
from tournaments.seasons.models import History, RatingPoint
from tournaments.seasons.points import SeasonRow
from tournaments.seasons.selectors.seasons import Total, table_of, totals_without


@dataclass(frozen=True, slots=True)
class Evening:
    """`point` is the rating after it. `row` is in the season's table, and `before` without it."""

    tournament: Tournament
    is_pending: bool = False
    point: RatingPoint | None = None
    change: float = 0
    row: SeasonRow[UUID, UUID] | None = None
    before: Total | None = None

    @property
    def gain(self) -> int:
        """Less than the event's points, if it has pushed another out of the player's best."""
        return (self.row.total if self.row else 0) - (self.before.total if self.before else 0)


def evening_of(player: Player, tournament: Tournament) -> Evening | None:
    """None if it has changed neither, or if the player has played a later one."""
    if not (player.club.ratings or tournament.season_id):
        return None
    unrated = History.objects.filter(club=player.club_id, rate_from__isnull=False)
    if tournament.history_due_at or unrated.exists():
        return Evening(tournament, is_pending=True)
    moment = player.placings.filter(tournament=tournament).values("moment")
    if player.placings.filter(moment__gt=moment).exists():
        return None
    points = player.rating_points.filter(tournament=tournament).order_by("day")
    rated = list(points) if player.club.ratings else []
    row = before = None
    season = tournament.season
    rows = table_of(season).rows if season else []
    now = next((each for each in rows if each.player == player.id), None)
    if season and now and tournament.id in now.events:
        row, before = now, totals_without(season, tournament.id).get(player.id)
    if not (rated or row):
        return None
    change = sum(point.change for point in rated)
    return Evening(tournament, False, rated[-1] if rated else None, change, row, before)
