"""A published round: its tables, its printouts, its clock and its bots."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from django.core.management import CommandError
from typer import Argument, Option

from games.models import Match
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.names import sort_key
from tournaments.management.bots import play_due_bots
from tournaments.management.naming import TournamentName, caught_up, find_tournament
from tournaments.management.reports import Report, counted, listing, working
from tournaments.management.tournament.arguments import (
    RoundNumber,
    StageNumber,
    done,
    find_round,
    open_tables,
)
from tournaments.management.tournament.sheets import (
    entry_name,
    round_title,
    sheet_json,
    sheet_lines,
    side_names,
    table_json,
    table_line,
    where,
)
from tournaments.models import Pairing, Play, Tournament
from tournaments.selectors import Sheet, Table

HANDS_ON_A_SHEET = 12


def round_(
    tournament: TournamentName,
    round: RoundNumber = None,
    stage: StageNumber = None,
    missing: Annotated[bool, Option("--missing", help="Only tables with no result.")] = False,
) -> Report:
    """Show a round by table, with its scores and what is missing or disputed."""
    event = find_tournament(tournament)
    sheet = selectors.round_sheet(find_round(event, round, stage))
    # A knockout's later matches open as soon as their sides are known.
    others = (
        [] if round else [each for each in open_tables(event) if each.round != sheet.round.number]
    )
    sheet = _only_missing(sheet) if missing else sheet
    lines = [*sheet_lines(sheet), *(f"Also open: {table_line(table)}" for table in others)]
    return Report(sheet_json(sheet) | {"also_open": list(map(table_json, others))}, lines)


def results(tournament: TournamentName) -> Report:
    """Show every published round."""
    sheets = selectors.round_sheets(find_tournament(tournament))
    lines = [line for sheet in sheets for line in ("", *sheet_lines(sheet))][1:]
    return Report(list(map(sheet_json, sheets)), lines or ["No round has been published yet."])


def seating(
    tournament: TournamentName, round: RoundNumber = None, stage: StageNumber = None
) -> Report:
    """List everyone by name, with their table, to pin on the wall."""
    sheet = selectors.round_sheet(find_round(find_tournament(tournament), round, stage))
    seats = [seat for table in sheet.tables + sheet.byes for seat in _seats(table)]
    seats.sort(key=lambda seat: sort_key(str(seat["name"])))
    rows = [seat | {"table": seat["table"] or "bye"} for seat in seats]
    columns = {"Name": "name", "Table": "table", "Partner": "partner", "Against": "opponents"}
    return Report(seats, [round_title(sheet.round), *listing(rows, columns, "").lines])


def score_sheets(
    tournament: TournamentName, round: RoundNumber = None, stage: StageNumber = None
) -> Report:
    """Print a blank sheet for each open table with real tiles."""
    event = find_tournament(tournament)
    sheet = selectors.round_sheet(find_round(event, round, stage))
    tables = [table for table in sheet.missing if table.play == Play.TABLE]
    lines = [line for table in tables for line in _blank_sheet(event, table)]
    return Report(list(map(table_json, tables)), lines or ["No table needs a score sheet."])


def clock(
    tournament: TournamentName,
    minutes: Annotated[int | None, Argument(help="Call time this many minutes from now.")] = None,
    stop: Annotated[bool, Option("--stop", help="Stop the clock.")] = False,
    round: RoundNumber = None,
) -> Report:
    """Set the round's clock, or stop it. `round` shows the time left."""
    if (minutes is None) != stop:
        raise CommandError("Either give the minutes, or --stop.")
    event = find_tournament(tournament)
    found = find_round(event, round, None)
    services.set_clock(OPERATOR, found, minutes)
    state = "the clock is stopped" if stop else f"time is called in {minutes} min"
    return done(event, f"{round_title(found)}: {state}.")


def call_time(tournament: TournamentName, round: RoundNumber = None) -> Report:
    """Have every table finish the hand in play, and show those that are missing."""
    event = find_tournament(tournament)
    found = find_round(event, round, None)
    services.call_time(OPERATOR, found)
    found.refresh_from_db()
    sheet = _only_missing(selectors.round_sheet(found))
    return done(event, *sheet_lines(sheet), round=sheet_json(sheet))


def play_bots(tournament: TournamentName) -> Report:
    """Play the bots' moves here, without a server, until a person is needed."""
    event, moves = find_tournament(tournament), 0
    matches = Match.objects.filter(pairing__tournament=event)
    with working("Playing") as tell:

        def progress(more: int) -> None:
            over = event.pairings.filter(status=Pairing.Status.FINISHED).count()
            tell(f"Playing: {counted(over, 'table')} finished, {counted(moves + more, 'move')}")

        while played := play_due_bots(matches, progress):
            moves += played
            caught_up(event)
    return done(event, f"The bots made {counted(moves, 'move')}.", moves=moves)


def _only_missing(sheet: Sheet) -> Sheet:
    return replace(sheet, tables=sheet.missing, byes=[], notes=[])


def _seats(table: Table) -> Iterator[dict[str, object]]:
    names = side_names(table)
    for number, side in enumerate(table.sides):
        people = [(player, entry) for entry in side for player in entry.players]
        for player, entry in people:
            partners = [other.name for other, _ in people if other != player]
            yield {
                "name": entry_name(entry) if len(entry.players) == 1 else player.name,
                "entry": entry.id,
                "table": None if table.is_bye else table.number,
                "partner": partners[0] if partners else None,
                "opponents": names[:number] + names[number + 1 :],
            }


def _blank_sheet(tournament: Tournament, table: Table) -> Iterator[str]:
    yield f"{tournament.name}. {where(table)}"
    yield from (f"  Side {n}: {name}" for n, name in enumerate(side_names(table), start=1))
    yield " " * 6 + "".join(f"  {f'Side {n + 1}':<12}" for n in range(len(table.sides))).rstrip()
    hands = range(1, (tournament.game.hands or HANDS_ON_A_SHEET) + 1)
    for label in [*hands, "Total", "Signed"]:
        yield f"{label:>6}" + f"  {'_' * 12}" * len(table.sides)
    yield ""


ACTIONS = (round_, seating, score_sheets, clock, call_time, play_bots, results)
