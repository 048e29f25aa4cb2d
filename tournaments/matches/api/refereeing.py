"""What organisers do to matches and seats."""

from collections.abc import Callable
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.selectors import get_player, require_organiser
from tournaments.clubs.services.credentials import Access
from tournaments.matches.api import shapes
from tournaments.matches.api.shapes import MATCH_VIEW
from tournaments.matches.selectors import match_view
from tournaments.matches.services import access, seating
from tournaments.rest.endpoint import Endpoint


class Ruling(Endpoint):
    """An organiser's ruling on a match, named by the last part of the route."""

    service: Callable[..., None] | None = None

    @extend_schema(request=None, responses={200: MATCH_VIEW})
    def post(self, request: Request, match_id: UUID, **seat: int) -> Response:
        assert self.service is not None
        service = self.service
        self.once(lambda: service(self.caller, match_id, **seat))
        return Response(match_view(self.caller, match_id))


class HandOver(Endpoint):
    @extend_schema(request=shapes.HandOverSerializer, responses={200: MATCH_VIEW})
    def post(self, request: Request, match_id: UUID, seat: int) -> Response:
        """Hand a seat to a built-in bot or to a substitute."""
        body = self.body(shapes.HandOverSerializer)
        player = get_player(self.caller, body["player"]) if "player" in body else None
        bot = body.get("bot")
        self.once(
            lambda: seating.hand_over_seat(self.caller, match_id, seat, bot=bot, player=player)
        )
        return Response(match_view(self.caller, match_id))


class PlayerToken(Endpoint):
    @extend_schema(request=None, responses={201: shapes.AccessSerializer})
    def post(self, request: Request, player_id: UUID) -> Response:
        """Issue a player's token and link, and revoke their last."""
        player = get_player(self.caller, player_id)
        require_organiser(self.caller, player.club_id)
        # The secrets follow from the client's key and a stored nonce, so a retry can be given
        # them again although only their digests are kept.
        key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")

        def issue() -> str:
            nonce = uuid4().hex
            access.issue_access(self.caller, player, Access.derived(nonce + key))
            return nonce

        issued = Access.derived(self.once(issue) + key)
        return Response(shapes.AccessSerializer(issued).data, 201)
