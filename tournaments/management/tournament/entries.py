"""Making the field."""

from collections.abc import Sequence
from typing import Annotated, Literal
from uuid import UUID

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import alphabetical
from tournaments.management.naming import New, TournamentName, find_tournament, players_of
from tournaments.management.reports import Report, listing, named, working
from tournaments.management.tournament.arguments import EntryName, done, find_entry
from tournaments.models import Entry, Tournament
from tournaments.pairing import MAX_ENTRIES
from tournaments.selectors import Entrant
from tournaments.services import NewEntry

Seed = Annotated[int | None, Option(help="Its seed, from 1.")]
Team = Annotated[str | None, Option(help="A name for the entry, in place of its players'.")]
Represents = Annotated[
    str | None, Option(help="A team, club or country. Draws keep its entries apart.")
]


def enter(
    tournament: TournamentName,
    names: Annotated[
        list[str] | None,
        Argument(metavar="[PLAYER]...", help="The club's players. Fixed pairs go two by two."),
    ] = None,
    everyone: Annotated[
        bool, Option("--all", help="All the club's players, bots too, who are not entered yet.")
    ] = False,
    seed: Seed = None,
    team: Team = None,
    represents: Represents = None,
) -> Report:
    """Enter players or pairs. After the start, they play from the next round."""
    event = find_tournament(tournament)
    if event.is_league:
        raise CommandError("In a league an entry is a team. Use `boneyard league add-teams`.")
    if bool(names) == everyone:
        raise CommandError("Either name the players, or give --all.")
    if everyone and event.entry_size == 2:
        raise CommandError("This tournament is for fixed pairs. Name the players two by two.")
    if names:
        players = players_of(event.club, arriving=True).find_all(names)
    else:
        players = alphabetical(selectors.free_players(event))
    groups = _grouped(event, players)
    if (seed is not None or team) and len(groups) != 1:
        raise CommandError("--seed and --team are for one entry at a time.")
    new = [NewEntry(group, seed, team or "", represents=represents or "") for group in groups]
    return entered(event, _add(event, new))


def walk_in(
    tournament: TournamentName,
    names: Annotated[list[str], Argument(metavar="NAME...", help="One name, or two for a pair.")],
    new: New = False,
) -> Report:
    """Check in by name, entering first if need be. A new name becomes a player of the club."""
    event = find_tournament(tournament)
    arrival = services.add_walk_in(OPERATOR, event, names, new=new)
    if not arrival.already_entered:
        return entered(event, [arrival.entry], already_entered=False)
    entrant = selectors.entrant(arrival.entry)
    line = f"Checked in {entrant}, who was entered already. For a namesake, add --new."
    return done(event, line, entries=[entry_json(entrant)], already_entered=True)


def add_bots(
    tournament: TournamentName,
    count: Annotated[
        int | None,
        Argument(
            min=1, max=MAX_ENTRIES, help="How many entries. Left out: enough to fill a table."
        ),
    ] = None,
    bot: Annotated[
        Literal["random", "greedy", "expert", "master"], Option(help="Their kind.")
    ] = "greedy",
) -> Report:
    """Enter bots, so that nobody sits out or to make a field."""
    event = find_tournament(tournament)
    if count is None:
        return entered(event, services.fill_with_bots(OPERATOR, event, bot))
    with working("Adding bots"):
        entries = services.add_bots(OPERATOR, event, count, bot)
    return entered(event, entries)


def entries(tournament: TournamentName) -> Report:
    """List the entries, and who is here."""
    event = find_tournament(tournament)
    found = selectors.entrants(event)
    rows = [
        entry_json(entry) | {"state": _state(event, entry), "team": _team(entry)} for entry in found
    ]
    columns = {
        "No.": "number",
        "Name": "display_name",
        "Players": "team",
        "Represents": "represents",
        "Bot": "bot",
        "Seed": "seed",
    }
    lines = listing(rows, columns | {"State": "state"}, "Nobody has entered yet.").lines
    return Report(list(map(entry_json, found)), lines)


def change_entry(
    tournament: TournamentName,
    entry: EntryName,
    seed: Annotated[int | None, Option(help="Its seed, from 1; 0 for none.")] = None,
    team: Team = None,
    represents: Represents = None,
) -> Report:
    """Give an entry a seed or a team name, or say whom it represents."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    if seed is None and team is None and represents is None:
        raise CommandError("Say what to change, with --seed, --team or --represents.")
    new_seed = row.seed if seed is None else seed or None
    name = row.team_name if team is None else team
    services.change_entry(OPERATOR, row, seed=new_seed, team_name=name, represents=represents)
    return done(event, f"Changed the entry of {entrant}.", entry=entry_json(selectors.entrant(row)))


def remove(tournament: TournamentName, entry: EntryName) -> Report:
    """Remove an entry that has not been drawn."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    services.remove_entry(OPERATOR, row)
    return done(event, f"Removed {entrant}.")


def entry_json(entry: Entrant) -> dict[str, object]:
    return {
        "id": entry.id,
        "number": entry.number,
        "name": entry.plain_name,
        "display_name": entry.name,
        "players": [
            {"id": each.id, "name": each.plain_name, "display_name": each.name, "bot": each.bot}
            for each in entry.players
        ],
        "bot": entry.has_bot,
        "seed": entry.seed,
        "checked_in": entry.checked_in,
        "withdrawn": entry.withdrawn,
        "disqualified": entry.disqualified,
        "annulled": entry.annulled,
        "wants_bye": entry.wants_bye,
        "represents": entry.represents,
    }


def _team(entry: Entrant) -> list[str]:
    return [player.name for player in entry.players if entry.team_name]


def _state(tournament: Tournament, entry: Entrant) -> str:
    if entry.disqualified or entry.annulled:
        return "disqualified" if entry.disqualified else "annulled"
    if not entry.is_playing:
        return "withdrawn" if entry.withdrawn else "not checked in"
    if entry.wants_bye:
        return "takes the next bye"
    return "checked in" if tournament.check_in else ""


def _grouped(tournament: Tournament, players: Sequence[Player]) -> list[list[UUID]]:
    if len(players) % tournament.entry_size:
        raise CommandError(f"This tournament is for fixed pairs, and {players[-1]} has no partner.")
    ids, size = [player.id for player in players], tournament.entry_size
    return [ids[start : start + size] for start in range(0, len(ids), size)]


def _add(tournament: Tournament, new: Sequence[NewEntry]) -> list[Entry]:
    with working("Making the entries"):
        return services.add_entries(OPERATOR, tournament, new)


def entered(
    tournament: Tournament, rows: Sequence[Entry], /, *lines: str, **data: object
) -> Report:
    ids = {row.id for row in rows}
    new = [entry for entry in selectors.entrants(tournament) if entry.id in ids]
    line = f"Entered {named([entry.name for entry in new])}." if new else "Nobody more to enter."
    return done(tournament, *lines, line, entries=list(map(entry_json, new)), **data)


ACTIONS = (enter, walk_in, add_bots, entries, change_entry, remove)
