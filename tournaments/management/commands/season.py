from typing import Annotated, Any, Literal

from django.core.management import CommandError
from django_typer.management import TyperCommand
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.management.club_history import up_to_date
from tournaments.management.files import Destination, Force, Kind, save_export
from tournaments.management.naming import ClubName, find_club, find_season
from tournaments.management.reports import Report, grid, listing, offer
from tournaments.seasons.models import Season
from tournaments.seasons.selectors.seasons import named_rows, seasons_of, table_of
from tournaments.seasons.services import seasons

SeasonName = Annotated[str, Argument(metavar="SEASON", help="Its name or id.")]
Points = Annotated[
    Literal["wins", "places"] | None,
    Option(help="What earns points. By default wins, or places with --place-points."),
]
PlacePoints = Annotated[
    str | None, Option(metavar="A,B,…", help="For first place, second and so on: 10,8,6,5.")
]
Attendance = Annotated[int | None, Option(help="Added to each event that a player plays in.")]
Best = Annotated[int | None, Option(help="Only so many of a player's events count; 0 for all.")]
COLUMNS = {
    "Id": "id",
    "Name": "name",
    "Points": "points",
    "By place": "place_points",
    "For taking part": "attendance_points",
    "Best": "best",
}


class Command(TyperCommand):
    help = "A club's seasons and their tables. A tournament joins one with --season."
    requires_system_checks = []


def add(
    club: ClubName,
    name: Annotated[str, Argument(help="The season's name.")],
    points: Points = None,
    place_points: PlacePoints = None,
    attendance_points: Attendance = None,
    best: Best = None,
) -> Report:
    """Add a season."""
    terms = _terms(name, points, place_points, attendance_points, best)
    return _shown(seasons.add_season(OPERATOR, find_club(club), **terms))


def list_(club: ClubName) -> Report:
    """List a club's seasons, the current one first."""
    rows = list(map(_described, seasons_of(find_club(club))))
    return listing(rows, COLUMNS, "There are no seasons yet.")


def change(
    club: ClubName,
    season: SeasonName,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    points: Points = None,
    place_points: PlacePoints = None,
    attendance_points: Attendance = None,
    best: Best = None,
) -> Report:
    """Change what is given. It reaches the events that have been played too."""
    if not (terms := _terms(name, points, place_points, attendance_points, best)):
        raise CommandError("Say what to change. See `boneyard season change --help`.")
    return _shown(seasons.change_season(OPERATOR, find_season(find_club(club), season), **terms))


def delete(club: ClubName, season: SeasonName) -> Report:
    """Delete a season that has no tournaments."""
    found = find_season(find_club(club), season)
    report = Report({"id": found.id}, [f"Deleted {found}."])
    seasons.delete_season(OPERATOR, found)
    return report


def standings(club: ClubName, season: SeasonName) -> Report:
    """Show a season's table. Points that do not count are in brackets."""
    found = find_season(up_to_date(find_club(club)), season)
    rows: list[dict[str, Any]] = [
        {
            "place": row.place,
            "player": player.id,
            "name": player.name,
            "display_name": player.label,
            "total": row.total,
            "events": [{"tournament": key, **own._asdict()} for key, own in row.events.items()],
        }
        for row, player in named_rows(found, table_of(found))
    ]
    shown = [row | {"events": " ".join(map(_points, row["events"]))} for row in rows]
    columns = {"Place": "place", "Name": "display_name", "Total": "total", "Events": "events"}
    return Report(rows, grid(shown, columns) if rows else ["None of its events has finished."])


def export(
    club: ClubName,
    season: SeasonName,
    file: Destination = None,
    kind: Kind = None,
    force: Force = False,
) -> Report:
    """Write a season's grid to a file."""
    from tournaments.seasons.presenters.exports import export_season

    found = find_season(up_to_date(find_club(club)), season)
    return save_export(lambda kind: export_season(found, kind), file, kind, force=force)


def _terms(
    name: str | None,
    points: str | None,
    typed: str | None,
    attendance: int | None,
    best: int | None,
) -> dict[str, Any]:
    given = {
        "name": name,
        "points": points or (Season.Points.PLACES if typed else None),
        "place_points": None if typed is None else seasons.typed_points(typed),
        "attendance_points": attendance,
    }
    terms = {key: value for key, value in given.items() if value is not None}
    return terms if best is None else terms | {"best": best or None}


def _points(event: dict[str, Any]) -> str:
    return str(event["points"]) if event["counted"] else f"({event['points']})"


def _described(season: Season) -> dict[str, Any]:
    return {key: getattr(season, key) for key in COLUMNS.values()}


def _shown(season: Season) -> Report:
    return Report(_described(season), grid([_described(season)], COLUMNS))


offer(Command, add, list_, change, delete, standings, export)
