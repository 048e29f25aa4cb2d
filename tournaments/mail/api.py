"""The routes for a player's mail."""

from uuid import UUID

from django.conf import settings
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.selectors import get_player
from tournaments.mail.models import MAX_ADDRESS, Topic
from tournaments.mail.selectors import subscription_of
from tournaments.mail.services import recovering, subscribing
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.fields import Boolean, Shape, Text
from tournaments.rest.operation import Body, Operation


class MailChoiceSerializer(Shape):
    address = Text(
        max_length=MAX_ADDRESS, required=False, help_text="Unless confirmed, it is sent a link"
    )
    topics = serializers.ListField(
        child=serializers.ChoiceField(Topic.values), required=False, max_length=len(Topic)
    )
    language = serializers.ChoiceField(list(dict(settings.LANGUAGES)), required=False)


class MailSerializer(Shape):
    address = Text(allow_blank=True)
    confirmed = Boolean(help_text="Nothing else is sent until it is")
    topics = serializers.ListField(child=serializers.ChoiceField(Topic.values))
    language = Text(allow_blank=True)


class Mail(Endpoint):
    @extend_schema(responses=MailSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        """What a player gets mail about. For the player and the organisers."""
        found = subscription_of(self.caller, get_player(self.caller, player_id))
        return Response(MailSerializer(found).data)

    @extend_schema(request=MailChoiceSerializer, responses=MailSerializer)
    def patch(self, request: Request, player_id: UUID) -> Response:
        """Choose one's own mail."""
        player = get_player(self.caller, player_id)
        subscribing.choose_mail(self.caller, player, **self.body(MailChoiceSerializer))
        return self.get(request, player_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        """Stop all of a player's mail."""
        subscribing.stop_mail(self.caller, get_player(self.caller, player_id))
        return Response(status=204)


class RecoverySerializer(Shape):
    address = Text(max_length=MAX_ADDRESS)


class Recoveries(Operation[None]):
    takes, status = RecoverySerializer, 202
    strangers_may_write = True

    def find(self) -> None:
        """Anyone may ask."""

    def perform(self, subject: None, body: Body) -> None:
        """Mail a link that signs a browser in, to each player who has this address on record."""
        recovering.ask_to_recover(**body)


urlpatterns = [
    path("players/<uuid:player_id>/mail/", Mail.as_view()),
    path("recoveries/", Recoveries.as_view()),
]
