"""The draft, and published rounds with their clocks."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments import selectors, services
from tournaments.api.base import Sentence, TournamentEndpoint, ids
from tournaments.api.pairings import PairingSerializer
from tournaments.models import Round, Tournament
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.services.rounds import MAX_ROUND_MINUTES


class RoundSerializer(Shape):
    id = Id()
    stage = Integer(source="stage.number")
    number = Integer()
    seed = Text(help_text="What the draw's lots were made from")
    edited = Boolean()
    outdated = Boolean(help_text="Results changed after the draft was edited")
    published_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True)
    time_called = Boolean()


class DrawNoteSerializer(Shape):
    code = Text()
    table = Integer(allow_null=True)
    text = Sentence(source="phrase")


class SheetSerializer(Shape):
    round = RoundSerializer()
    tables = PairingSerializer(many=True)
    byes = PairingSerializer(many=True)
    notes = DrawNoteSerializer(many=True)


class DraftSerializer(Shape):
    version = Integer()
    round = RoundSerializer(source="sheet.round")
    tables = PairingSerializer(source="sheet.tables", many=True)
    byes = PairingSerializer(source="sheet.byes", many=True)
    notes = DrawNoteSerializer(source="sheet.notes", many=True)


class DraftVersionSerializer(Shape):
    version = Integer(help_text="The draft's version as the caller saw it")


class SwapSerializer(DraftVersionSerializer):
    entries = ids(min_length=2, max_length=2)


class ClockSerializer(Shape):
    minutes = Integer(min_value=1, max_value=MAX_ROUND_MINUTES, allow_null=True)


class ShownDraft(TournamentEndpoint):
    def shown(self, tournament: Tournament) -> Response:
        draft = selectors.draft(self.caller, tournament)
        if draft is None:
            raise NotFound("no_draft", say("There is no draft now."))
        return Response(DraftSerializer(draft).data)


class Draft(ShownDraft):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The next round before it is published; of a knockout, its first. For organisers."""
        return self.shown(self.readable(tournament_id))


class Swap(ShownDraft):
    @extend_schema(request=SwapSerializer, responses=DraftSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Two entries change places in the draft."""
        tournament, body = self.organised(tournament_id), self.body(SwapSerializer)
        swap = body["version"], *body["entries"]
        self.once(lambda: services.swap_in_draft(self.caller, tournament, *swap))
        return self.shown(tournament)


class Redraw(TournamentEndpoint):
    @extend_schema(request=DraftVersionSerializer, responses={202: None})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Drop the draft. A worker draws another."""
        tournament = self.organised(tournament_id)
        self.once(
            lambda: services.redraw(self.caller, tournament, **self.body(DraftVersionSerializer))
        )
        return Response(status=202)


class Publish(TournamentEndpoint):
    @extend_schema(request=DraftVersionSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Publish the draft, and open its tables."""
        tournament, body = self.organised(tournament_id), self.body(DraftVersionSerializer)
        made = self.once(lambda: str(services.publish_draft(self.caller, tournament, **body).id))
        return Response(RoundSerializer(tournament.rounds.get(id=made)).data, 201)


class Rounds(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(RoundSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The published rounds, in the order of play."""
        rounds = selectors.published_rounds(self.readable(tournament_id))
        return self.listing(rounds, RoundSerializer)


class OneRound(TournamentEndpoint):
    @extend_schema(responses=SheetSerializer)
    def get(self, request: Request, tournament_id: UUID, stage: int, number: int) -> Response:
        """A round with its tables, its byes and the notes on its draw."""
        round = selectors.get_round(self.readable(tournament_id), stage, number)
        return Response(SheetSerializer(selectors.round_sheet(round)).data)


class RoundAction(TournamentEndpoint):
    def round(self, tournament_id: UUID, stage: int, number: int) -> Round:
        return selectors.get_round(self.organised(tournament_id), stage, number)

    def shown(self, round: Round) -> Response:
        round.refresh_from_db()
        return Response(RoundSerializer(round).data)


class Clock(RoundAction):
    @extend_schema(request=ClockSerializer, responses=RoundSerializer)
    def post(self, request: Request, tournament_id: UUID, stage: int, number: int) -> Response:
        """Have time called so many minutes from now, or with null stop the clock."""
        round = self.round(tournament_id, stage, number)
        self.once(lambda: services.set_clock(self.caller, round, **self.body(ClockSerializer)))
        return self.shown(round)


class CallTime(RoundAction):
    @extend_schema(request=None, responses=RoundSerializer)
    def post(self, request: Request, tournament_id: UUID, stage: int, number: int) -> Response:
        """Every table finishes the hand in play."""
        round = self.round(tournament_id, stage, number)
        self.once(lambda: services.call_time(self.caller, round))
        return self.shown(round)


class WithdrawRound(RoundAction):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, tournament_id: UUID, stage: int, number: int) -> Response:
        """Take back an unstarted round, or a whole unstarted knockout. It returns as a draft."""
        at = self.organised(tournament_id), stage, number
        self.once(lambda: services.withdraw_round(self.caller, selectors.get_round(*at)))
        return Response(status=202)
