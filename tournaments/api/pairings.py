"""Tables: who sits where, and their score pads."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.accounts.callers import require_known
from tournaments.api.base import (
    PairingOperation,
    ScorerOperation,
    TournamentEndpoint,
    ids,
    integers,
)
from tournaments.api.league_fields import BoardSerializer, MoveRequestSerializer
from tournaments.models import Pairing, Play, Result
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of
from tournaments.selectors import Pad, Table
from tournaments.selectors.leagues.fixtures import overdue

LISTED = [status for status in Pairing.Status.values if status != Pairing.Status.UNUSED]


class ResultSerializer(Shape):
    number = Integer()
    kind = serializers.ChoiceField(Result.Kind.values)
    confirmed = Boolean()
    reopens = Boolean(
        help_text="Void, to be played again; if unconfirmed, it withdraws the reports"
    )
    sides = serializers.ListField(child=ids())
    scores = integers()
    matches = serializers.ListField(child=integers(), help_text="Empty unless it is a series")
    boards = BoardSerializer(source="card", many=True, help_text="Empty unless it has a card")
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
    table = Integer(source="number", help_text="Without `has_table`, its position in the round")
    has_table = Boolean(help_text="False for a bye, and for a match that is not open yet")
    group = Integer()
    key = Text(allow_blank=True, help_text="Its place in a bracket, such as W2-1")
    play = serializers.ChoiceField(Play.values)
    status = serializers.ChoiceField(Pairing.Status.values)
    sides = serializers.ListField(child=ids(), source="side_ids")
    players = serializers.ListField(
        child=ids(), source="player_ids", help_text="By side: who sits there, or sat for the result"
    )
    names = serializers.ListField(child=Text(allow_blank=True), source="plain_names")
    display_names = serializers.ListField(
        child=Text(allow_blank=True), source="names", help_text="The names to show"
    )
    match = Id(source="match_id", allow_null=True, help_text="Of a series, the latest")
    ready_sides = integers(help_text="Those that have asked for the deal, with all_at_once")
    best_of = Integer()
    scores = integers(allow_null=True, help_text="Of a series, the matches won")
    matches = serializers.ListField(
        child=integers(), allow_null=True, help_text="Of a series, each match's scores"
    )
    places = integers(allow_null=True)
    result = ResultSerializer(allow_null=True, help_text="The one that counts")
    reports = ResultSerializer(many=True, help_text="Waiting for confirmation")
    disputed = Boolean()
    annulled = Boolean(source="is_annulled", help_text="It counts as a sit-out, whatever it shows")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When time is called here")
    time_called = Boolean()
    starts_at = serializers.DateTimeField(allow_null=True, help_text="A fixture's")
    venue = Text(allow_blank=True, help_text="A fixture's")
    boards = BoardSerializer(source="card", many=True, allow_null=True, help_text="Its card")
    overdue = Boolean(source="is_overdue", help_text="Still open, a day after starts_at")
    move_requests = MoveRequestSerializer(many=True, help_text="Waiting for the other captain")


class PairingQuery(PageQuery):
    stage = serializers.IntegerField(required=False)
    round = serializers.IntegerField(required=False)
    status = serializers.ChoiceField(LISTED, required=False)
    entry = Id(required=False)
    overdue = serializers.BooleanField(required=False, help_text="Only fixtures with a late card")


class PlaySerializer(Shape):
    play = serializers.ChoiceField(Play.values)
    abandon = Boolean(default=False, help_text="Give up what the table has begun")


class StandInSerializer(Shape):
    absentee = Id(help_text="An entry at the table")
    stand_in = Id(help_text="An entry on a bye")


class PadSerializer(Shape):
    version = Integer()
    hands = serializers.ListField(child=integers(), help_text="A wipe is negative")
    totals = integers()
    target = Integer(allow_null=True)
    complete = Boolean()
    hand_worth = Integer(allow_null=True, help_text="What the next hand scores, if that is fixed")
    matches = serializers.ListField(
        child=integers(), help_text="Of a series: the totals of each match that has begun"
    )


class ReadySerializer(Shape):
    ready = Boolean(default=True, help_text="False takes it back")
    side = Integer(required=False, help_text="For an organiser: the side that is ready")


class UndoSerializer(Shape):
    version = Integer(help_text="The pad's version as the caller saw it")


class HandSerializer(UndoSerializer):
    points = integers(help_text="By side")


class Pairings(TournamentEndpoint):
    @extend_schema(parameters=[PairingQuery], responses=page_of(PairingSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The published pairings, in the order of play."""
        found = selectors.published_pairings(self.readable(tournament_id))
        query = self.query(PairingQuery)
        columns = {"stage": "stage__number", "round": "round__number", "status": "status"}
        found = found.filter(**{columns[name]: query[name] for name in columns if name in query})
        if query.get("overdue"):
            found = found.filter(overdue())
        if "entry" in query:
            found = found.of_entry(query["entry"])
        return self.window(lambda rows: selectors.tables(found[rows]), PairingSerializer)


class OwnPairings(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(PairingSerializer))
    def get(self, request: Request) -> Response:
        """Where the caller is in each running tournament: the open table, or else the latest."""
        require_known(self.caller)
        return self.listing(selectors.current_tables(self.caller), PairingSerializer)


class OnePairing(TournamentEndpoint):
    @extend_schema(responses=PairingSerializer)
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """A pairing."""
        table = selectors.table(selectors.get_pairing(self.caller, pairing_id))
        return Response(PairingSerializer(table).data)


class ChangesPairing(PairingOperation):
    gives = PairingSerializer

    def answer(self, pairing: Pairing, made: None) -> Table:
        return selectors.table(selectors.get_pairing(self.caller, pairing.id))


class SwitchPlay(ChangesPairing):
    takes = PlaySerializer

    def perform(self, pairing: Pairing, body: Body) -> None:
        """Move the table online, or to real tiles."""
        services.set_play(self.caller, pairing, **body)


class StandIn(ChangesPairing):
    takes = StandInSerializer

    def perform(self, pairing: Pairing, body: Body) -> None:
        """An entry on a bye takes an absentee's seat, and the absentee forfeits the round."""
        services.take_seat(self.caller, pairing, **body)


class Ready(ChangesPairing, ScorerOperation):
    takes = ReadySerializer

    def perform(self, pairing: Pairing, body: Body) -> None:
        """Ask for the deal. With all_at_once, an online match begins once both sides have."""
        services.say_ready(self.caller, pairing, **body)


class WritesOnPad(ScorerOperation):
    gives = PadSerializer

    def answer(self, pairing: Pairing, made: None) -> Pad:
        return selectors.score_pad(pairing)


class Hands(WritesOnPad):
    takes, status = HandSerializer, 201

    @extend_schema(responses=PadSerializer)
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """The score pad of a table with real tiles."""
        pad = selectors.score_pad(selectors.get_pairing(self.caller, pairing_id))
        return Response(PadSerializer(pad).data)

    def perform(self, pairing: Pairing, body: Body) -> None:
        """Score a hand. The totals count once they are sent as the result."""
        services.add_hand(self.caller, pairing, **body)


class UndoHand(WritesOnPad):
    takes = UndoSerializer

    def perform(self, pairing: Pairing, body: Body) -> None:
        """Take back the last hand."""
        services.undo_hand(self.caller, pairing, **body)
