"""The draft, and published rounds with their clocks."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.api.base import (
    Sentence,
    TournamentEndpoint,
    TournamentOperation,
    ids,
)
from tournaments.api.pairings import PairingSerializer
from tournaments.formats.options import MAX_ROUND_MINUTES
from tournaments.models import Round, Tournament
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of


class RoundSerializer(Shape):
    id = Id()
    stage = Integer(source="stage.number")
    number = Integer()
    seed = Text(help_text="What the draw's lots were made from")
    edited = Boolean()
    outdated = Boolean(help_text="Results changed after the draft was edited")
    published_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Of its last table")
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
    notes = DrawNoteSerializer(many=True, help_text="With all_at_once, those of every round")
    also_open = PairingSerializer(
        many=True, help_text="A knockout's later matches that open at once"
    )
    can_swap = Boolean()
    left_out = serializers.SerializerMethodField(
        help_text="Level at the cut, and can be swapped in"
    )

    def get_left_out(self, draft: selectors.Draft) -> list[UUID]:
        return [entry.id for entry in draft.left_out]


class DraftVersionSerializer(Shape):
    version = Integer(help_text="The draft's version as the caller saw it")


class SwapSerializer(DraftVersionSerializer):
    entries = ids(min_length=2, max_length=2)


class ClockSerializer(Shape):
    minutes = Integer(min_value=1, max_value=MAX_ROUND_MINUTES, allow_null=True)


def _draft(caller: Caller, tournament: Tournament) -> selectors.Draft:
    draft = selectors.draft(caller, tournament)
    if draft is None:
        raise NotFound("no_draft", say("There is no draft now."))
    return draft


class OneDraft(TournamentEndpoint):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The next round before it is published; of a knockout, its first. For organisers."""
        return Response(DraftSerializer(_draft(self.caller, self.readable(tournament_id))).data)


class Swap(TournamentOperation):
    takes, gives = SwapSerializer, DraftSerializer

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Two entries change places in the draft."""
        services.swap_in_draft(self.caller, tournament, body["version"], *body["entries"])

    def answer(self, tournament: Tournament, made: None) -> selectors.Draft:
        return _draft(self.caller, tournament)


class Redraw(TournamentOperation):
    takes, status = DraftVersionSerializer, 202

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Drop the draft. A worker draws another."""
        services.redraw(self.caller, tournament, **body)


class Publish(TournamentOperation):
    takes, gives, status = DraftVersionSerializer, RoundSerializer, 201

    def perform(self, tournament: Tournament, body: Body) -> str:
        """Publish the draft, and open its tables."""
        return str(services.publish_draft(self.caller, tournament, **body).id)

    def answer(self, tournament: Tournament, made: str) -> Round:
        return tournament.rounds.get(id=made)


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


class RoundOperation(TournamentOperation):
    """Finds the tournament alone, since a repeat may come when the round has been withdrawn."""

    def round(self, tournament: Tournament) -> Round:
        return selectors.get_round(tournament, self.kwargs["stage"], self.kwargs["number"])

    def answer(self, tournament: Tournament, made: None) -> Round:
        return self.round(tournament)


class Clock(RoundOperation):
    takes, gives = ClockSerializer, RoundSerializer

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Have time called so many minutes from now, or with null stop the clock."""
        services.set_clock(self.caller, self.round(tournament), **body)


class CallRoundTime(RoundOperation):
    gives = RoundSerializer

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Every table finishes the hand in play."""
        services.call_time(self.caller, self.round(tournament))


class WithdrawRound(RoundOperation):
    status = 202

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Take back an unstarted round, or a whole unstarted knockout. It returns as a draft."""
        services.withdraw_round(self.caller, self.round(tournament))
