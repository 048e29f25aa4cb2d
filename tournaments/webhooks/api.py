"""The routes for a club's webhooks."""

from uuid import UUID

from django.conf import settings
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.clubs.models import Club
from tournaments.clubs.selectors import organised_club
from tournaments.rest.endpoint import Endpoint, PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of
from tournaments.webhooks.models import MAX_URL, Attempt, Webhook
from tournaments.webhooks.selectors import attempts_at, get_webhook, webhooks_of
from tournaments.webhooks.services import managing


class NewWebhookSerializer(Shape):
    url = Text(max_length=MAX_URL)
    format = serializers.ChoiceField(
        Webhook.Format.values, required=False, help_text="json, or text for Slack and Discord"
    )
    language = serializers.ChoiceField(
        list(dict(settings.LANGUAGES)), required=False, help_text="The caller's, if left out"
    )


class WebhookChangeSerializer(Shape):
    paused = Boolean(help_text="False also tries at once whatever waits")


class WebhookSerializer(Shape):
    id = Id()
    url = Text()
    format = serializers.ChoiceField(Webhook.Format.values)
    language = Text()
    paused = Boolean()
    waiting = Integer(help_text="Messages that have not arrived yet")
    created_at = serializers.DateTimeField()


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = Text(help_text="For checking signatures. It is shown only now.")


class WebhookAttemptSerializer(Shape):
    message = Id(source="delivery.message_id")
    type = Text(source="delivery.type")
    tournament = Id(source="delivery.tournament_id", allow_null=True)
    outcome = serializers.ChoiceField(Attempt.Outcome.values)
    status = Integer(allow_null=True, help_text="The receiver's HTTP status")
    created_at = serializers.DateTimeField()


class Webhooks(Operation[Club]):
    takes, gives, status = NewWebhookSerializer, WebhookWithSecretSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(WebhookSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """A club's webhooks. For organisers."""
        return self.listing(webhooks_of(self.caller, self.find()), WebhookSerializer)

    def find(self) -> Club:
        return organised_club(self.caller, self.kwargs["slug"])

    def perform(self, club: Club, body: Body) -> str:
        """Have an address told of the club's rounds, results and finishes."""
        return str(managing.add_webhook(self.caller, club, **body).id)

    def answer(self, club: Club, made: str) -> Webhook:
        return get_webhook(self.caller, UUID(made))


class OneWebhook(Endpoint):
    @extend_schema(responses=WebhookSerializer)
    def get(self, request: Request, webhook_id: UUID) -> Response:
        """A webhook."""
        return Response(WebhookSerializer(get_webhook(self.caller, webhook_id)).data)

    @extend_schema(request=WebhookChangeSerializer, responses=WebhookSerializer)
    def patch(self, request: Request, webhook_id: UUID) -> Response:
        """Pause a webhook, or resume it."""
        webhook = get_webhook(self.caller, webhook_id)
        managing.pause_webhook(self.caller, webhook, **self.body(WebhookChangeSerializer))
        return self.get(request, webhook_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        """Remove a webhook, with whatever it has not been told yet."""
        managing.remove_webhook(self.caller, get_webhook(self.caller, webhook_id))
        return Response(status=204)


class WebhookAttempts(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(WebhookAttemptSerializer))
    def get(self, request: Request, webhook_id: UUID) -> Response:
        """The attempts of the last 30 days, newest first."""
        attempts = attempts_at([get_webhook(self.caller, webhook_id)])
        return self.listing(attempts, WebhookAttemptSerializer)


class SendTest(Operation[Webhook]):
    gives, status = WebhookSerializer, 202

    def find(self) -> Webhook:
        return get_webhook(self.caller, self.kwargs["webhook_id"])

    def perform(self, webhook: Webhook, body: Body) -> None:
        """Queue a test message."""
        managing.send_test(self.caller, webhook)

    def answer(self, webhook: Webhook, made: None) -> Webhook:
        return self.find()


urlpatterns = [
    path("clubs/<slug:slug>/webhooks/", Webhooks.as_view()),
    path("webhooks/<uuid:webhook_id>/", OneWebhook.as_view()),
    path("webhooks/<uuid:webhook_id>/attempts/", WebhookAttempts.as_view()),
    path("webhooks/<uuid:webhook_id>/test/", SendTest.as_view()),
]
