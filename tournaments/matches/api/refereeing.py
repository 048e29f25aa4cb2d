"""What organisers do to matches and seats."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from tournaments.clubs.api import LinkSerializer
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import get_player, organised_player
from tournaments.clubs.services.credentials import Access, Card
from tournaments.matches.api import shapes
from tournaments.matches.api.shapes import MATCH_VIEW
from tournaments.matches.services import access, seating
from tournaments.matches.services.reading import match_view
from tournaments.rest.fields import Shape
from tournaments.rest.operation import Body, Operation


class MatchOperation(Operation[UUID]):
    gives = MATCH_VIEW

    def find(self) -> UUID:
        """The service checks the caller's rights, and the view shows only what they may see."""
        match_id: UUID = self.kwargs["match_id"]
        return match_id

    def answer(self, match_id: UUID, made: None) -> dict[str, Any]:
        return match_view(self.caller, match_id)


class Ruling(MatchOperation):
    service: Callable[..., None] | None = None

    def perform(self, match_id: UUID, body: Body) -> None:
        """An organiser's ruling on a match, named by the last part of the route."""
        assert self.service is not None
        self.service(self.caller, **self.kwargs)


class HandOver(MatchOperation):
    takes = shapes.HandOverSerializer

    def perform(self, match_id: UUID, body: Body) -> None:
        """Hand a seat to a built-in bot or to a substitute."""
        player = get_player(self.caller, body["player"]) if "player" in body else None
        seat, bot = self.kwargs["seat"], body.get("bot")
        seating.hand_over_seat(self.caller, match_id, seat, bot=bot, player=player)


class PlayerToken(Operation[Player]):
    gives: type[Shape] = shapes.AccessSerializer
    issues: type[Access | Card] = Access
    status = 201

    def find(self) -> Player:
        return organised_player(self.caller, self.kwargs["player_id"])

    def perform(self, player: Player, body: Body) -> str:
        """Issue a player's token and link, and revoke their last."""
        nonce = uuid4().hex
        access.grant(self.caller, player, self.answer(player, nonce))
        return nonce

    def answer(self, player: Player, nonce: str) -> Access | Card:
        """The secrets follow from the nonce and the client's key, as only digests are stored."""
        return self.issues.derived(nonce + self.request.META.get("HTTP_IDEMPOTENCY_KEY", ""))


class PlayerCard(PlayerToken):
    gives, issues = LinkSerializer, Card

    def perform(self, player: Player, body: Body) -> str:
        """Issue a link to print, which works until it is replaced, and revoke all the rest."""
        return super().perform(player, body)
