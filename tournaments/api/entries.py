"""Entries: making them, checking them in, and seeing them home."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors, services
from tournaments.api.base import (
    EntryOperation,
    TournamentEndpoint,
    TournamentOperation,
    ids,
)
from tournaments.api.league_fields import TeamDetails
from tournaments.clubs.models import Bot
from tournaments.clubs.names import MAX_NAME
from tournaments.models import Entry, Tournament
from tournaments.models.log import MAX_REMARK
from tournaments.pairing import MAX_ENTRIES
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body
from tournaments.rest.schema import page_of
from tournaments.selectors import Entrant
from tournaments.services.entries import MAX_SEED
from tournaments.services.leagues.teams import TeamChanges, change_team


@dataclass(frozen=True, slots=True)
class Arrived:
    """An entrant, with whether a walk-in or an approval found it entered."""

    entrant: Entrant
    already_entered: bool

    def __getattr__(self, name: str) -> object:
        return getattr(self.entrant, name)


class Named(Shape):
    id = Id()
    name = Text(source="plain_name")
    display_name = Text(source="name", help_text="The name to show, which tells namesakes apart")


class EntryPlayerSerializer(Named):
    bot = Text(allow_null=True)


class EntrySerializer(Named):
    players = EntryPlayerSerializer(many=True)
    team_name = Text(allow_blank=True)
    represents = Text(allow_blank=True)
    seed = Integer(allow_null=True)
    checked_in = Boolean()
    withdrawn = Boolean()
    disqualified = Boolean(help_text="Withdrawn, and placed last")
    annulled = Boolean(help_text="Withdrawn, and its tables count for nobody")
    wants_bye = Boolean()
    captain = Id(source="captain_id", allow_null=True)
    venue = Text(allow_blank=True, help_text="A team's")
    group = Integer(help_text="A team's division; 1 outside a league")


class ArrivalSerializer(EntrySerializer):
    already_entered = Boolean(help_text="They had this entry before, and no other was made")


class EntryDetails(Shape):
    seed = Integer(min_value=1, max_value=MAX_SEED, required=False, allow_null=True)
    team_name = Text(max_length=MAX_NAME, required=False, allow_blank=True)
    represents = Text(
        max_length=MAX_NAME, required=False, allow_blank=True, help_text="A team, club or country"
    )
    checked_in = Boolean(required=False)


class NewEntrySerializer(EntryDetails):
    players = ids()


class EntryChangeSerializer(EntryDetails):
    wants_bye = Boolean(required=False)


class NewEntriesSerializer(Shape):
    entries = serializers.ListSerializer[Any](
        child=NewEntrySerializer(), max_length=2 * MAX_ENTRIES
    )


class NewTeamSerializer(NewEntrySerializer, TeamDetails):
    players = ids(default=list, help_text="Only a league's team may leave them out")


class NewTeamsSerializer(Shape):
    entries = serializers.ListSerializer[Any](child=NewTeamSerializer(), max_length=2 * MAX_ENTRIES)


class TeamChangeSerializer(EntryChangeSerializer, TeamDetails):
    players = ids(required=False, help_text="In a league: the whole squad")


class MadeEntriesSerializer(Shape):
    entries = EntrySerializer(many=True)


class NamesSerializer(Shape):
    names = serializers.ListField(child=Text(max_length=MAX_NAME), max_length=2)


class NamesakeSerializer(Shape):
    new = Boolean(default=False, help_text="Another person than the club's player of that name")


class WalkInSerializer(NamesSerializer, NamesakeSerializer):
    pass


class BotsSerializer(Shape):
    bot = serializers.ChoiceField(
        [bot for bot in Bot.values if bot != Bot.EXTERNAL], default="greedy"
    )


class CheckInSerializer(Shape):
    entries = ids(max_length=MAX_ENTRIES)
    present = Boolean(default=True)


class ReasonSerializer(Shape):
    reason = Text(max_length=MAX_REMARK, default="", allow_blank=True)


class WithdrawalSerializer(ReasonSerializer):
    annul = Boolean(default=False, help_text="In a round robin: its tables count for nobody")


class DisqualificationSerializer(Shape):
    reason = Text(max_length=MAX_REMARK)


class SubstitutionSerializer(ReasonSerializer):
    leaving = Id(help_text="A player")
    coming = Id(help_text="A player")


class MakesEntry(TournamentOperation):
    gives, status = EntrySerializer, 201

    def answer(self, tournament: Tournament, made: str) -> Entrant:
        return selectors.entrant(selectors.get_entry(self.caller, UUID(made)))


class FindsOrMakesEntry(TournamentOperation):
    gives, status = ArrivalSerializer, 201

    def kept(self, arrival: services.Arrival) -> str | dict[str, str]:
        """What `perform` returns: the id of a new entry, or that of one that was `found`."""
        key = str(arrival.entry.id)
        return {"found": key} if arrival.already_entered else key

    def answer(self, tournament: Tournament, made: str | dict[str, str]) -> Arrived:
        key = made if isinstance(made, str) else made["found"]
        entrant = selectors.entrant(selectors.get_entry(self.caller, UUID(key)))
        return Arrived(entrant, already_entered=key != made)


class MakesEntries(TournamentOperation):
    gives, status = MadeEntriesSerializer, 201

    def answer(self, tournament: Tournament, made: list[str]) -> object:
        return {"entries": selectors.entrants_among(Entry.objects.filter(id__in=made))}


class ChangesEntry(EntryOperation):
    gives = EntrySerializer

    def answer(self, entry: Entry, made: None) -> Entrant:
        return selectors.entrant(entry)


class TakesTeams(TournamentOperation):
    """Outside a league, a team's fields are ignored like any others that are unknown."""

    takes_otherwise: type[Shape]

    def find(self) -> Tournament:
        tournament = super().find()
        if not tournament.is_league:
            self.takes = self.takes_otherwise
        return tournament


