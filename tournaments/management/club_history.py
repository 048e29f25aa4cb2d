"""A club's ratings, and its results on their way in and out.

What reads or writes a workbook is imported where it is used, so that other commands start sooner.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from django.core.management import CommandError
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Club
from tournaments.management.files import DryRun, Force, file_bytes, save_export
from tournaments.management.naming import ClubName, Yes, find_by_id, find_club
from tournaments.management.reports import Report, counted, grid, listing, shown, working
from tournaments.seasons.selectors import ratings as stored
from tournaments.seasons.services import history

if TYPE_CHECKING:
    from tournaments.seasons.selectors.sheet_plans import SheetPlan
    from tournaments.seasons.sheets.reader import ResultsSheet

MOST_FAULTS = 10
EVENT_COLUMNS = {
    "Date": "date",
    "Event": "name",
    "Game": "preset",
    "Target": "target",
    "Entries": "entries",
    "Results": "results",
}


def up_to_date(club: Club) -> Club:
    """Do the worker's part here, since none may be running."""
    with working("Working out places and ratings") as show:
        history.catch_up(club, lambda done: show(f"Working out places and ratings: {done}"))
    return club


def ratings(club_name: ClubName) -> Report:
    """List the ratings that the club's results give, best first."""
    rows = [
        {
            "player": each.player.id,
            "name": each.player.name,
            "display_name": each.player.label,
            "rating": round(each.rating, 1),
            "uncertainty": round(each.uncertainty, 1),
            "matches": each.matches,
            "provisional": each.provisional,
        }
        for each in stored.ratings(up_to_date(find_club(club_name)))
    ]
    figures = ("rating", "uncertainty", "matches", "provisional")
    columns = {"Name": "display_name"} | {key.title(): key for key in figures}
    return listing(rows, columns, "Nobody has a rated match yet.")


def import_results(
    club_name: ClubName,
    file: Annotated[str, Argument(help="A results sheet as CSV or XLSX; - for standard input.")],
    preset: Annotated[
        str | None, Option(help="The game. By default partnership for pairs, and block otherwise.")
    ] = None,
    season: Annotated[
        str, Option(metavar="NAME", help="Count them in this season, made by wins if it is new.")
    ] = "",
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 03/07/2025.")
    ] = None,
    dry_run: DryRun = False,
) -> Report:
    """Bring in past results: a row for each table, with its date, its sides and their scores."""
    from tournaments.seasons.selectors.sheet_plans import plan_sheet
    from tournaments.seasons.services.imports import import_sheet

    club, done = find_club(club_name), None
    with _naming_every_fault(), working("Reading the sheet") as show:
        sheet = _read(file, day_first)
        if dry_run:
            plan = plan_sheet(OPERATOR, club, sheet, preset, season)
        else:
            plan, done = import_sheet(
                OPERATOR, club, sheet, preset, season, lambda n: show(f"Storing results: {n:,}")
            )
    summary = _summary(plan) | {"club": club.slug, "dry_run": dry_run, "id": done and done.id}
    if done:
        up_to_date(club)
    return Report(summary, _lines(summary))


def _read(file: str, day_first: bool | None) -> "ResultsSheet":
    from tournaments.seasons.sheets.reader import MAX_BYTES, read_sheet

    return read_sheet(file_bytes(file, MAX_BYTES), day_first=day_first)


@contextmanager
def _naming_every_fault() -> Iterator[None]:
    """In one line, as every mistake is, but with the cause of each of the first few rows."""
    from tournaments.clubs.lists import UnreadableList
    from tournaments.seasons.sheets.dates import UnclearDates

    try:
        yield
    except UnclearDates as refusal:
        raise CommandError(f"{refusal} Add --day-first or --month-first.") from None
    except UnreadableList as refusal:
        faults = [str(each) for each in refusal.problems[:MOST_FAULTS]]
        if more := len(refusal.problems) - len(faults):
            faults.append(f"And {counted(more, 'more row')}.")
        raise CommandError(" ".join([*faults, "Nothing was imported."])) from None


