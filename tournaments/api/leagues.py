"""What only a league has: moving a fixture, the calendar and the averages."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import ScorerOperation, TournamentEndpoint
from tournaments.api.pairings import ChangesPairing
from tournaments.models import Pairing
from tournaments.models.settings import MAX_VENUE
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import DateAndTime, Id, Integer, Shape, Text
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of
from tournaments.selectors.entries import no_such_entry
from tournaments.selectors.leagues.averages import averages
from tournaments.selectors.leagues.fixtures import season
from tournaments.selectors.leagues.teams import require_league, teams_of
from tournaments.services.leagues.moving import move_fixture


class ScheduleSerializer(Shape):
    starts_at = DateAndTime(required=False, allow_null=True, help_text="Null postpones it")
    venue = Text(
        max_length=MAX_VENUE, required=False, allow_blank=True, help_text="Blank: the home team's"
    )


class CalendarQuery(Shape):
    entry = Id(required=False, help_text="One team's fixtures")


class AveragesQuery(PageQuery):
    players = serializers.ChoiceField([1, 2], required=False, help_text="Only singles, or pairs")


class AverageSerializer(Shape):
    place = Integer()
    player = Id(source="player.id")
    name = Text(source="player.plain_name")
    display_name = Text(source="player.name", help_text="The name to show")
    entry = Id(help_text="The team last played for")
    played = Integer()
    won = Integer()
    lost = Integer()


class Schedule(ChangesPairing, ScorerOperation):
    takes = ScheduleSerializer

    def perform(self, pairing: Pairing, body: Body) -> None:
        """Move or postpone a fixture. A captain's request counts when the other sends the same."""
        move_fixture(self.caller, pairing, **body)


class Calendar(TournamentEndpoint):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A calendar program accepts only `text/calendar`, while a refusal is still JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(parameters=[CalendarQuery], responses={(200, "text/calendar"): OpenApiTypes.STR})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        """A league's fixtures as iCalendar. A public club's can be subscribed to."""
        from tournaments.presenters.leagues import calendar  # icalendar is slow to load

        tournament, entry = self.readable(tournament_id), self.query(CalendarQuery).get("entry")
        require_league(tournament)
        team = teams_of(tournament).get(entry) if entry else None
        if entry and team is None:
            raise no_such_entry()
        text = calendar.calendar_of(tournament, season(tournament, entry), team)
        name = content_disposition_header(False, f"{tournament.slug}.ics") or ""
        return HttpResponse(text, calendar.CONTENT_TYPE, headers={"Content-Disposition": name})


class Averages(TournamentEndpoint):
    @extend_schema(parameters=[AveragesQuery], responses=page_of(AverageSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """All who have played a board in a league, by boards won and then by fewer played."""
        tournament, query = self.readable(tournament_id), self.query(AveragesQuery)
        return self.listing(averages(tournament, query.get("players")), AverageSerializer)
