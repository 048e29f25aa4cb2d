"""Setting up, starting and closing a tournament."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.wording import words
from tournaments import selectors, services
from tournaments.api.base import (
    Sentence,
    TournamentEndpoint,
    TournamentOperation,
)
from tournaments.api.league_fields import boards_setting
from tournaments.api.setting_fields import Fields, reply_fields, request_fields
from tournaments.clubs.models import Club
from tournaments.clubs.names import MAX_NAME, MAX_SLUG
from tournaments.clubs.selectors import organised_club
from tournaments.formats import FORMATS, stage_options
from tournaments.models import SETTINGS, Stage, Tournament
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, StrictShape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of
from tournaments.standings import METRICS


class StageSerializer(StrictShape):
    def get_fields(self) -> Fields:
        metric = serializers.ChoiceField(list(METRICS))
        return {
            "format": serializers.ChoiceField(list(FORMATS)),
            **request_fields(stage_options()),
            "metrics": serializers.ListField(child=metric, required=False, allow_null=True),
        }

    def to_representation(self, stage: Stage) -> Any:
        return super().to_representation(stage.spec)


class TournamentChangeSerializer(Shape):
    name = Text(max_length=MAX_NAME, required=False)
    rules = serializers.JSONField(required=False)
    boards = boards_setting(required=False)
    stages = StageSerializer(many=True, required=False)
    season = Id(required=False, allow_null=True, help_text="One of the club's seasons")

    def get_fields(self) -> Fields:
        return super().get_fields() | request_fields(SETTINGS)


class NewTournamentSerializer(TournamentChangeSerializer):
    club = Text(help_text="The club's slug")
    name = Text(max_length=MAX_NAME)
    slug = Text(max_length=MAX_SLUG, required=False, allow_null=True)
    rules = serializers.JSONField(help_text='A preset and overrides: {"preset": "draw"}')
    stages = StageSerializer(many=True)


class TournamentSummarySerializer(Shape):
    id = Id()
    club = Text(source="club.slug")
    slug = Text()
    name = Text()
    status = serializers.ChoiceField(Tournament.Status.values)
    revision = Integer(help_text="Rises with every change that the public can see")
    starts_at = serializers.DateTimeField(allow_null=True, help_text="As it was announced")
    venue = Text(allow_blank=True)
    season = Id(source="season_id", allow_null=True)
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class TournamentSerializer(TournamentSummarySerializer):
    rules = serializers.JSONField()
    stages = StageSerializer(many=True)
    boards = boards_setting()
    entry_size = Integer(help_text="How many players make an entry; 0 in a league")
    closed = Boolean(help_text="Ended early by an organiser")
    winners = serializers.SerializerMethodField(help_text="Entries. Empty until it has one.")
    warnings = serializers.SerializerMethodField()

    def get_fields(self) -> Fields:
        return super().get_fields() | reply_fields(SETTINGS)

    def get_winners(self, tournament: Tournament) -> list[UUID]:
        return [entry.id for entry in selectors.winners(tournament)]

    def get_warnings(self, tournament: Tournament) -> list[str]:
        return [words(each) for each in selectors.setup_warnings(tournament)]


class TournamentQuery(PageQuery):
    club = Text(required=False)
    status = serializers.ChoiceField(Tournament.Status.values, required=False)


class CopySerializer(Shape):
    name = Text(max_length=MAX_NAME)
    with_entries = Boolean(default=False)
    promote = Integer(default=0, help_text="In a league: how many go up, and down, a division")


class ClosingSerializer(Shape):
    void_open = Boolean(default=False)


class NextStepSerializer(Shape):
    code = Text()
    text = Sentence(source="phrase")


class Tournaments(TournamentEndpoint, Operation[Club]):
    takes, gives, status = NewTournamentSerializer, TournamentSerializer, 201

    @extend_schema(parameters=[TournamentQuery], responses=page_of(TournamentSummarySerializer))
    def get(self, request: Request) -> Response:
        """The tournaments that the caller may read, newest first."""
        query = self.query(TournamentQuery)
        found = selectors.readable_tournaments(self.caller)
        if "club" in query:
            found = found.filter(club__slug=query["club"])
        if "status" in query:
            found = found.filter(status=query["status"])
        return self.listing(found, TournamentSummarySerializer)

    def find(self) -> Club:
        return organised_club(self.caller, self.body(NewTournamentSerializer)["club"])

    def perform(self, club: Club, body: Body) -> str:
        """Set up a tournament."""
        del body["club"]
        return str(services.create_tournament(self.caller, club, **body).id)

    def answer(self, club: Club, made: str) -> Tournament:
        return self.readable(UUID(made))


class OneTournament(TournamentEndpoint):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """A tournament, with warnings about its set-up for the entries that it has now."""
        return Response(TournamentSerializer(self.readable(tournament_id)).data)

    @extend_schema(request=TournamentChangeSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, tournament_id: UUID) -> Response:
        """Change settings, or replace the list of stages."""
        tournament = self.organised(tournament_id)
        services.change_tournament(self.caller, tournament, **self.body(TournamentChangeSerializer))
        return self.get(request, tournament_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Delete a tournament that has no published round."""
        services.delete_tournament(self.caller, self.organised(tournament_id))
        return Response(status=204)


class CopyTournament(TournamentOperation):
    takes, gives, status = CopySerializer, TournamentSerializer, 201

    def perform(self, tournament: Tournament, body: Body) -> str:
        """Set up a new tournament like this one."""
        return str(services.copy_tournament(self.caller, tournament, **body).id)

    def answer(self, tournament: Tournament, made: str) -> Tournament:
        return self.readable(UUID(made))


class ChangesTournament(TournamentOperation):
    gives = TournamentSerializer

    def answer(self, tournament: Tournament, made: None) -> Tournament:
        return self.readable(tournament.id)


class Start(ChangesTournament):
    status = 202

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Start. A worker draws the first round."""
        services.start_tournament(self.caller, tournament)


class Close(ChangesTournament):
    takes = ClosingSerializer

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Finish now, with the standings as they are."""
        services.close_tournament(self.caller, tournament, **body)


class Reopen(ChangesTournament):
    def perform(self, tournament: Tournament, body: Body) -> None:
        """Carry on with a tournament that was closed early."""
        services.reopen_tournament(self.caller, tournament)


class NextStep(TournamentEndpoint):
    @extend_schema(responses=NextStepSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """What the organiser should do next."""
        step = selectors.next_step(self.caller, self.readable(tournament_id))
        return Response(NextStepSerializer(step).data)
