"""The routes for clubs, players and tokens."""

from uuid import UUID, uuid4

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts.callers import require_known
from tournaments.clubs import selectors
from tournaments.clubs.models import Bot, Club, Credential, Player
from tournaments.clubs.names import MAX_NAME, MAX_SLUG, MAX_TAGS
from tournaments.clubs.services import clubs, credentials, devices, players
from tournaments.rest.endpoint import Endpoint, PageQuery
from tournaments.rest.fields import Boolean, BoundedList, Id, Number, Shape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of


class NewClubSerializer(Shape):
    name = Text(max_length=MAX_NAME)
    slug = Text(max_length=MAX_SLUG, required=False, allow_null=True)
    private = Boolean(default=False)
    time_zone = Text(required=False, help_text="An IANA name, such as Europe/Oslo")


class ClubChangeSerializer(Shape):
    name = Text(max_length=MAX_NAME, required=False)
    private = Boolean(required=False)
    archived = Boolean(required=False)
    ratings = Boolean(required=False, help_text="Whether it shows ratings")
    time_zone = Text(required=False, help_text="An IANA name, such as Europe/Oslo")


class ClubSerializer(Shape):
    slug = Text()
    name = Text()
    private = Boolean()
    archived = Boolean()
    ratings = Boolean()
    time_zone = Text()


class PlayerChangeSerializer(Shape):
    name = Text(max_length=MAX_NAME, required=False)
    member_number = Text(required=False, allow_blank=True)
    email = Text(required=False, allow_blank=True)
    rating = Number(required=False, allow_null=True)
    tags = BoundedList(
        child=Text(), max_length=MAX_TAGS, required=False, help_text="Such as women and 70+"
    )


class NewPlayerSerializer(PlayerChangeSerializer):
    name = Text(max_length=MAX_NAME)
    bot = serializers.ChoiceField(Bot.values, required=False, allow_null=True)


class PlayerSerializer(Shape):
    id = Id()
    club = Text(source="club.slug")
    name = Text()
    display_name = Text(source="label", help_text="The name to show, which tells namesakes apart")
    bot = serializers.SerializerMethodField()
    member_number = Text(allow_blank=True)
    rating = Number(allow_null=True)
    tags = serializers.ListField(child=Text())

    def get_bot(self, player: Player) -> str | None:
        return player.bot or None


class MeSerializer(Shape):
    user = Text(allow_null=True)
    player = PlayerSerializer(allow_null=True, help_text="The player that the token stands for")
    players = PlayerSerializer(many=True, help_text="Everyone for whom the caller may move")
    organises = serializers.ListField(child=Text(), help_text="Clubs, by slug")


class CredentialSerializer(Shape):
    id = Id()
    kind = serializers.ChoiceField(Credential.Kind.values)
    user = Text(allow_null=True)
    player = Id(source="player_id", allow_null=True)
    origin = serializers.ChoiceField(Credential.Origin.values)
    issuer = Text(allow_null=True, help_text="The organiser who was shown its secret")
    device = Text(allow_blank=True, help_text="A browser's make")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(allow_null=True)


class WaysInSerializer(Shape):
    credentials = CredentialSerializer(many=True)
    account = Text(allow_null=True, help_text="The organiser whose account moves for the player")
    email = Text(allow_null=True, help_text="Where a link to get back in would be sent")


class LinkSerializer(Shape):
    link = Text()


class Clubs(Operation[None]):
    takes, gives, status = NewClubSerializer, ClubSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(ClubSerializer))
    def get(self, request: Request) -> Response:
        """The public clubs, and the caller's own."""
        found = selectors.alphabetical(selectors.readable_clubs(self.caller))
        return self.listing(found, ClubSerializer)

    def find(self) -> None:
        """The address names nothing yet."""

    def perform(self, subject: None, body: Body) -> str:
        """Found a club. The caller, who must be a user, becomes its organiser."""
        return clubs.add_club(self.caller, **body).slug

    def answer(self, subject: None, made: str) -> Club:
        return selectors.get_club(self.caller, made)


class OneClub(Endpoint):
    @extend_schema(responses=ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club."""
        return Response(ClubSerializer(selectors.get_club(self.caller, slug)).data)

    @extend_schema(request=ClubChangeSerializer, responses=ClubSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Rename, hide or archive a club, set its time zone, or turn its ratings off."""
        club = selectors.get_club(self.caller, slug)
        club = clubs.change_club(self.caller, club, **self.body(ClubChangeSerializer))
        return Response(ClubSerializer(club).data)


class Players(Operation[Club]):
    takes, gives, status = NewPlayerSerializer, PlayerSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(PlayerSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """A club's players, for its members."""
        club = selectors.get_club(self.caller, slug)
        found = selectors.alphabetical(selectors.club_players(self.caller, club))
        return self.listing(found, PlayerSerializer)

    def find(self) -> Club:
        return selectors.organised_club(self.caller, self.kwargs["slug"])

    def perform(self, club: Club, body: Body) -> str:
        """Add a person or a bot to a club."""
        return str(players.add_player(self.caller, club, **body).id)

    def answer(self, club: Club, made: str) -> Player:
        return selectors.get_player(self.caller, UUID(made))


class Me(Endpoint):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who the caller is."""
        require_known(self.caller)
        own = list(selectors.own_players(self.caller).select_related("club"))
        me = {
            "user": self.caller.user,
            "player": next((each for each in own if each.id == self.caller.player_id), None),
            "players": own,
            "organises": selectors.organised_clubs(self.caller).values_list("slug", flat=True),
        }
        return Response(MeSerializer(me).data)


class Tokens(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(CredentialSerializer))
    def get(self, request: Request) -> Response:
        """The working tokens, links and browsers of the caller and of the players they organise."""
        return self.listing(selectors.revocable_credentials(self.caller), CredentialSerializer)


class OneToken(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        """Revoke a token, a link or a browser."""
        credentials.revoke_credential(self.caller, token_id)
        return Response(status=204)


class WaysIn(Endpoint):
    @extend_schema(responses=WaysInSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        """All that can act for a player. For the player and the organisers."""
        found = selectors.ways_in(self.caller, selectors.get_player(self.caller, player_id))
        return Response(WaysInSerializer(found).data)


class DeviceLink(Operation[Player]):
    gives, status = LinkSerializer, 201

    def find(self) -> Player:
        return selectors.get_player(self.caller, self.kwargs["player_id"])

    def perform(self, player: Player, body: Body) -> str:
        """Make a link that signs one more of one's own browsers in, within ten minutes."""
        nonce = uuid4().hex
        devices.add_device(self.caller, player, self._secret(nonce))
        return nonce

    def answer(self, player: Player, nonce: str) -> dict[str, str]:
        return {"link": credentials.join_link(self._secret(nonce))}

    def _secret(self, nonce: str) -> str:
        """It follows from the nonce and the client's key, as only digests are stored."""
        material = nonce + self.request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        return credentials.derived_secret(Credential.Kind.INVITE, material)


urlpatterns = [
    path("clubs/", Clubs.as_view()),
    path("clubs/<slug:slug>/", OneClub.as_view()),
    path("clubs/<slug:slug>/players/", Players.as_view()),
    path("me/", Me.as_view()),
    path("players/<uuid:player_id>/access/", WaysIn.as_view()),
    path("players/<uuid:player_id>/device-link/", DeviceLink.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<uuid:token_id>/", OneToken.as_view()),
]
