"""Player lists on their way in, and exports on their way out."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.core.management import CommandError
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Club
from tournaments.management.reports import Report, grid, shown, working

if TYPE_CHECKING:
    from tournaments.clubs.services.imports import Import
    from tournaments.presenters.exports import Export

ListFile = Annotated[
    str, Argument(metavar="FILE", help="CSV, TSV, plain text or XLSX; - for standard input.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would happen, and change nothing.")]
Destination = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="A .csv or .xlsx file, a folder, or - for standard output."),
]
Kind = Annotated[
    Literal["csv", "xlsx"] | None,
    Option("--format", help="For when the file's name does not say. CSV by default."),
]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]

COLUMNS = {
    "Row": "row",
    "Name": "name",
    "Member": "member_number",
    "E-mail": "email",
    "Rating": "rating",
    "Status": "status",
    "Was": "was",
}


def import_list(club: Club, file: str, *, dry_run: bool) -> "Import":
    from tournaments.clubs.lists import MAX_BYTES
    from tournaments.clubs.services.imports import import_players, preview_import

    if file == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        with Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    with working("Reading the list"):
        return (preview_import if dry_run else import_players)(OPERATOR, club, data)


def import_summary(imported: "Import", *, dry_run: bool) -> dict[str, Any]:
    statuses = Counter(row.status.value for row in imported.rows)
    rows = [
        {
            "row": row.row,
            "status": row.status.value,
            "id": None if dry_run and row.player._state.adding else row.player.id,
            "name": row.player.name,
            "member_number": row.player.member_number,
            "email": row.player.email,
            "rating": row.player.rating,
            "before": row.before,
        }
        for row in imported.rows
    ]
    return {
        "dry_run": dry_run,
        **{status: statuses[status] for status in ("new", "updated", "existing", "repeated")},
        "rows": rows,
        "skipped": [{"row": row.row, "text": row.text} for row in imported.skipped],
    }


def import_lines(summary: dict[str, Any]) -> Iterator[str]:
    """A preview shows every row, and an import only those that changed a known player."""
    rows = [
        row | {"was": [shown(value) or "blank" for value in row["before"].values()]}
        for row in summary["rows"]
        if summary["dry_run"] or row["before"]
    ]
    yield from grid(rows, COLUMNS)
    yield from (f"Skipped row {row['row']}: {row['text']}" for row in summary["skipped"])
    counts = "{new} new, {updated} updated, {existing} already in the club".format(**summary)
    twice = f", {summary['repeated']} listed twice" if summary["repeated"] else ""
    outcome = "Dry run, so nothing has changed" if summary["dry_run"] else "Imported"
    yield f"{outcome}: {counts}{twice}."


def save_export(
    export: Callable[[str], "Export"], file: str | None, kind: str | None, *, force: bool
) -> Report:
    path = Path(file or ".")
    with working("Exporting"):
        made = export(_kind(path, kind))
    if file == "-":
        sys.stdout.buffer.write(made.data)
        sys.stdout.flush()
        sys.exit()  # a report would follow the file down the pipe
    path = path / made.name if path.is_dir() else path
    try:
        with path.open("wb" if force else "xb") as opened:
            opened.write(made.data)
    except FileExistsError:
        raise CommandError(f"{path} exists. Add --force to replace it.") from None
    return Report({"file": str(path), "bytes": len(made.data)}, [f"Wrote {path}."])


def _kind(path: Path, asked: str | None) -> str:
    ending = "" if path.is_dir() else path.suffix.lower().removeprefix(".")
    if asked and ending in ("csv", "xlsx") and asked != ending:
        raise CommandError(f"{path} cannot be in the format {asked}. Leave out --format.")
    return asked or ending or "csv"
