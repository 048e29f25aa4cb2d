"""Tables: who sits where, and their score pads."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.accounts.callers import require_known
from tournaments.api.base import TournamentEndpoint, ids, integers
from tournaments.models import Pairing, Play, Result, Seat
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.services.results import require_scorer

LISTED = [status for status in Pairing.Status.values if status != Pairing.Status.UNUSED]


class ResultSerializer(Shape):
    number = Integer()
    kind = serializers.ChoiceField(Result.Kind.values)
    confirmed = Boolean()
    reopens = Boolean(help_text="A void result after which the table is played again")
    sides = serializers.ListField(child=ids())
    scores = integers()
    places = integers()
    absent_entries = ids(source="absent")
    source = serializers.ChoiceField(Result.Source.values)  # type: ignore[assignment]
    reporting_side = Integer(allow_null=True)
    match = Id(source="match_id", allow_null=True)
    created_at = serializers.DateTimeField()


class PairingSerializer(Shape):
    id = Id()
    tournament = Id(source="tournament_id")
    stage = Integer()
    round = Integer()
    table = Integer(source="number")
    group = Integer()
    key = Text(allow_blank=True, help_text="Its place in a bracket, such as W2-1")
    play = serializers.ChoiceField(Play.values)
    status = serializers.ChoiceField(Pairing.Status.values)
    sides = serializers.ListField(child=ids(), source="side_ids")
    names = serializers.ListField(child=Text(allow_blank=True))
    match = Id(source="match_id", allow_null=True)
    scores = integers(allow_null=True)
    places = integers(allow_null=True)
    result = ResultSerializer(allow_null=True, help_text="The one that counts")
    reports = ResultSerializer(many=True, help_text="Waiting for confirmation")
    disputed = Boolean()


class PairingQuery(PageQuery):
    stage = serializers.IntegerField(required=False)
    round = serializers.IntegerField(required=False)
    status = serializers.ChoiceField(LISTED, required=False)
    entry = Id(required=False)


class PlaySerializer(Shape):
    play = serializers.ChoiceField(Play.values)
    abandon = Boolean(default=False, help_text="Give up what the table has begun")


class StandInSerializer(Shape):
    absentee = Id(help_text="An entry at the table")
    stand_in = Id(help_text="An entry on a bye")


class PadSerializer(Shape):
    version = Integer()
    hands = serializers.ListField(child=integers())
    totals = integers()
    target = Integer(allow_null=True)
    complete = Boolean()


class UndoSerializer(Shape):
    version = Integer(help_text="The pad's version as the caller saw it")


class HandSerializer(UndoSerializer):
    points = integers(help_text="By side")


class ShownPairing(TournamentEndpoint):
    def shown(self, pairing_id: UUID) -> Response:
        table = selectors.table(selectors.get_pairing(self.caller, pairing_id))
        return Response(PairingSerializer(table).data)

    def scored(self, pairing_id: UUID) -> Pairing:
        """A pairing that the caller organises or plays at."""
        pairing = selectors.get_pairing(self.caller, pairing_id)
        require_scorer(self.caller, pairing)
        return pairing


class Pairings(TournamentEndpoint):
    @extend_schema(parameters=[PairingQuery], responses=page_of(PairingSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The published pairings, in the order of play."""
        found = selectors.published_pairings(self.readable(tournament_id))
        query = self.query(PairingQuery)
        columns = {"stage": "stage__number", "round": "round__number", "status": "status"}
        found = found.filter(**{columns[name]: query[name] for name in columns if name in query})
        if "entry" in query:
            found = found.filter(id__in=Seat.objects.filter(entry=query["entry"]).values("pairing"))
        return self.window(lambda rows: selectors.tables(found[rows]), PairingSerializer)


class OwnPairings(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(PairingSerializer))
    def get(self, request: Request) -> Response:
        """Where the caller is in each running tournament: the open table, or else the latest."""
        require_known(self.caller)
        return self.listing(selectors.current_tables(self.caller), PairingSerializer)


class OnePairing(ShownPairing):
    @extend_schema(responses=PairingSerializer)
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """A pairing."""
        return self.shown(pairing_id)


class SwitchPlay(ShownPairing):
    @extend_schema(request=PlaySerializer, responses=PairingSerializer)
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """Move the table online, or to real tiles."""
        pairing = self.organised_pairing(pairing_id)
        self.once(lambda: services.set_play(self.caller, pairing, **self.body(PlaySerializer)))
        return self.shown(pairing_id)


class StandIn(ShownPairing):
    @extend_schema(request=StandInSerializer, responses=PairingSerializer)
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """An entry on a bye takes an absentee's seat, and the absentee forfeits the round."""
        pairing = self.organised_pairing(pairing_id)
        self.once(lambda: services.take_seat(self.caller, pairing, **self.body(StandInSerializer)))
        return self.shown(pairing_id)


class Hands(ShownPairing):
    @extend_schema(responses=PadSerializer)
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """The score pad of a table with real tiles."""
        pad = selectors.score_pad(selectors.get_pairing(self.caller, pairing_id))
        return Response(PadSerializer(pad).data)

    @extend_schema(request=HandSerializer, responses={201: PadSerializer})
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """Score a hand. The totals count once they are sent as the result."""
        pairing, body = self.scored(pairing_id), self.body(HandSerializer)
        self.once(lambda: services.add_hand(self.caller, pairing, **body).version)
        return Response(PadSerializer(selectors.score_pad(pairing)).data, 201)


class UndoHand(ShownPairing):
    @extend_schema(request=UndoSerializer, responses=PadSerializer)
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """Take back the last hand."""
        pairing, body = self.scored(pairing_id), self.body(UndoSerializer)
        self.once(lambda: services.undo_hand(self.caller, pairing, **body).version)
        return Response(PadSerializer(selectors.score_pad(pairing)).data)
