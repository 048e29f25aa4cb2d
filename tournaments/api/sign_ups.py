"""The sign-up link, and answering those who use it."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import (
    TournamentEndpoint,
    TournamentOperation,
    ids,
)
from tournaments.api.entries import FindsOrMakesEntry, NamesakeSerializer, NamesSerializer
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.selectors import require_player
from tournaments.models import SignUp, Tournament
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Id, Shape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of
from tournaments.selectors.entries import entry_of


class SignUpLinkSerializer(Shape):
    key = Text()
    link = Text()


class NewSignUpSerializer(NamesSerializer):
    key = Text(help_text="From the sign-up link")


class SignUpSerializer(Shape):
    id = Id()
    names = serializers.ListField(child=Text())
    created_at = serializers.DateTimeField()


class ApprovalSerializer(NamesakeSerializer):
    players = ids(required=False, help_text="Who they are, if not the players of those names")


class SignUpLink(TournamentOperation):
    gives, status = SignUpLinkSerializer, 201

    def perform(self, tournament: Tournament, body: Body) -> str:
        """Open the sign-up link, or get the one that is open."""
        return services.open_sign_up(self.caller, tournament)

    def answer(self, tournament: Tournament, made: str) -> dict[str, str]:
        return {"key": made, "link": services.sign_up_link(made)}

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Close the link for good. Opening again makes a new one."""
        services.close_sign_up(self.caller, self.organised(tournament_id))
        return Response(status=204)


class SigningUp(Operation[None]):
    takes, gives, status = NewSignUpSerializer, SignUpSerializer, 201
    strangers_may_write = True

    def find(self) -> None:
        """The key in the body is all the right that this needs."""

    def perform(self, subject: None, body: Body) -> str:
        """Ask to enter. It needs no token, and a repeat adds nothing."""
        return str(services.sign_up(**body).id)

    def answer(self, subject: None, made: str) -> SignUp:
        return get_object_or_404(SignUp, id=made)


class PartnerSerializer(Shape):
    partner = Text(max_length=MAX_NAME, required=False, help_text="A name, for fixed pairs")


class OwnEntrySerializer(Shape):
    entry = Id(allow_null=True)
    sign_up = Id(allow_null=True, help_text="Set instead, if an organiser has to approve")


class OwnEntry(TournamentEndpoint, Operation[Tournament]):
    takes, gives, status = PartnerSerializer, OwnEntrySerializer, 201

    def find(self) -> Tournament:
        return self.readable(self.kwargs["tournament_id"])

    def perform(self, tournament: Tournament, body: Body) -> str | None:
        """Enter oneself, while the sign-up link is open."""
        waiting = services.enter_self(self.caller, tournament, **body)
        return str(waiting.id) if waiting else None

    def answer(self, tournament: Tournament, made: str | None) -> dict[str, object]:
        entry = entry_of(tournament, require_player(self.caller, tournament.club_id).id)
        return {"entry": entry.id if entry and not made else None, "sign_up": made}

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Withdraw oneself before the start, or take back a sign-up that waits."""
        services.withdraw_self(self.caller, self.readable(tournament_id))
        return Response(status=204)


class SignUps(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(SignUpSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The sign-ups that wait for an answer. For organisers."""
        waiting = selectors.sign_ups(self.caller, self.readable(tournament_id))
        return self.listing(waiting, SignUpSerializer)


class Approve(FindsOrMakesEntry):
    takes = ApprovalSerializer

    def perform(self, tournament: Tournament, body: Body) -> object:
        """Make the sign-up an entry, unless they are entered already."""
        sign_up_id = self.kwargs["sign_up_id"]
        return self.kept(services.approve_sign_up(self.caller, tournament, sign_up_id, **body))


class Decline(TournamentOperation):
    status = 204

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Turn the sign-up down, and forget its names."""
        services.decline_sign_up(self.caller, tournament, self.kwargs["sign_up_id"])