class Entries(MakesEntry, TakesTeams):
    takes, takes_otherwise = NewTeamSerializer, NewEntrySerializer

    @extend_schema(parameters=[PageQuery], responses=page_of(EntrySerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The entries, in the order of entering."""
        keys = self.readable(tournament_id).entries.order_by("number").values("id")
        return self.window(
            lambda rows: selectors.entrants_among(Entry.objects.filter(id__in=keys[rows])),
            EntrySerializer,
        )

    def perform(self, tournament: Tournament, body: Body) -> str:
        """Enter a player, a fixed pair or a team. After the start it plays from the next round."""
        return str(services.add_entry(self.caller, tournament, **body).id)


class ManyEntries(MakesEntries, TakesTeams):
    takes, takes_otherwise = NewTeamsSerializer, NewEntriesSerializer

    def perform(self, tournament: Tournament, body: Body) -> list[str]:
        """Make many entries: all or none."""
        new = [services.NewEntry(**each) for each in body["entries"]]
        return [str(entry.id) for entry in services.add_entries(self.caller, tournament, new)]


class WalkIns(FindsOrMakesEntry):
    takes = WalkInSerializer

    def perform(self, tournament: Tournament, body: Body) -> object:
        """Check in by name, entering first if need be. An unknown name becomes a player."""
        return self.kept(services.add_walk_in(self.caller, tournament, **body))


class Bots(MakesEntries):
    takes = BotsSerializer

    def perform(self, tournament: Tournament, body: Body) -> list[str]:
        """Enter as many bots as it takes to fill the last table."""
        return [str(entry.id) for entry in services.fill_with_bots(self.caller, tournament, **body)]


class CheckIn(TournamentOperation):
    takes, status = CheckInSerializer, 204

    def perform(self, tournament: Tournament, body: Body) -> None:
        """Check entries in, or out."""
        services.check_in(self.caller, tournament, **body)


class OneEntry(TournamentEndpoint):
    @extend_schema(responses=EntrySerializer)
    def get(self, request: Request, entry_id: UUID) -> Response:
        """An entry."""
        entrant = selectors.entrant(selectors.get_entry(self.caller, entry_id))
        return Response(EntrySerializer(entrant).data)

    @extend_schema(request=TeamChangeSerializer, responses=EntrySerializer)
    def patch(self, request: Request, entry_id: UUID) -> Response:
        """Seed, name or check in an entry, volunteer it for the next bye, or change a team."""
        entry = self.organised_entry(entry_id)
        is_team = entry.tournament.is_league
        body = self.body(TeamChangeSerializer if is_team else EntryChangeSerializer)
        with transaction.atomic():
            if changes := {name: body[name] for name in TeamChanges.__annotations__ & body.keys()}:
                change_team(self.caller, entry, **changes)
            if body.keys() & {"seed", "team_name", "represents"}:
                seed, name = body.get("seed", entry.seed), body.get("team_name", entry.team_name)
                services.change_entry(
                    self.caller, entry, seed=seed, team_name=name, represents=body.get("represents")
                )
            if "checked_in" in body:
                present = body["checked_in"]
                services.check_in(self.caller, entry.tournament, [entry_id], present=present)
            if "wants_bye" in body:
                services.offer_bye(self.caller, entry, wanted=body["wants_bye"])
        return self.get(request, entry_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, entry_id: UUID) -> Response:
        """Remove an entry that no published round has held."""
        services.remove_entry(self.caller, self.organised_entry(entry_id))
        return Response(status=204)


class Withdraw(ChangesEntry):
    takes = WithdrawalSerializer

    def perform(self, entry: Entry, body: Body) -> None:
        """The entry is drawn no more. It keeps its results, unless they are annulled."""
        services.withdraw_entry(self.caller, entry, **body)


class Disqualify(ChangesEntry):
    takes = DisqualificationSerializer

    def perform(self, entry: Entry, body: Body) -> None:
        """The entry is withdrawn and placed last. Its results stand."""
        services.disqualify_entry(self.caller, entry, **body)


class Reinstate(ChangesEntry):
    def perform(self, entry: Entry, body: Body) -> None:
        """Take back a withdrawal, a disqualification or an annulment."""
        services.reinstate_entry(self.caller, entry)


class Substitute(ChangesEntry):
    takes = SubstitutionSerializer

    def perform(self, entry: Entry, body: Body) -> None:
        """Another player takes over a place in the entry."""
        services.substitute(self.caller, entry, **body)
