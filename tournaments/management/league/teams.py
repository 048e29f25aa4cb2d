"""Entering teams, and keeping their squads."""

from typing import Annotated

from typer import Argument, Option

from tournaments import selectors
from tournaments.accounts.callers import OPERATOR
from tournaments.management import files
from tournaments.management.league.arguments import LeagueName, find_league, find_team
from tournaments.management.naming import players_of
from tournaments.management.reports import Report, Row, counted, facts, listing
from tournaments.management.tournament.arguments import done, moved_on
from tournaments.selectors import Entrant
from tournaments.services.arrivals import players_named
from tournaments.services.leagues.teams import TeamChanges, change_team, squad_of
from tournaments.services.locking import locked

Names = list[str] | None


def teams(league: LeagueName) -> Report:
    """List the teams, by division."""
    found = sorted(selectors.entrants(find_league(league)), key=lambda team: team.group)
    rows = [{**_row(team), "size": len(team.players)} for team in found]
    columns = {"Division": "group", "Team": "name", "Venue": "venue", "Captain": "captain"}
    return listing(rows, columns | {"Players": "size"}, "There are no teams yet.")


def add_teams(
    league: LeagueName,
    file: Annotated[str, Argument(help="Text, CSV or XLSX of name, venue, division; - for stdin.")],
) -> Report:
    """Enter teams with their venues. `tournament import` then reads their squads."""
    from tournaments.services.leagues.team_lists import enter_teams  # openpyxl is slow to load

    found = find_league(league)
    count = enter_teams(OPERATOR, found, files.list_bytes(file))
    return done(found, f"Added {counted(count, 'team')}.", added=count)


def team(
    league: LeagueName,
    name: Annotated[str, Argument(metavar="TEAM", help="Its name.")],
    venue: Annotated[str | None, Option(help="Where it plays at home.")] = None,
    division: Annotated[int | None, Option(help="Until the fixtures are published.")] = None,
    captain: Annotated[str | None, Option(metavar="PLAYER", help="One of the squad.")] = None,
    add: Annotated[Names, Option(metavar="NAME", help="Put in a player, new or not.")] = None,
    drop: Annotated[Names, Option(metavar="PLAYER", help="Take a player out.")] = None,
) -> Report:
    """Show a team, and change what is given."""
    found = find_league(league)
    entry, changes = selectors.get_entry(OPERATOR, find_team(found, name).id), TeamChanges()
    with locked(found.id):
        leaving = [player.id for player in players_of(found.club).find_all(drop or ())]
        staying = [player for player in squad_of(entry) if player not in leaving]
        changes["players"] = staying + players_named(OPERATOR, found, add or ())
        if venue is not None:
            changes["venue"] = venue
        if division is not None:
            changes["group"] = division
        if captain is not None:
            changes["captain"] = players_of(found.club).find(captain).id
        change_team(OPERATOR, entry, **changes)
    moved_on(found)
    row = _row(selectors.entrant(entry))
    labels = {"Team": "name", "Division": "group", "Venue": "venue", "Captain": "captain"}
    return Report(row, facts({k: row[v] for k, v in (labels | {"Squad": "players"}).items()}))


def _row(team: Entrant) -> Row:
    return {
        "id": team.id,
        "name": team.name,
        "group": team.group,
        "venue": team.venue,
        "captain": team.captain and team.captain.name,
        "players": [player.name for player in team.players],
    }


ACTIONS = (teams, add_teams, team)
