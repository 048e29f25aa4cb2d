"""Results and penalties."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import (
    EntryOperation,
    PairingOperation,
    ScorerOperation,
    Sentence,
    TournamentEndpoint,
    ids,
    integers,
)
from tournaments.api.entries import ReasonSerializer
from tournaments.api.league_fields import SentBoardSerializer
from tournaments.api.pairings import PairingSerializer, ResultSerializer
from tournaments.models import Entry, Pairing, Penalty, Result
from tournaments.models.log import MAX_REMARK
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of
from tournaments.selectors.table_rows import as_they_count
from tournaments.standings import MAX_SCORE


class Scores(Shape):
    scores = integers(required=False, allow_null=True, help_text="By side")
    matches = serializers.ListField(
        child=integers(), required=False, allow_null=True, help_text="Of a series, each by side"
    )
    boards = serializers.ListSerializer[Any](
        child=SentBoardSerializer(), required=False, allow_null=True, help_text="A fixture's card"
    )
    absent = serializers.ListField(
        child=Boolean(), required=False, allow_null=True, help_text="By side"
    )
    absent_entries = ids(required=False, help_text="Single absentees, where partners rotate")


class RulingSerializer(ReasonSerializer):
    supersedes = Integer(required=False, allow_null=True, help_text="The number that it corrects")
    void_dependants = Boolean(default=False)


class NewResultSerializer(Scores, RulingSerializer):
    sides = serializers.ListField(
        child=ids(), required=False, help_text="Whom the caller saw at the table"
    )


class ProposalSerializer(Scores):
    action = serializers.ChoiceField(["score", "void", "reopen"], default="score")


class ConsequencesSerializer(Shape):
    voided = PairingSerializer(many=True, help_text="Later matches, begun or played")
    reseated = PairingSerializer(many=True, help_text="Later matches that only get other sides")
    slips = serializers.ListField(child=Sentence(), help_text="Reasons to check the scores")
    notes = serializers.ListField(child=Sentence())


class NewPenaltySerializer(Shape):
    points = Integer(0, MAX_SCORE, default=0, help_text="At least 1, unless it has one of the next")
    card = serializers.ChoiceField(Penalty.Card.values, required=False, allow_null=True)
    league_points = Integer(0, MAX_SCORE, default=0, help_text="To take off that metric alone")
    reason = Text(max_length=MAX_REMARK)
    stage = Integer(required=False, help_text="With round; the current stage if left out")
    round = Integer(required=False, help_text="The current round if left out")

    def validate(self, body: Body) -> Body:
        if not (body["points"] or body.get("card") or body["league_points"]):
            problem = gettext("Give at least 1 point, a card or league_points.")
            raise serializers.ValidationError({"points": problem})
        return body


class PenaltySerializer(Shape):
    id = Id()
    entry = Id(source="entry_id")
    stage = Integer(source="stage.number")
    round = Integer()
    points = Integer()
    card = serializers.SerializerMethodField(help_text="yellow, red or black")
    league_points = Integer()
    reason = Text(source="remark.text", allow_blank=True)
    revoked = Boolean()

    def get_card(self, penalty: Penalty) -> str | None:
        return penalty.card or None


class MakesResult(PairingOperation):
    gives, status = ResultSerializer, 201

    def answer(self, pairing: Pairing, made: int) -> Result:
        return as_they_count(pairing.tournament, [pairing.results.get(number=made)])[0]


class Results(MakesResult, ScorerOperation):
    takes = NewResultSerializer

    @extend_schema(parameters=[PageQuery], responses=page_of(ResultSerializer))
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """Every report, result and correction, oldest first."""
        pairing = selectors.get_pairing(self.caller, pairing_id)
        history = selectors.result_history(pairing)
        return self.window(
            lambda rows: as_they_count(pairing.tournament, history[rows]), ResultSerializer
        )

    def perform(self, pairing: Pairing, body: Body) -> int:
        """Enter or correct a result as an organiser, or report one as a player."""
        return services.enter_result(self.caller, pairing, **body).number


class Confirm(MakesResult, ScorerOperation):
    def perform(self, pairing: Pairing, body: Body) -> int:
        """Agree with a report, as an organiser or an opponent."""
        return services.confirm_report(self.caller, pairing, self.kwargs["number"]).number


class VoidTable(MakesResult):
    takes = RulingSerializer

    def perform(self, pairing: Pairing, body: Body) -> int:
        """The table counts for nobody and blocks nothing."""
        return services.void_table(self.caller, pairing, **body).number


class ReopenTable(MakesResult):
    takes = RulingSerializer

    def perform(self, pairing: Pairing, body: Body) -> int:
        """Clear the table, to be played afresh."""
        return services.reopen_table(self.caller, pairing, **body).number


class PreviewResult(TournamentEndpoint):
    post_is_repeatable = True

    @extend_schema(request=ProposalSerializer, responses=ConsequencesSerializer)
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """What a result, a voiding or a reopening would change. Nothing is stored."""
        pairing, body = self.organised_pairing(pairing_id), self.body(ProposalSerializer)
        action = body.pop("action")
        if action == "score":
            found = selectors.consequences(self.caller, pairing, **body)
        else:
            reopen = action == "reopen"
            found = selectors.consequences_of_voiding(self.caller, pairing, reopen=reopen)
        return Response(ConsequencesSerializer(found).data)


class Penalise(EntryOperation):
    takes, gives, status = NewPenaltySerializer, PenaltySerializer, 201

    def perform(self, entry: Entry, body: Body) -> str:
        """Give the entry a penalty."""
        tournament, round = entry.tournament, None
        if "round" in body:
            stage = body.get("stage", selectors.current_stage(tournament).number)
            round = selectors.get_round(tournament, stage, body["round"])
        given = services.give_penalty(
            self.caller,
            entry,
            body["points"],
            body["reason"],
            round,
            card=body.get("card") or "",
            league_points=body["league_points"],
        )
        return str(given.id)

    def answer(self, entry: Entry, made: str) -> Penalty:
        return selectors.penalties(self.caller, entry.tournament).get(id=made)


class Penalties(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(PenaltySerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The penalties and their reasons. For organisers."""
        given = selectors.penalties(self.caller, self.readable(tournament_id))
        return self.listing(given, PenaltySerializer)


class OnePenalty(TournamentEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID, penalty_id: UUID) -> Response:
        """Revoke a penalty."""
        services.revoke_penalty(self.caller, self.organised(tournament_id), penalty_id)
        return Response(status=204)
