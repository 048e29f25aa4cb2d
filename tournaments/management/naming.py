"""Finds what someone means by a slug, a name, a number, an id or the start of an id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Generic, TypeVar
from uuid import UUID

from django.core.management import CommandError
from django.db.models import Model, QuerySet
from django.utils import timezone
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import NameIndex, fold
from tournaments.clubs.selectors import club_players, organised_clubs, roll_of
from tournaments.management.reports import shown
from tournaments.models import Tournament
from tournaments.seasons.models import Season
from tournaments.selectors import Entrant

T = TypeVar("T")
M = TypeVar("M", bound=Model)

ClubName = Annotated[str, Argument(metavar="CLUB", help="The club's slug or name.")]
PlayerName = Annotated[str, Argument(metavar="PLAYER", help="A name, a member number or an id.")]
TournamentName = Annotated[
    str, Argument(metavar="TOURNAMENT", help="A slug, a name, an id, or CLUB/SLUG.")
]
Yes = Annotated[bool, Option("--yes", help="Go ahead. It cannot be undone.")]
New = Annotated[
    bool, Option("--new", help="This is another person than the club's player of that name.")
]

ID_START = re.compile(r"[0-9a-f][0-9a-f-]{5,35}")
MOST_CANDIDATES = 8


@dataclass(frozen=True, slots=True, eq=False)
class Candidate(Generic[T]):
    """What a thing is known by. A key wins over a name. `label` tells it from a namesake."""

    thing: T
    id: UUID
    keys: Sequence[str]
    names: Sequence[str]
    label: str
    former_names: Sequence[str] = ()


class Directory(Generic[T]):
    """With `by_word`, some whole words of a name are enough: "Ada" finds "Ada Marlow"."""

    def __init__(
        self, kind: str, candidates: Iterable[Candidate[T]], *, by_word: bool = False
    ) -> None:
        self.kind, self.candidates, self.by_word = kind, list(candidates), by_word
        self.by_key = defaultdict(list)
        for candidate in self.candidates:
            for key in set(filter(None, [*candidate.keys, str(candidate.id)])):
                self.by_key[key].append(candidate)
        self.by_name = NameIndex(
            self.candidates, lambda each: each.names, lambda each: each.former_names
        )

    def find(self, typed: str) -> T:
        typed = typed.strip()
        found = self.by_key.get(typed) or self.by_name.named(typed) or self._loosely(typed)
        if not found:
            raise CommandError(f"There is no {self.kind} “{typed}”.{self._suggestion(typed)}")
        if len(found) > 1:
            raise ambiguous(typed, [candidate.label for candidate in found])
        return found[0].thing

    def find_all(self, typed: Iterable[str]) -> list[T]:
        return list(map(self.find, typed))

    def _loosely(self, typed: str) -> list[Candidate[T]]:
        folded, found = fold(typed), []
        if ID_START.fullmatch(folded):
            found = [each for each in self.candidates if str(each.id).startswith(folded)]
        # A bare number is an entry's or a member's, never the "2" of "Greedy 2".
        if not found and self.by_word and folded and not folded.isdigit():
            words = set(folded.split())
            found = [
                each
                for each in self.candidates
                if any(words <= set(fold(name).split()) for name in each.names)
            ]
        return found

    def _suggestion(self, typed: str) -> str:
        known = [
            word for candidate in self.candidates for word in (*candidate.names, *candidate.keys)
        ]
        likely = get_close_matches(typed, known, n=1, cutoff=0.7)
        return f" Did you mean “{likely[0]}”?" if likely and not typed.isdigit() else ""


def ambiguous(typed: str, labels: Sequence[str]) -> CommandError:
    more = len(labels) - MOST_CANDIDATES
    listed = "; ".join(labels[:MOST_CANDIDATES]) + (f"; and {more} more" if more > 0 else "")
    return CommandError(f"“{typed}” could be any of: {listed}. Say which.")


def find_by_id(kind: str, rows: QuerySet[M], typed: str) -> M:
    """For things that have no name, and may be too many to load."""
    start = typed.strip().lower()
    found = list(rows.filter(id__startswith=start)[:100]) if ID_START.fullmatch(start) else []
    if not found:
        raise CommandError(f"There is no {kind} with the id “{typed}”.")
    if len(found) > 1:
        raise ambiguous(typed, [str(row.pk) for row in found])
    return found[0]


def find_club(typed: str) -> Club:
    candidates = (
        Candidate(club, club.id, [club.slug], [club.name], f"{club.slug} ({club.name})")
        for club in organised_clubs(OPERATOR)
    )
    club = Directory("club", candidates).find(typed)
    timezone.activate(club.zone)
    return club


def find_season(club: Club, typed: str) -> Season:
    candidates = (
        Candidate(each, each.id, [], [each.name], f"{each.name} (id {shown(each.id)})")
        for each in club.seasons.all()
    )
    return Directory("season", candidates).find(typed)


def find_tournament(typed: str) -> Tournament:
    """It comes up to date, even if no worker is running."""
    candidates = (
        Candidate(each, each.id, [each.slug, path], [each.name], f"{path} ({each.name})")
        for each in selectors.organised_tournaments(OPERATOR)
        if (path := f"{each.club.slug}/{each.slug}")
    )
    tournament = Directory("tournament", candidates).find(typed)
    timezone.activate(tournament.club.zone)
    return caught_up(tournament) if tournament.id in services.behind() else tournament


def caught_up(tournament: Tournament) -> Tournament:
    """Do the worker's part here. If a worker is running too, the second of the two does nothing."""
    services.catch_up(tournament.id)
    return selectors.get_tournament(OPERATOR, tournament.id)


def players_of(club: Club, *, arriving: bool = False) -> Directory[Player]:
    """One who is `arriving` answers to a merged duplicate's name, but is never deleted by it."""
    merged: Mapping[UUID, list[str]] = roll_of(club).merged if arriving else {}
    candidates = (
        Candidate(
            each,
            each.id,
            [each.member_number],
            [each.name, each.label],
            f"{each.label} (id {shown(each.id)})",
            merged.get(each.id, ()),
        )
        for each in club_players(OPERATOR, club)
    )
    return Directory("player", candidates, by_word=True)


def among(entrants: Iterable[Entrant], kind: str = "entry") -> Directory[Entrant]:
    """An entry answers to its number, its name and the name of either player."""
    candidates = (
        Candidate(
            entry,
            entry.id,
            [str(entry.number), f"#{entry.number}"],
            [name for each in entry.players for name in (each.plain_name, each.name)]
            + [entry.plain_name, entry.name],
            f"{entry.name} (entry {entry.number})",
        )
        for entry in entrants
    )
    return Directory(kind, candidates, by_word=True)


def entries_of(tournament: Tournament) -> Directory[Entrant]:
    return among(selectors.entrants(tournament))