def _summary(plan: "SheetPlan") -> dict[str, Any]:
    events = [
        {
            "date": event.day,
            "name": event.name,
            "preset": event.game.preset,
            "target": event.game.target,
            "entries": len(event.entries),
            "results": len(event.tables),
        }
        for event in plan.events
    ]
    return {
        "events": events,
        "results": plan.results,
        "skipped_events": [{"date": event.day, "name": event.name} for event in plan.known],
        "skipped_rows": [{"row": row.row, "text": row.text} for row in plan.sheet.skipped],
        "new_players": [player.name for player in plan.new_players],
        "season": plan.season.name if plan.season and plan.events else None,
        "new_season": plan.makes_season,
        "notes": list(map(str, plan.notes)),
    }


def _lines(summary: dict[str, Any]) -> Iterator[str]:
    if summary["dry_run"]:
        yield from grid(summary["events"], EVENT_COLUMNS)
    if summary["dry_run"] and summary["new_players"]:
        yield f"New players: {', '.join(summary['new_players'])}"
    yield from (f"Skipped row {row['row']}: {row['text']}" for row in summary["skipped_rows"])
    for event in summary["skipped_events"]:
        yield f"Skipped {event['name']} of {event['date']}, which the club already has."
    yield from (f"Note: {note}" for note in summary["notes"])
    if summary["season"]:
        yield f"Season: {summary['season']}{' (new, by wins)' if summary['new_season'] else ''}"
    counts = [
        counted(len(summary["events"]), "event"),
        counted(summary["results"], "result"),
        counted(len(summary["new_players"]), "new player"),
    ]
    outcome = "Dry run, so nothing has changed" if summary["dry_run"] else "Imported"
    yield f"{outcome}: {', '.join(counts)}."
    if summary["id"]:
        yield f"To undo it: boneyard club take-back {summary['club']} {shown(summary['id'])}"


def imports(club_name: ClubName) -> Report:
    """List the results sheets that have been imported, newest first."""
    from tournaments.seasons.selectors.sheet_plans import imports_of

    names = ("id", "created_at", "first_day", "last_day", "events", "results")
    rows = list(imports_of(OPERATOR, find_club(club_name)).values(*names))
    headings = ("Id", "Imported", "From", "To", "Events", "Results")
    return listing(rows, dict(zip(headings, names, strict=True)), "Nothing has been imported.")


def take_back(
    club_name: ClubName,
    import_id: Annotated[str, Argument(metavar="IMPORT", help="Its id, from `club imports`.")],
    yes: Yes = False,
) -> Report:
    """Remove the events that an import brought in. Its players stay."""
    from tournaments.seasons.services import imports as services

    club = find_club(club_name)
    done = find_by_id("import", club.results_imports.all(), import_id)
    events = counted(done.tournaments.count(), "event")
    if not yes:
        raise CommandError(f"This removes {events}, with any corrections to them. Add --yes.")
    with working("Taking it back"):
        services.take_back(OPERATOR, club, done.id)
    up_to_date(club)
    return Report({"id": done.id}, [f"Took back {events}."])


def export(
    club_name: ClubName,
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="An .xlsx file, a folder, or - for output.")
    ] = None,
    force: Force = False,
) -> Report:
    """Write the club's players, events, results, seasons and ratings to a workbook."""
    from tournaments.seasons.presenters.exports import export_club

    club = find_club(club_name)
    if file and file.lower().endswith(".csv"):
        raise CommandError("A club's export has several sheets, so name an .xlsx file.")
    return save_export(lambda kind: export_club(OPERATOR, club), file, "xlsx", force=force)


def recount(club_name: ClubName) -> Report:
    """Work out the club's places, records and ratings again from its results."""
    club = find_club(club_name)
    history.start_afresh(OPERATOR, club)
    return Report({"slug": up_to_date(club).slug}, [f"Worked out the history of {club} again."])


ACTIONS = (ratings, import_results, imports, take_back, export, recount)
