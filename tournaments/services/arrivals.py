"""People who are known only by a typed name: at the door, on a sign-up, or as a substitute."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.names import clean_name, label, name_key
from tournaments.clubs.selectors import named_twice, people_by_name
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.players import add_player
from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entry_of
from tournaments.services.attendance import check_in
from tournaments.services.entries import (
    NewEntry,
    enter,
    require_entry_size,
    require_taking_entries,
)
from tournaments.services.locking import organising
from tournaments.services.withdrawals import welcome_back

MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class Arrival:
    entry: Entry
    already_entered: bool


def add_walk_in(
    caller: Caller, tournament: Tournament, names: Sequence[str], *, new: bool = False
) -> Arrival:
    """Check in the people with these names, entering them first if need be."""
    with organising(caller, tournament) as tournament:
        require_entry_size(tournament, len(names))
        return arrive(caller, tournament, players_named(caller, tournament, names, new=new))


def arrive(caller: Caller, tournament: Tournament, players: Sequence[UUID]) -> Arrival:
    """Check these players in, entering them first or taking back a withdrawal if need be."""
    with organising(caller, tournament) as tournament:
        require_taking_entries(tournament)
        entry = entry_with(tournament, players)
        if entry is None:
            (entry,) = enter(tournament, caller, [NewEntry(players, checked_in=True)])
            return Arrival(entry, already_entered=False)
        welcome_back(caller, entry)
        check_in(caller, tournament, [entry.id])
        return Arrival(entry, already_entered=True)


def entry_with(tournament: Tournament, players: Sequence[UUID]) -> Entry | None:
    """The entry that is these very players, in either order."""
    entry = entry_of(tournament, players[0]) if players else None
    members = entry.members.values_list("player_id", flat=True) if entry else []
    return entry if sorted(members) == sorted(players) else None


def players_named(
    caller: Caller, tournament: Tournament, names: Sequence[str], *, new: bool = False
) -> list[UUID]:
    """The club's player of each name, who is added if there is none. Namesakes are refused.

    With `new`, a name that the club knows is another person's. The caller holds the tournament's
    lock, and the club's keeps two doors from adding one person twice.
    """
    names = [clean_name(name) for name in names]
    people = people_by_name(lock_club(tournament.club))
    found = [people.named(name) for name in names]
    if new:
        found = _less_namesakes(tournament, found)
    elif len(set(map(name_key, names))) < len(names) and not any(found):
        raise named_twice(label(names[0]))
    for name, players in zip(names, found, strict=True):
        if len(players) > 1:
            raise _namesakes(name, players)
    return [
        players[0].id if players else add_player(caller, tournament.club, name).id
        for name, players in zip(names, found, strict=True)
    ]


def _less_namesakes(tournament: Tournament, found: list[list[Player]]) -> list[list[Player]]:
    """Blank the matches of whoever is new. Of a pair, a partner who is a member stays one."""
    if len(found) == 1 or not all(found):
        return [[] for _ in found]
    free = [[each for each in players if not entry_of(tournament, each.id)] for players in found]
    if free[0] == free[1]:
        return [free[0], []]
    if all(free):
        raise Conflict(
            "which_is_new",
            say("The club knows both names. Add the one who is new as a player, then enter them."),
        )
    return free


def _namesakes(name: str, players: Sequence[Player]) -> Conflict:
    labels = [player.label for player in players[:MOST_LISTED]]
    phrase = say(
        "%(name)s could be any of: %(players)s. Say which, as it is written here.",
        name=label(name),
        players=", ".join(labels) + (", …" if players[MOST_LISTED:] else ""),
    )
    listed = [
        {"id": str(each.id), "name": each.name, "display_name": each.label} for each in players
    ]
    return Conflict("namesakes", phrase, players=listed)
