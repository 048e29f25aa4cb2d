"""One player. Merging and deleting reach into tournaments, so these routes are not the club's."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import services
from tournaments.clubs.api import PlayerChangeSerializer, PlayerSerializer
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import get_player, organised_player
from tournaments.clubs.services.players import change_player
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.fields import Id, Shape
from tournaments.rest.operation import Body, Operation


class MergeSerializer(Shape):
    into = Id(help_text="The player who stays")


class OnePlayer(Endpoint):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        """A player, for the club's members."""
        return Response(PlayerSerializer(get_player(self.caller, player_id)).data)

    @extend_schema(request=PlayerChangeSerializer, responses=PlayerSerializer)
    def patch(self, request: Request, player_id: UUID) -> Response:
        """Change a player's name or details."""
        player = get_player(self.caller, player_id)
        player = change_player(self.caller, player, **self.body(PlayerChangeSerializer))
        return Response(PlayerSerializer(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        """Delete a player who is in no tournament and has played no match."""
        services.delete_player(self.caller, get_player(self.caller, player_id))
        return Response(status=204)


class Merge(Operation[Player]):
    takes, gives = MergeSerializer, PlayerSerializer

    def find(self) -> Player:
        """A repeat finds the duplicate merged already."""
        return organised_player(self.caller, self.kwargs["player_id"], or_merged=True)

    def perform(self, duplicate: Player, body: Body) -> str:
        """Merge a duplicate into another player, who gets its results and is the answer."""
        return str(services.merge_player(self.caller, duplicate, body["into"]).id)

    def answer(self, duplicate: Player, made: str) -> Player:
        return get_player(self.caller, UUID(made))
