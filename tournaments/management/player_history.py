"""A player's past events, and their record with and against another."""

from typing import Annotated

from typer import Argument

from tournaments.management.club_history import up_to_date
from tournaments.management.naming import ClubName, PlayerName, find_club, players_of
from tournaments.management.reports import Report, grid, listing
from tournaments.seasons.selectors import players


def history(club: ClubName, player: PlayerName) -> Report:
    """List the finished events that a player played in, newest first."""
    found = players_of(up_to_date(find_club(club))).find(player)
    rows = [
        {
            "tournament": each.tournament_id,
            "name": each.tournament.name,
            "date": each.day,
            "place": each.place,
            "wins": each.wins,
        }
        for each in players.placings_of(found)
    ]
    columns = {"Date": "date", "Event": "name", "Place": "place", "Wins": "wins"}
    return listing(rows, columns, f"{found} has not played in a finished event.")


def versus(
    club: ClubName,
    player: PlayerName,
    other: Annotated[str, Argument(metavar="OTHER", help="Another player.")],
) -> Report:
    """Show a player's rated matches against and with another."""
    both = players_of(up_to_date(find_club(club))).find_all([player, other])
    data = {key: own._asdict() for key, own in players.versus(*both)._asdict().items()}
    rows = [own | {"how": key.title()} for key, own in data.items()]
    columns = {"": "how", "Played": "played", "Won": "won", "Lost": "lost"}
    return Report(data, grid(rows, columns))


ACTIONS = (history, versus)
