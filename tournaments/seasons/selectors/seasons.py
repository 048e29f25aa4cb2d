"""A club's seasons, and their tables."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import alphabetical, readable_clubs
from tournaments.seasons.models import History, Placing, Season
from tournaments.seasons.points import PointsRule, SeasonRow, season_table
from tournaments.selectors.latest import Latest

CELLS_KEPT = 200_000


class SeasonEvent(NamedTuple):
    id: UUID
    name: str
    day: date


@dataclass(frozen=True, slots=True)
class SeasonTable:
    """`events` are those that count, earliest first."""

    events: list[SeasonEvent]
    rows: list[SeasonRow[UUID, UUID]]

    def __len__(self) -> int:
        return sum(len(row.events) for row in self.rows)


class Total(NamedTuple):
    place: int
    total: int


_tables = Latest[SeasonTable](CELLS_KEPT)
_totals = Latest[dict[UUID, Total]](CELLS_KEPT // 10)


def seasons_of(club: Club) -> QuerySet[Season]:
    """The current one first: by its latest event, or else by when it was made."""
    when = Coalesce("tournaments__starts_at", "tournaments__started_at", "tournaments__created_at")
    latest = Coalesce(Max(when, filter=Q(tournaments__deleted=False)), "created_at")
    return club.seasons.alias(latest=latest).order_by("-latest", "-created_at", "id")


def get_season(caller: Caller, season_id: UUID) -> Season:
    readable = Season.objects.filter(club__in=readable_clubs(caller))
    season = readable.select_related("club").filter(id=season_id).first()
    if season is None:
        raise NotFound("not_found", say("There is no such season."))
    return season


def rule_of(season: Season) -> PointsRule:
    by_place = season.place_points if season.points == Season.Points.PLACES else None
    return PointsRule(by_place, season.attendance_points, season.best)


def table_of(season: Season) -> SeasonTable:
    """It is added up once for each change to the club's history."""
    return _tables.get(season.id, _version(season), lambda: _added_up(season))


def totals_without(season: Season, event: UUID) -> dict[UUID, Total]:
    """Where each player would stand if one event had not been played."""

    def add_up() -> dict[UUID, Total]:
        earned = {
            row.player: {key: own.points for key, own in row.events.items() if key != event}
            for row in table_of(season).rows
        }
        rows = season_table({player: own for player, own in earned.items() if own}, season.best)
        return {row.player: Total(row.place, row.total) for row in rows}

    return _totals.get((season.id, event), _version(season), add_up)


def _version(season: Season) -> object:
    history = History.objects.filter(club=season.club_id)
    return history.values_list("revision", flat=True).first(), rule_of(season)


def named_rows(season: Season, table: SeasonTable) -> list[tuple[SeasonRow[UUID, UUID], Player]]:
    """With the names that the players have now. Those who share a place go by name."""
    everyone = season.club.players.values_list("id", "name", "suffix", "bot")
    names = {key: rest for key, *rest in everyone}
    rows = [
        (row, Player(id=row.player, name=own[0], suffix=own[1], bot=own[2]))
        for row in table.rows
        if (own := names.get(row.player))
    ]
    return sorted(alphabetical(rows, lambda row: row[1].label), key=lambda row: row[0].place)


def _added_up(season: Season) -> SeasonTable:
    rule, placings = rule_of(season), Placing.objects.filter(tournament__season=season)
    earned: defaultdict[UUID, dict[UUID, int]] = defaultdict(dict)
    dated = placings.values_list("moment", "tournament__name", "tournament", "day").distinct()
    events = [SeasonEvent(key, name, day) for _, name, key, day in sorted(dated)]
    order = {event.id: number for number, event in enumerate(events)}
    columns = placings.filter(disqualified=False, tournament__in=order)
    rows = columns.values_list("tournament", "player", "place", "wins")
    for event, player, place, wins in sorted(rows, key=lambda row: order[row[0]]):
        earned[player][event] = rule.points_for(place, wins)
    return SeasonTable(events, season_table(earned, rule.best))
