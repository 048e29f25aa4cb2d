"""A published round: its tables, its printouts, its clock and its bots."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from django.core.management import CommandError
from typer import Argument, Option

from games.models import Match
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.bots import play_due_bots
from tournaments.management.naming import TournamentName, caught_up, find_tournament
from tournaments.management.reports import Report, counted, listing, working
from tournaments.management.tournament.arguments import (
    RoundNumber,
    StageNumber,
    also_open,
    done,
    find_round,
    find_rounds,
)
from tournaments.management.tournament.sheets import (
    also_open_lines,
    entry_name,
    round_title,
    sheet_json,
    sheet_lines,
    side_names,
    table_json,
    where,
)
from tournaments.models import Pairing, Play, Tournament
from tournaments.presenters.score_sheets import blank_rows
from tournaments.presenters.seating import by_name
from tournaments.presenters.sittings import Sitting
from tournaments.selectors import Sheet, Table
from tournaments.selectors.tournaments import draft_rounds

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
    others = [] if round else also_open(event, sheet.round)
    sheet = _only_missing(sheet) if missing else sheet
    lines = [*sheet_lines(sheet), *also_open_lines(others)]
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
    event = find_tournament(tournament)
    rounds = find_rounds(event, round, stage)
    sittings = by_name(selectors.sheets_of(rounds))
    seats = list(map(_seat, sittings))
    rows = [
        seat | {"table": seat["table"] or sitting.table.status}
        for seat, sitting in zip(seats, sittings, strict=True)
    ]
    columns = {"Name": "name", "Table": "table", "Partner": "partner", "Against": "opponents"}
    title = " and ".join(map(round_title, rounds))
    return Report(seats, [title, *listing(rows, columns, "").lines, *_draft_hint(event, round)])


def score_sheets(
    tournament: TournamentName, round: RoundNumber = None, stage: StageNumber = None
) -> Report:
    """Print a blank sheet for each open table with real tiles."""
    event = find_tournament(tournament)
    sheets = selectors.sheets_of(find_rounds(event, round, stage))
    needed = [
        (sheet, each) for sheet in sheets for each in sheet.missing if each.play == Play.TABLE
    ]
    lines = [line for sheet, table in needed for line in _blank_sheet(event, sheet, table)]
    data = [table_json(table) for _, table in needed]
    return Report(data, lines or ["No table needs a score sheet.", *_draft_hint(event, round)])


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


def _draft_hint(tournament: Tournament, asked: int | None) -> list[str]:
    is_waiting = asked is None and draft_rounds(tournament).exists()
    return ["The next round is still a draft. Publish it, then print it."] if is_waiting else []


def _only_missing(sheet: Sheet) -> Sheet:
    return replace(sheet, tables=sheet.missing, byes=[], notes=[])


def _seat(sitting: Sitting) -> dict[str, object]:
    table, player, names = sitting.table, sitting.player, side_names(sitting.table)
    entry = next(each for each in table.sides[sitting.side] if player in each.players)
    return {
        "name": entry_name(entry) if len(entry.players) == 1 else player.name,
        "entry": entry.id,
        "table": table.played_at,
        "partner": next((partner.name for partner in sitting.partners), None),
        "opponents": names[: sitting.side] + names[sitting.side + 1 :],
    }


def _blank_sheet(tournament: Tournament, sheet: Sheet, table: Table) -> Iterator[str]:
    for number in range(1, table.best_of + 1):
        match = f"Match {number}, best of {table.best_of}" if table.best_of > 1 else ""
        yield from _blank_match(tournament, sheet, table, match)


def _blank_match(tournament: Tournament, sheet: Sheet, table: Table, match: str) -> Iterator[str]:
    game = tournament.game_in(sheet.round.stage)
    stage = f"Stage {table.stage}" if sheet.has_stages else ""
    group = f"Group {table.group}" if sheet.has_groups else ""
    yield ". ".join(filter(None, [tournament.name, stage, group, where(table), match]))
    yield from (f"  {note}" for note in game.notes_for_scorers())
    yield from (f"  Side {n}: {name}" for n, name in enumerate(side_names(table), start=1))
    yield " " * 6 + "".join(f"  {f'Side {n + 1}':<12}" for n in range(len(table.sides))).rstrip()
    hands = (row.double or row.number for row in blank_rows(game, HANDS_ON_A_SHEET))
    for label in [*hands, "Total", "Signed"]:
        yield f"{label:>6}" + f"  {'_' * 12}" * len(table.sides)
    yield ""


ACTIONS = (round_, seating, score_sheets, clock, call_time, play_bots, results)
