"""Entering a whole list."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from django.core.management import CommandError
from typer import Option

from tournaments.accounts.callers import OPERATOR
from tournaments.management import files
from tournaments.management.naming import TournamentName, find_tournament
from tournaments.management.reports import Report, counted
from tournaments.management.tournament.entries import entered
from tournaments.models import Tournament

if TYPE_CHECKING:
    from tournaments.services.list_entries import ListEntries

InPairs = Annotated[
    bool, Option("--in-pairs", help="For fixed pairs, one player a row: take them two by two.")
]
CheckIn = Annotated[
    bool | None,
    Option(
        "--check-in/--no-check-in",
        help="Whether they are here. After the start, or with no check-in, they are by default.",
    ),
]


def import_(
    tournament: TournamentName,
    file: files.ListFile,
    in_pairs: InPairs = False,
    dry_run: files.DryRun = False,
    columns: files.Columns = None,
    first_row: files.FirstRow = None,
    check_in: CheckIn = None,
) -> Report:
    """Import a list into the club, and enter everyone on it who is not entered yet."""
    from tournaments.services import list_entries  # openpyxl is slow to load

    event, choice = find_tournament(tournament), files.choice_of(columns, first_row)
    if in_pairs and event.entry_size == 1:
        raise CommandError("In this tournament an entry is one player. Leave out --in-pairs.")
    service = list_entries.preview_list if dry_run else list_entries.enter_list
    with files.reading_a_list():
        listed = list_entries.read_entries(OPERATOR, event, files.list_bytes(file), choice)
        if listed.two_by_two and not in_pairs:
            raise CommandError(
                "This tournament is for fixed pairs. If partners follow each other, add --in-pairs."
            )
        done = service(OPERATOR, event, listed, checked_in=check_in)
    summary = files.import_summary(done.imported, dry_run=dry_run)
    summary |= {"checked_in": done.checked_in, "pairs": _pairs(done)}
    lines = [*files.import_lines(summary), *_lines(event, done, dry_run)]
    return Report(summary, lines) if dry_run else entered(event, done.made, *lines, **summary)


def _pairs(done: "ListEntries") -> list[dict[str, object]]:
    return [
        {"row": each.row, "team_name": each.team_name, "names": [p.name for p in each.players]}
        for each in done.planned
        if len(each.players) == 2
    ]


def _lines(tournament: Tournament, done: "ListEntries", dry_run: bool) -> Iterator[str]:
    if tournament.is_league:
        yield from (f"Squad on row {each.row}: {each}" for each in done.planned)
        return
    if tournament.entry_size == 2:
        yield from (f"Pair on row {each.row}: {each}" for each in done.planned)
    if done.planned and not done.checked_in:
        yield "The new entries are not checked in, and are not drawn until they are."
    elif done.planned and tournament.has_started:
        yield (
            "The tournament has begun, so the new entries are checked in and play from the next "
            "round. If they are not here yet, "
            + ("add --no-check-in." if dry_run else "check them out.")
        )
    if dry_run:
        yield f"It would make {counted(len(done.planned), 'entry', 'entries')}."


ACTIONS = (import_,)
