"""The league's tables, and the players' averages."""

from typing import Annotated

from typer import Option

from tournaments import selectors
from tournaments.management.league.arguments import LeagueName, find_league
from tournaments.management.reports import Report, Row, listing
from tournaments.presenters.leagues.tables import TableRow, league_tables
from tournaments.selectors.leagues import averages as counted
from tournaments.selectors.leagues.teams import teams_of

TABLE = {
    "Division": "group",
    "#": "place",
    "Team": "name",
    "P": "played",
    "W": "wins",
    "D": "ties",
    "L": "losses",
    "F": "points_for",
    "A": "points_against",
    "Pts": "league_points",
    "Form": "form",
}
AVERAGES = {"#": "place", "Name": "name", "Team": "team", "P": "played", "W": "won", "L": "lost"}


def table(league: LeagueName) -> Report:
    """Show each division's table."""
    found = find_league(league)
    tables = league_tables(found, selectors.get_stage(found, 1))
    rows = [_row(each.group, row) for each in tables for row in each.rows]
    return listing(rows, TABLE, "There are no teams yet.")


def _row(group: int, row: TableRow) -> Row:
    figures = ("played", "wins", "ties", "losses", "points_for", "points_against")
    return {
        "group": group,
        "place": row.place,
        "entry": row.standing.entry.id,
        "name": row.standing.entry.name,
        **{name: getattr(row.standing, name) for name in figures},
        "league_points": row.points,
        "form": "".join(letter for _, letter in row.form),
    }


def averages(
    league: LeagueName,
    players: Annotated[int | None, Option(min=1, max=2, help="1 for singles, 2 for pairs.")] = None,
) -> Report:
    """Show the boards that each player has won."""
    found = find_league(league)
    teams = teams_of(found)
    rows = [
        {
            "place": row.place,
            "player": row.player.id,
            "name": row.player.name,
            "entry": row.entry,
            "team": teams[row.entry].name,
            "played": row.played,
            "won": row.won,
            "lost": row.lost,
        }
        for row in counted.averages(found, players)
    ]
    return listing(rows, AVERAGES, "No card is in yet.")


ACTIONS = (table, averages)
