"""Player lists on their way in, and exports on their way out."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.core.management import CommandError
from typer import Argument, Option

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments.management.reports import Report, grid, shown, working

if TYPE_CHECKING:
    from tournaments.clubs.lists import Choice
    from tournaments.clubs.services.imports import Import
    from tournaments.presenters.exports import Export

ListFile = Annotated[
    str, Argument(metavar="FILE", help="CSV, TSV, plain text or XLSX; - for standard input.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would happen, and change nothing.")]
Columns = Annotated[
    str | None,
    Option(
        metavar="A,B,…",
        help="What each column holds, from the left: skip, name, first-name, last-name, "
        "member-number, email, rating, tags, represents, team, pair, partner, partner-email "
        "and so on.",
    ),
]
FirstRow = Annotated[
    int | None, Option(min=1, help="With --columns: the row on which the players begin.")
]
Destination = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="A .csv or .xlsx file, a folder, or - for standard output."),
]
Kind = Annotated[
    Literal["csv", "xlsx"] | None,
    Option("--format", help="For when the file's name does not say. CSV by default."),
]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]

SKIP = ("skip", "-", "")
COLUMNS = {
    "Row": "row",
    "Name": "display_name",
    "Member": "member_number",
    "E-mail": "email",
    "Rating": "rating",
    "Tags": "tags",
    "Status": "status",
    "Was": "was",
}


def list_bytes(file: str) -> bytes:
    from tournaments.clubs.lists import MAX_BYTES

    return file_bytes(file, MAX_BYTES)


def file_bytes(file: str, most: int) -> bytes:
    """One byte more than `most` is read, so that its reader can tell that it is too large."""
    if file == "-":
        return sys.stdin.buffer.read(most + 1)
    with Path(file).open("rb") as opened:
        return opened.read(most + 1)


def choice_of(columns: str | None, first_row: int | None) -> "Choice | None":
    from tournaments.clubs.lists import Choice, Role

    if columns is None:
        if first_row is not None:
            raise CommandError("--first-row goes with --columns.")
        return None
    typed = [word.strip().lower().replace("_", "-") for word in columns.split(",")]
    if unknown := next((word for word in typed if word not in (*Role, *SKIP)), None):
        raise CommandError(f"A column cannot be “{unknown}”. Use skip, {', '.join(Role)}.")
    return Choice([None if word in SKIP else Role(word) for word in typed], first_row)


@contextmanager
def reading_a_list() -> Iterator[None]:
    """Where the organiser must choose the columns, say what they are and how to."""
    from tournaments.clubs.lists import UnclearColumns

    try:
        with working("Reading the list"):
            yield
    except UnclearColumns as refusal:
        columns = refusal.layout.columns if refusal.layout else []
        titles = ", ".join(column.title for column in columns)
        hint = f"They are: {titles}. Say what each holds, as in --columns skip,name,partner."
        phrase = say("%(reason)s", reason=f"{refusal} {hint}")
        raise Malformed(refusal.code, phrase, **refusal.facts) from refusal


def import_summary(imported: "Import", *, dry_run: bool) -> dict[str, Any]:
    statuses = Counter(row.status.value for row in imported.rows)
    layout = imported.listed.layout
    rows = [
        {
            "row": row.row,
            "status": row.status.value,
            "id": None if dry_run and row.player._state.adding else row.player.id,
            "name": row.player.name,
            "display_name": row.player.label,
            "member_number": row.player.member_number,
            "email": row.player.email,
            "rating": row.player.rating,
            "tags": row.player.tags,
            "before": row.before,
        }
        for row in imported.rows
    ]
    return {
        "dry_run": dry_run,
        **{status: statuses[status] for status in ("new", "updated", "existing", "repeated")},
        "rows": rows,
        "skipped": [{"row": row.row, "text": row.text} for row in imported.listed.skipped],
        "columns": [{"title": each.title, "role": each.role} for each in layout.columns],
        "ignored_columns": layout.ignored,
        "warnings": list(map(str, imported.listed.warnings)),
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
    if ignored := summary["ignored_columns"]:
        yield f"Ignored columns: {', '.join(ignored)}"
    yield from (f"Warning: {warning}" for warning in summary["warnings"])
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
