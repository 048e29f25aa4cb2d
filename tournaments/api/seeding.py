"""Seeds, and entries to keep apart."""

from typing import Any
from uuid import UUID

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
from tournaments.models import Tournament
from tournaments.pairing import MAX_ENTRIES
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Shape
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of
from tournaments.seasons.services.seeding import seed_by_results
from tournaments.services.entries import MAX_KEPT_APART


class SeedsSerializer(Shape):
    order = ids(max_length=MAX_ENTRIES, required=False, help_text="Entries, best first")
    by_rating = Boolean(default=False, help_text="By the ratings that organisers have typed")
    by_results = Boolean(default=False, help_text="By the ratings that results have given")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("order" in attrs) + attrs["by_rating"] + attrs["by_results"] != 1:
            raise serializers.ValidationError("Give one of order, by_rating and by_results.")
        return attrs


class SeedSwapSerializer(Shape):
    entries = ids(min_length=2, max_length=2)


class NewSeparationSerializer(Shape):
    entries = ids(min_length=2, max_length=MAX_KEPT_APART)


class SeparationSerializer(Shape):
    id = Id()
    entries = ids()


class Seeds(TournamentOperation):
    takes, status = SeedsSerializer, 204

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Seed the field, in a given order, by rating or by results."""
        if body["by_rating"]:
            services.seed_by_rating(self.caller, tournament)
        elif body["by_results"]:
            seed_by_results(self.caller, tournament)
        else:
            services.set_seeds(self.caller, tournament, body["order"])


class SeedSwap(TournamentOperation):
    takes, status = SeedSwapSerializer, 204

    def perform(self, tournament: Tournament, body: Body) -> None:
        """In a published knockout, two entries that have not begun change places."""
        services.swap_seeds(self.caller, tournament, *body["entries"])


class KeptApart(TournamentOperation):
    takes, gives, status = NewSeparationSerializer, SeparationSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(SeparationSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """Who is kept apart. For organisers."""
        groups = selectors.separations(self.caller, self.readable(tournament_id))
        rows = [{"id": key, "entries": [each.id for each in own]} for key, own in groups.items()]
        return self.listing(rows, SeparationSerializer)

    def perform(self, tournament: Tournament, body: Body) -> str:
        """Keep these entries from one table, where a draw can."""
        return str(services.keep_apart(self.caller, tournament, **body).id)

    def answer(self, tournament: Tournament, made: str) -> Body:
        return self.body(NewSeparationSerializer) | {"id": made}


class OneSeparation(TournamentEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament_id: UUID, separation_id: UUID) -> Response:
        """Let them meet."""
        services.allow_to_meet(self.caller, self.organised(tournament_id), separation_id)
        return Response(status=204)
