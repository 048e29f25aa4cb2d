"""Imports a list into a club and enters it in a tournament: all of it, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from uuid import UUID

from games.base.phrases import Phrase, say
from tournaments.accounts.callers import Caller
from tournaments.clubs.lists import Choice, PlayerList, UnreadableList, read_list
from tournaments.clubs.models import Player
from tournaments.clubs.names import label, name_key
from tournaments.clubs.selectors import named_twice, people_by_name, require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.imports import Import, plan_import, save_import
from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entrants
from tournaments.services.admission import require_room
from tournaments.services.entries import (
    NewEntry,
    enter,
    is_expected,
    require_taking_entries,
    team_name_taken,
)
from tournaments.services.leagues.squad_lists import Squads, join_squads
from tournaments.services.locking import organising


@dataclass(frozen=True, slots=True)
class PlannedEntry:
    row: int
    players: Sequence[Player]
    team_name: str
    represents: str

    @property
    def names(self) -> str:
        return " & ".join(player.label for player in self.players)

    def __str__(self) -> str:
        return f"{label(self.team_name)}: {self.names}" if self.team_name else self.names


@dataclass(frozen=True, slots=True)
class ListEntries:
    """`planned` leaves out those who are entered already. `made` is empty in a preview."""

    imported: Import
    planned: Sequence[PlannedEntry]
    checked_in: bool
    made: Sequence[Entry] = ()


def read_entries(
    caller: Caller, tournament: Tournament, data: bytes, choice: Choice | None = None
) -> PlayerList:
    """Call this outside any transaction, since a large workbook takes seconds."""
    require_organiser(caller, tournament.club_id)
    people = people_by_name(tournament.club)
    size = tournament.entry_size
    return read_list(data, choice, entry_size=size, is_member=lambda name: bool(people.named(name)))


def preview_list(
    caller: Caller, tournament: Tournament, listed: PlayerList, *, checked_in: bool | None = None
) -> ListEntries:
    """What `enter_list` would do. Nothing is saved."""
    require_organiser(caller, tournament.club_id)
    return _plan(tournament, listed, checked_in)


def enter_list(
    caller: Caller, tournament: Tournament, listed: PlayerList, *, checked_in: bool | None = None
) -> ListEntries:
    """Enter everyone on the list who is not entered yet. `checked_in` is as for `NewEntry`."""
    with organising(caller, tournament) as tournament:
        tournament.club = lock_club(tournament.club)
        plan = _plan(tournament, listed, checked_in)
        save_import(tournament.club, plan.imported)
        new = [
            NewEntry(
                [player.id for player in each.players],
                None,
                each.team_name,
                plan.checked_in,
                each.represents,
            )
            for each in plan.planned
        ]
        if tournament.is_league:
            new = join_squads(caller, tournament, new)
            tournament.refresh_from_db()
        return replace(plan, made=enter(tournament, caller, new))


def _plan(tournament: Tournament, listed: PlayerList, checked_in: bool | None) -> ListEntries:
    require_taking_entries(tournament)
    imported = plan_import(tournament.club, listed)
    field, planned, causes = (_League if tournament.is_league else _Field)(tournament), [], {}
    for entry in filter(None, map(field.still_to_enter, _as_players(imported))):
        if cause := field.clash(entry):
            causes[entry.row] = cause
        else:
            field.add([player.id for player in entry.players], entry.team_name)
            planned.append(entry)
    if causes:
        raise UnreadableList(causes, listed.layout)
    here = is_expected(tournament) if checked_in is None else checked_in
    if here:
        require_room(tournament, sum(map(field.is_new, planned)))
    return ListEntries(imported, planned, here)


def _as_players(imported: Import) -> Iterator[PlannedEntry]:
    players = (row.player for row in imported.rows)
    for entry in imported.listed.entries:
        own = list(islice(players, len(entry.players)))
        yield PlannedEntry(entry.row, own, entry.team_name, entry.represents)


class _Field:
    """The tournament's entries, and those of the list so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.entry_of: dict[UUID, list[UUID]] = {}
        self.teams: set[str] = set()
        for entry in entrants(tournament):
            self.add([player.id for player in entry.players], entry.team_name)

    def add(self, players: Sequence[UUID], team_name: str) -> None:
        self.entry_of |= dict.fromkeys(players, sorted(players))
        self.teams.add(name_key(team_name))

    def still_to_enter(self, entry: PlannedEntry) -> PlannedEntry | None:
        players = sorted(player.id for player in entry.players)
        return None if self.entry_of.get(players[0]) == players else entry

    def is_new(self, entry: PlannedEntry) -> bool:
        return True

    def clash(self, entry: PlannedEntry) -> Phrase | None:
        if len(set(entry.players)) < len(entry.players):
            return named_twice(entry.players[0].label).phrase
        if taken := next((each for each in entry.players if each.id in self.entry_of), None):
            return say("%(name)s has another partner already.", name=taken.label)
        if entry.team_name and name_key(entry.team_name) in self.teams:
            return team_name_taken(entry.team_name).phrase
        return None


class _League:
    """Like `_Field`, except that a team which is entered already takes the list's new players."""

    def __init__(self, tournament: Tournament) -> None:
        self.squads = Squads(tournament)
        self.add = self.squads.add

    def still_to_enter(self, entry: PlannedEntry) -> PlannedEntry | None:
        players = self.squads.newcomers(entry.players, entry.team_name)
        return replace(entry, players=players) if players else None

    def is_new(self, entry: PlannedEntry) -> bool:
        return not self.squads.has_team(entry.team_name)

    def clash(self, entry: PlannedEntry) -> Phrase | None:
        return self.squads.clash(entry.players, entry.team_name)
