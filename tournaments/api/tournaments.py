"""Setting up, starting and closing a tournament."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.services import MAX_MOVE_SECONDS
from tournaments import selectors, services
from tournaments.api.base import Sentence, TournamentEndpoint
from tournaments.clubs.names import MAX_NAME, MAX_SLUG
from tournaments.clubs.selectors import get_club, require_organiser
from tournaments.models import Partnering, Play, Tournament
from tournaments.pairing import MAX_ENTRIES, Format
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.services.rounds import MAX_ROUND_MINUTES
from tournaments.services.setup import MAX_GRACE_MINUTES
from tournaments.services.stages import MAX_ROUNDS
from tournaments.standings import MAX_SCORE, METRICS


class StageSerializer(Shape):
    format = serializers.ChoiceField([format.value for format in Format])
    rounds = Integer(min_value=1, max_value=MAX_ROUNDS, required=False, allow_null=True)
    advance = Integer(min_value=1, max_value=MAX_ENTRIES, required=False, allow_null=True)
    groups = Integer(required=False)
    cycles = Integer(required=False)
    third_place = Boolean(required=False)
    reset = Boolean(required=False)
    metrics = serializers.ListField(
        child=serializers.ChoiceField(list(METRICS)), required=False, allow_null=True
    )

    def to_internal_value(self, data: Any) -> Any:
        # Unknown keys go on to the service, which refuses them: a typo must not change the format.
        known = super().to_internal_value(data)
        return data | known


class TournamentChangeSerializer(Shape):
    name = Text(max_length=MAX_NAME, required=False)
    rules = serializers.JSONField(required=False)
    stages = StageSerializer(many=True, required=False)
    play = serializers.ChoiceField(Play.values, required=False)
    partnering = serializers.ChoiceField(Partnering.values, required=False)
    table_size = Integer(required=False, help_text="The most sides at a table")
    auto_pair = Boolean(required=False)
    check_in = Boolean(required=False)
    move_seconds = Integer(min_value=1, max_value=MAX_MOVE_SECONDS, required=False, allow_null=True)
    grace_minutes = Integer(min_value=0, max_value=MAX_GRACE_MINUTES, required=False)
    round_minutes = Integer(
        min_value=1, max_value=MAX_ROUND_MINUTES, required=False, allow_null=True
    )
    bye_points = Integer(min_value=0, max_value=MAX_SCORE, required=False, allow_null=True)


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
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class TournamentSerializer(TournamentSummarySerializer):
    rules = serializers.JSONField()
    stages = StageSerializer(many=True)
    play = serializers.ChoiceField(Play.values)
    partnering = serializers.ChoiceField(Partnering.values)
    table_size = Integer()
    entry_size = Integer(help_text="How many players make an entry")
    auto_pair = Boolean()
    check_in = Boolean()
    move_seconds = Integer(allow_null=True)
    grace_minutes = Integer()
    round_minutes = Integer(allow_null=True)
    bye_points = Integer(allow_null=True)
    closed = Boolean(help_text="Ended early by an organiser")
    warnings = serializers.SerializerMethodField()

    def get_warnings(self, tournament: Tournament) -> list[str]:
        return [Sentence().to_representation(each) for each in selectors.setup_warnings(tournament)]


class TournamentQuery(PageQuery):
    club = Text(required=False)
    status = serializers.ChoiceField(Tournament.Status.values, required=False)


class CopySerializer(Shape):
    name = Text(max_length=MAX_NAME)
    with_entries = Boolean(default=False)


class ClosingSerializer(Shape):
    void_open = Boolean(default=False)


class NextStepSerializer(Shape):
    code = Text()
    text = Sentence(source="phrase")


class LogLineSerializer(Shape):
    number = Integer()
    at = serializers.DateTimeField()
    actor = Text(allow_null=True)
    action = Text()
    stage = Integer(allow_null=True)
    text = Sentence(source="phrase")
    reason = Text(allow_blank=True)
    reason_id = Id(allow_null=True)


class ShownTournament(TournamentEndpoint):
    def shown(self, tournament_id: UUID, status: int = 200) -> Response:
        return Response(TournamentSerializer(self.readable(tournament_id)).data, status)


class Tournaments(ShownTournament):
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

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Set up a tournament."""
        body = self.body(NewTournamentSerializer)
        club = get_club(self.caller, body.pop("club"))
        require_organiser(self.caller, club.id)
        made = self.once(lambda: str(services.create_tournament(self.caller, club, **body).id))
        return self.shown(UUID(made), 201)


class OneTournament(ShownTournament):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """A tournament, with warnings about its set-up for the entries that it has now."""
        return self.shown(tournament_id)

    @extend_schema(request=TournamentChangeSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, tournament_id: UUID) -> Response:
        """Change settings, or replace the list of stages."""
        tournament = self.organised(tournament_id)
        services.change_tournament(self.caller, tournament, **self.body(TournamentChangeSerializer))
        return self.shown(tournament_id)


class Copy(ShownTournament):
    @extend_schema(request=CopySerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Set up a new tournament like this one."""
        source, body = self.organised(tournament_id), self.body(CopySerializer)
        made = self.once(lambda: str(services.copy_tournament(self.caller, source, **body).id))
        return self.shown(UUID(made), 201)


class Start(ShownTournament):
    @extend_schema(request=None, responses={202: TournamentSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Start. A worker draws the first round."""
        tournament = self.organised(tournament_id)

        def start() -> str:
            services.start_tournament(self.caller, tournament)
            return str(tournament_id)

        self.once(start)
        return self.shown(tournament_id, 202)


class Close(ShownTournament):
    @extend_schema(request=ClosingSerializer, responses=TournamentSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Finish now, with the standings as they are."""
        tournament = self.organised(tournament_id)
        self.once(
            lambda: services.close_tournament(
                self.caller, tournament, **self.body(ClosingSerializer)
            )
        )
        return self.shown(tournament_id)


class Reopen(ShownTournament):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Carry on with a tournament that was closed early."""
        tournament = self.organised(tournament_id)
        self.once(lambda: services.reopen_tournament(self.caller, tournament))
        return self.shown(tournament_id)


class NextStep(TournamentEndpoint):
    @extend_schema(responses=NextStepSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """What the organiser should do next."""
        step = selectors.next_step(self.caller, self.readable(tournament_id))
        return Response(NextStepSerializer(step).data)


class Log(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(LogLineSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """Who did what, newest first. For organisers."""
        entries = selectors.log_entries(self.caller, self.readable(tournament_id))
        return self.window(lambda rows: selectors.log_lines(entries[rows]), LogLineSerializer)


class Reason(TournamentEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID, reason_id: UUID) -> Response:
        """Erase the words of a reason."""
        services.erase_reason(self.caller, self.organised(tournament_id), reason_id)
        return Response(status=204)
