"""Entries: making them, checking them in, and seeing them home."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import TournamentEndpoint, ids
from tournaments.clubs.models import Bot
from tournaments.clubs.names import MAX_NAME
from tournaments.models import Entry
from tournaments.models.log import MAX_REMARK
from tournaments.pairing import MAX_ENTRIES
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.services.entries import MAX_SEED


class EntryPlayerSerializer(Shape):
    id = Id()
    name = Text()
    bot = Text(allow_null=True)


class EntrySerializer(Shape):
    id = Id()
    name = Text()
    players = EntryPlayerSerializer(many=True)
    team_name = Text(allow_blank=True)
    seed = Integer(allow_null=True)
    checked_in = Boolean()
    withdrawn = Boolean()
    wants_bye = Boolean()


class EntryDetails(Shape):
    seed = Integer(min_value=1, max_value=MAX_SEED, required=False, allow_null=True)
    team_name = Text(max_length=MAX_NAME, required=False, allow_blank=True)
    checked_in = Boolean(required=False)


class NewEntrySerializer(EntryDetails):
    players = ids()


class EntryChangeSerializer(EntryDetails):
    wants_bye = Boolean(required=False)


class NewEntriesSerializer(Shape):
    entries = NewEntrySerializer(many=True)


class MadeEntriesSerializer(Shape):
    entries = EntrySerializer(many=True)


class WalkInSerializer(Shape):
    names = serializers.ListField(child=Text(max_length=MAX_NAME), max_length=2)


class BotsSerializer(Shape):
    bot = serializers.ChoiceField(
        [bot for bot in Bot.values if bot != Bot.EXTERNAL], default="greedy"
    )


class CheckInSerializer(Shape):
    entries = ids(max_length=MAX_ENTRIES)
    present = Boolean(default=True)


class ReasonSerializer(Shape):
    reason = Text(max_length=MAX_REMARK, default="", allow_blank=True)


class SubstitutionSerializer(ReasonSerializer):
    leaving = Id(help_text="A player")
    coming = Id(help_text="A player")


class ShownEntry(TournamentEndpoint):
    def shown(self, entry_id: UUID, status: int = 200) -> Response:
        entrant = selectors.entrant(selectors.get_entry(self.caller, entry_id))
        return Response(EntrySerializer(entrant).data, status)

    def made_one(self, make: Callable[[], Entry]) -> Response:
        return self.shown(UUID(self.once(lambda: str(make().id))), 201)

    def made_many(self, make: Callable[[], Iterable[Entry]]) -> Response:
        made = Entry.objects.filter(id__in=self.once(lambda: [str(entry.id) for entry in make()]))
        return Response(
            MadeEntriesSerializer({"entries": selectors.entrants_among(made)}).data, 201
        )


class Entries(ShownEntry):
    @extend_schema(parameters=[PageQuery], responses=page_of(EntrySerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The entries, in the order of entering."""
        keys = self.readable(tournament_id).entries.order_by("number").values("id")
        return self.window(
            lambda rows: selectors.entrants_among(Entry.objects.filter(id__in=keys[rows])),
            EntrySerializer,
        )

    @extend_schema(request=NewEntrySerializer, responses={201: EntrySerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Enter one player or a fixed pair. After the start, it plays from the next round."""
        tournament, body = self.organised(tournament_id), self.body(NewEntrySerializer)
        return self.made_one(lambda: services.add_entry(self.caller, tournament, **body))


class ManyEntries(ShownEntry):
    @extend_schema(request=NewEntriesSerializer, responses={201: MadeEntriesSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Make many entries: all or none."""
        tournament = self.organised(tournament_id)
        new = [services.NewEntry(**each) for each in self.body(NewEntriesSerializer)["entries"]]
        return self.made_many(lambda: services.add_entries(self.caller, tournament, new))


class WalkIns(ShownEntry):
    @extend_schema(request=WalkInSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Enter and check in by name. A name that the club does not know becomes a player."""
        tournament, body = self.organised(tournament_id), self.body(WalkInSerializer)
        return self.made_one(lambda: services.add_walk_in(self.caller, tournament, **body))


class Bots(ShownEntry):
    @extend_schema(request=BotsSerializer, responses={201: MadeEntriesSerializer})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Enter as many bots as it takes to fill the last table."""
        tournament, body = self.organised(tournament_id), self.body(BotsSerializer)
        return self.made_many(lambda: services.fill_with_bots(self.caller, tournament, **body))


class CheckIn(TournamentEndpoint):
    @extend_schema(request=CheckInSerializer, responses={204: None})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Check entries in, or out."""
        tournament = self.organised(tournament_id)
        self.once(
            lambda: services.check_in(self.caller, tournament, **self.body(CheckInSerializer))
        )
        return Response(status=204)


class OneEntry(ShownEntry):
    @extend_schema(responses=EntrySerializer)
    def get(self, request: Request, entry_id: UUID) -> Response:
        """An entry."""
        return self.shown(entry_id)

    @extend_schema(request=EntryChangeSerializer, responses=EntrySerializer)
    def patch(self, request: Request, entry_id: UUID) -> Response:
        """Seed, name or check in an entry, or volunteer it for the next bye."""
        entry, body = self.organised_entry(entry_id), self.body(EntryChangeSerializer)
        with transaction.atomic():
            if "seed" in body or "team_name" in body:
                seed, name = body.get("seed", entry.seed), body.get("team_name", entry.team_name)
                services.change_entry(self.caller, entry, seed=seed, team_name=name)
            if "checked_in" in body:
                present = body["checked_in"]
                services.check_in(self.caller, entry.tournament, [entry_id], present=present)
            if "wants_bye" in body:
                services.offer_bye(self.caller, entry, wanted=body["wants_bye"])
        return self.shown(entry_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, entry_id: UUID) -> Response:
        """Remove an entry that no published round has held."""
        services.remove_entry(self.caller, self.organised_entry(entry_id))
        return Response(status=204)


class Withdraw(ShownEntry):
    @extend_schema(request=ReasonSerializer, responses=EntrySerializer)
    def post(self, request: Request, entry_id: UUID) -> Response:
        """The entry keeps its results, and is drawn no more."""
        entry = self.organised_entry(entry_id)
        self.once(
            lambda: services.withdraw_entry(self.caller, entry, **self.body(ReasonSerializer))
        )
        return self.shown(entry_id)


class Reinstate(ShownEntry):
    @extend_schema(request=None, responses=EntrySerializer)
    def post(self, request: Request, entry_id: UUID) -> Response:
        """Take back a withdrawal."""
        entry = self.organised_entry(entry_id)
        self.once(lambda: services.reinstate_entry(self.caller, entry))
        return self.shown(entry_id)


class Substitute(ShownEntry):
    @extend_schema(request=SubstitutionSerializer, responses=EntrySerializer)
    def post(self, request: Request, entry_id: UUID) -> Response:
        """Another player takes over a place in the entry."""
        entry = self.organised_entry(entry_id)
        self.once(
            lambda: services.substitute(self.caller, entry, **self.body(SubstitutionSerializer))
        )
        return self.shown(entry_id)
