"""Results and penalties."""

from collections.abc import Callable
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import Sentence, TournamentEndpoint, ids, integers
from tournaments.api.entries import ReasonSerializer
from tournaments.api.pairings import PairingSerializer, ResultSerializer, ShownPairing
from tournaments.models import Pairing, Result
from tournaments.models.log import MAX_REMARK
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.standings import MAX_SCORE


class Scores(Shape):
    scores = integers(required=False, allow_null=True, help_text="By side")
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
    points = Integer(min_value=1, max_value=MAX_SCORE)
    reason = Text(max_length=MAX_REMARK)
    stage = Integer(required=False, help_text="With round; the current stage if left out")
    round = Integer(required=False, help_text="The current round if left out")


class PenaltySerializer(Shape):
    id = Id()
    entry = Id(source="entry_id")
    stage = Integer(source="stage.number")
    round = Integer()
    points = Integer()
    reason = Text(source="remark.text", allow_blank=True)
    revoked = Boolean()


class ShownResult(ShownPairing):
    def made(self, pairing: Pairing, make: Callable[[], Result]) -> Response:
        number = self.once(lambda: make().number)
        return Response(ResultSerializer(pairing.results.get(number=number)).data, 201)


class Results(ShownResult):
    @extend_schema(parameters=[PageQuery], responses=page_of(ResultSerializer))
    def get(self, request: Request, pairing_id: UUID) -> Response:
        """Every report, result and correction, oldest first."""
        history = selectors.result_history(selectors.get_pairing(self.caller, pairing_id))
        return self.listing(history, ResultSerializer)

    @extend_schema(request=NewResultSerializer, responses={201: ResultSerializer})
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """Enter or correct a result as an organiser, or report one as a player."""
        pairing, body = self.scored(pairing_id), self.body(NewResultSerializer)
        return self.made(pairing, lambda: services.enter_result(self.caller, pairing, **body))


class Confirm(ShownResult):
    @extend_schema(request=None, responses={201: ResultSerializer})
    def post(self, request: Request, pairing_id: UUID, number: int) -> Response:
        """Agree with a report, as an organiser or an opponent."""
        pairing = self.scored(pairing_id)
        return self.made(pairing, lambda: services.confirm_report(self.caller, pairing, number))


class Void(ShownResult):
    @extend_schema(request=RulingSerializer, responses={201: ResultSerializer})
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """The table counts for nobody and blocks nothing."""
        pairing, body = self.organised_pairing(pairing_id), self.body(RulingSerializer)
        return self.made(pairing, lambda: services.void_table(self.caller, pairing, **body))


class ReopenTable(ShownResult):
    @extend_schema(request=RulingSerializer, responses={201: ResultSerializer})
    def post(self, request: Request, pairing_id: UUID) -> Response:
        """Clear the table, to be played afresh."""
        pairing, body = self.organised_pairing(pairing_id), self.body(RulingSerializer)
        return self.made(pairing, lambda: services.reopen_table(self.caller, pairing, **body))


class Consequences(TournamentEndpoint):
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


class Penalise(TournamentEndpoint):
    @extend_schema(request=NewPenaltySerializer, responses={201: PenaltySerializer})
    def post(self, request: Request, entry_id: UUID) -> Response:
        """Give the entry a penalty."""
        entry, body = self.organised_entry(entry_id), self.body(NewPenaltySerializer)
        tournament, round = entry.tournament, None
        if "round" in body:
            stage = body.get("stage", selectors.current_stage(tournament).number)
            round = selectors.get_round(tournament, stage, body["round"])
        terms = body["points"], body["reason"], round
        given = self.once(lambda: str(services.give_penalty(self.caller, entry, *terms).id))
        penalty = selectors.penalties(self.caller, tournament).get(id=given)
        return Response(PenaltySerializer(penalty).data, 201)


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
