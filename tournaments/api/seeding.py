"""Seeds, and entries to keep apart."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import TournamentEndpoint, ids
from tournaments.pairing import MAX_ENTRIES
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Shape
from tournaments.rest.schema import page_of
from tournaments.services.entries import MAX_KEPT_APART


class SeedsSerializer(Shape):
    order = ids(max_length=MAX_ENTRIES, required=False, help_text="Entries, best first")
    by_rating = Boolean(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("order" in attrs) == attrs["by_rating"]:
            raise serializers.ValidationError("Give either order or by_rating.")
        return attrs


class SeedSwapSerializer(Shape):
    entries = ids(min_length=2, max_length=2)


class NewSeparationSerializer(Shape):
    entries = ids(min_length=2, max_length=MAX_KEPT_APART)


class SeparationSerializer(Shape):
    id = Id()
    entries = ids()


class Seeds(TournamentEndpoint):
    @extend_schema(request=SeedsSerializer, responses={204: None})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Seed the field, in a given order or by rating."""
        tournament, body = self.organised(tournament_id), self.body(SeedsSerializer)
        if body["by_rating"]:
            self.once(lambda: services.seed_by_rating(self.caller, tournament))
        else:
            self.once(lambda: services.set_seeds(self.caller, tournament, body["order"]))
        return Response(status=204)


class SeedSwap(TournamentEndpoint):
    @extend_schema(request=SeedSwapSerializer, responses={204: None})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """In a published knockout, two entries that have not begun change places."""
        tournament = self.organised(tournament_id)
        one, other = self.body(SeedSwapSerializer)["entries"]

        def swap() -> str:
            services.swap_seeds(self.caller, tournament, one, other)
            return str(tournament_id)

        self.once(swap)
        return Response(status=204)


class Separations(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(SeparationSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """Who is kept apart. For organisers."""
        groups = selectors.separations(self.caller, self.readable(tournament_id))
        rows = [{"id": key, "entries": [each.id for each in own]} for key, own in groups.items()]
        return self.listing(rows, SeparationSerializer)

    @extend_schema(request=NewSeparationSerializer, responses={201: SeparationSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Keep these entries from one table, where a draw can."""
        tournament, body = self.organised(tournament_id), self.body(NewSeparationSerializer)
        made = self.once(lambda: str(services.keep_apart(self.caller, tournament, **body).id))
        return Response(SeparationSerializer(body | {"id": made}).data, 201)


class OneSeparation(TournamentEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID, separation_id: UUID) -> Response:
        """Let them meet."""
        services.allow_to_meet(self.caller, self.organised(tournament_id), separation_id)
        return Response(status=204)
