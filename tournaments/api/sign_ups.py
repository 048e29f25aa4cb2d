"""The sign-up link, and answering those who use it."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import TournamentEndpoint, ids
from tournaments.api.entries import EntrySerializer, ShownEntry, WalkInSerializer
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Id, Shape, Text
from tournaments.rest.schema import page_of


class SignUpLinkSerializer(Shape):
    key = Text()
    link = Text()


class NewSignUpSerializer(WalkInSerializer):
    key = Text(help_text="From the sign-up link")


class SignUpSerializer(Shape):
    id = Id()
    names = serializers.ListField(child=Text())
    created_at = serializers.DateTimeField()


class ApprovalSerializer(Shape):
    players = ids(required=False, help_text="Who they are, if not the players of those names")


class SignUpLink(TournamentEndpoint):
    @extend_schema(request=None, responses={201: SignUpLinkSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Open the sign-up link, or get the one that is open."""
        key = services.open_sign_up(self.caller, self.organised(tournament_id))
        return Response({"key": key, "link": services.sign_up_link(key)}, 201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Close the link for good. Opening again makes a new one."""
        services.close_sign_up(self.caller, self.organised(tournament_id))
        return Response(status=204)


class SigningUp(TournamentEndpoint):
    strangers_may_write = True

    @extend_schema(request=NewSignUpSerializer, responses={201: SignUpSerializer}, auth=[{}])  # type: ignore[list-item]
    def post(self, request: Request) -> Response:
        """Ask to enter. It needs no token, and a repeat adds nothing."""
        made = services.sign_up(**self.body(NewSignUpSerializer))
        return Response(SignUpSerializer(made).data, 201)


class SignUps(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(SignUpSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The sign-ups that wait for an answer. For organisers."""
        waiting = selectors.sign_ups(self.caller, self.readable(tournament_id))
        return self.listing(waiting, SignUpSerializer)


class Approve(ShownEntry):
    @extend_schema(request=ApprovalSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, tournament_id: UUID, sign_up_id: UUID) -> Response:
        """Make the sign-up an entry."""
        tournament, body = self.organised(tournament_id), self.body(ApprovalSerializer)
        return self.made_one(
            lambda: services.approve_sign_up(self.caller, tournament, sign_up_id, **body)
        )


class Decline(TournamentEndpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, tournament_id: UUID, sign_up_id: UUID) -> Response:
        """Turn the sign-up down, and forget its names."""
        tournament = self.organised(tournament_id)
        self.once(lambda: services.decline_sign_up(self.caller, tournament, sign_up_id))
        return Response(status=204)
