"""A tournament's log, and the reasons in it."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import Sentence, TournamentEndpoint, ids
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of


class LogIdsSerializer(Shape):
    round = Id(allow_null=True)
    pairing = Id(allow_null=True)
    result = Integer(allow_null=True, help_text="Its number at that pairing")
    match = Id(allow_null=True)
    entries = ids()
    players = ids(help_text="Those whom the text names")
    sign_up = Id(allow_null=True)
    penalty = Id(allow_null=True)


class LogLineSerializer(Shape):
    id = Id()
    public = Boolean(help_text="Whether the public pages show this too, less its actor and reason")
    ids = LogIdsSerializer()
    number = Integer()
    at = serializers.DateTimeField()
    actor = Text(allow_null=True)
    action = Text()
    stage = Integer(allow_null=True)
    text = Sentence(source="phrase")
    reason = Text(allow_blank=True)
    reason_id = Id(allow_null=True)


class LogLines(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(LogLineSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """Who did what, newest first. For organisers."""
        entries = selectors.log_entries(self.caller, self.readable(tournament_id))
        return self.window(lambda rows: selectors.log_lines(entries[rows]), LogLineSerializer)


class Reason(TournamentEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID, reason_id: UUID) -> Response:
        """Erase the words of a reason."""
        services.erase_reason(self.caller, self.organised(tournament_id), reason_id)
        return Response(status=204)
