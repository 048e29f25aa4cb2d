"""The routes for seasons, ratings and a player's past."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.selectors import get_club, organised_club, require_organiser
from tournaments.rest.endpoint import Endpoint, PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Number, Shape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of
from tournaments.seasons.models import Season
from tournaments.seasons.points import SeasonRow
from tournaments.seasons.selectors import players
from tournaments.seasons.selectors.ratings import ratings
from tournaments.seasons.selectors.seasons import get_season, named_rows, seasons_of, table_of
from tournaments.seasons.services import seasons
from tournaments.seasons.services.history import catch_up_for_reader


class Tenths(Number):
    def to_representation(self, value: Any) -> Any:
        return round(float(value), 1)


class SeasonChangeSerializer(Shape):
    name = Text(max_length=MAX_NAME, required=False)
    points = serializers.ChoiceField(Season.Points.values, required=False)
    place_points = serializers.ListField(
        child=Integer(),
        max_length=seasons.MAX_PLACES,
        required=False,
        allow_null=True,
        help_text="For first place, second place and so on",
    )
    attendance_points = Integer(required=False, help_text="Added to each event")
    best = Integer(required=False, allow_null=True, help_text="How many events count; null for all")


class NewSeasonSerializer(SeasonChangeSerializer):
    name = Text(max_length=MAX_NAME)
    points = serializers.ChoiceField(Season.Points.values)


class SeasonSerializer(Shape):
    id = Id()
    club = Text(source="club.slug")
    name = Text()
    points = serializers.ChoiceField(Season.Points.values)
    place_points = serializers.ListField(child=Integer())
    attendance_points = Integer()
    best = Integer(allow_null=True)


class EventPointsSerializer(Shape):
    tournament = Id()
    points = Integer()
    counted = Boolean(help_text="False if it is not among the player's best")


class SeasonRowSerializer(Shape):
    place = Integer()
    player = Id(source="player.id")
    name = Text(source="player.name")
    display_name = Text(source="player.label")
    total = Integer()
    events = serializers.SerializerMethodField(help_text="Earliest first")

    @extend_schema_field(EventPointsSerializer(many=True))
    def get_events(self, row: Body) -> list[Body]:
        """There are thousands, and a serializer would spend far longer on each."""
        return [
            {"tournament": key, "points": points, "counted": counted}
            for key, (points, counted) in row["events"].items()
        ]


class RatingSerializer(Shape):
    player = Id(source="player.id")
    name = Text(source="player.name")
    display_name = Text(source="player.label")
    rating = Tenths()
    uncertainty = Tenths(help_text="A standard deviation, as of the last match")
    matches = Integer()
    provisional = Boolean()


class PlacingSerializer(Shape):
    tournament = Id(source="tournament_id")
    name = Text(source="tournament.name")
    date = serializers.DateField(source="day")
    place = Integer()
    wins = Integer()


class WonAndLostSerializer(Shape):
    played = Integer()
    won = Integer()
    lost = Integer()


class VersusSerializer(Shape):
    against = WonAndLostSerializer()
    together = WonAndLostSerializer()


class Seasons(Operation[Club]):
    takes, gives, status = NewSeasonSerializer, SeasonSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(SeasonSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """A club's seasons, the current one first."""
        return self.listing(seasons_of(get_club(self.caller, slug)), SeasonSerializer)

    def find(self) -> Club:
        return organised_club(self.caller, self.kwargs["slug"])

    def perform(self, club: Club, body: Body) -> str:
        """Add a season. A tournament joins it by its `season`."""
        return str(seasons.add_season(self.caller, club, **body).id)

    def answer(self, club: Club, made: str) -> Season:
        return get_season(self.caller, UUID(made))


class OneSeason(Endpoint):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, season_id: UUID) -> Response:
        """A season."""
        return Response(SeasonSerializer(get_season(self.caller, season_id)).data)

    @extend_schema(request=SeasonChangeSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season_id: UUID) -> Response:
        """Rename a season, or change how it gives points."""
        season = get_season(self.caller, season_id)
        require_organiser(self.caller, season.club_id)
        season = seasons.change_season(self.caller, season, **self.body(SeasonChangeSerializer))
        return Response(SeasonSerializer(season).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season_id: UUID) -> Response:
        """Delete a season that has no tournaments."""
        seasons.delete_season(self.caller, get_season(self.caller, season_id))
        return Response(status=204)


class SeasonStandings(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(SeasonRowSerializer))
    def get(self, request: Request, season_id: UUID) -> Response:
        """A season's table, from its finished events."""
        season = get_season(self.caller, season_id)
        catch_up_for_reader(season.club)
        rows = named_rows(season, table_of(season))
        return self.window(lambda part: [_row(*each) for each in rows[part]], SeasonRowSerializer)


def _row(row: SeasonRow[UUID, UUID], player: Player) -> Body:
    return {"place": row.place, "player": player, "total": row.total, "events": row.events}


class Ratings(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(RatingSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """Everyone who has a rated match, best first."""
        club = get_club(self.caller, slug)
        catch_up_for_reader(club)
        return self.listing(ratings(club), RatingSerializer)


class PlayerHistory(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(PlacingSerializer))
    def get(self, request: Request, player_id: UUID) -> Response:
        """The finished events that a player played in, newest first."""
        player = players.readable_player(self.caller, player_id)
        catch_up_for_reader(player.club)
        return self.listing(players.placings_of(player), PlacingSerializer)


class Versus(Endpoint):
    @extend_schema(responses=VersusSerializer)
    def get(self, request: Request, player_id: UUID, other_id: UUID) -> Response:
        """Two players' rated matches against and with each other, as the first sees them."""
        player, other = (players.readable_player(self.caller, key) for key in (player_id, other_id))
        catch_up_for_reader(player.club)
        return Response(VersusSerializer(players.versus(player, other)).data)


urlpatterns = [
    path("clubs/<slug:slug>/seasons/", Seasons.as_view()),
    path("clubs/<slug:slug>/ratings/", Ratings.as_view()),
    path("seasons/<uuid:season_id>/", OneSeason.as_view()),
    path("seasons/<uuid:season_id>/standings/", SeasonStandings.as_view()),
    path("players/<uuid:player_id>/history/", PlayerHistory.as_view()),
    path("players/<uuid:player_id>/versus/<uuid:other_id>/", Versus.as_view()),
]
