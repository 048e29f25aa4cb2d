"""Tables and rounds, as JSON and as text."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any

from tournaments.management.reports import counted, grid
from tournaments.models import Pairing, Play, Result, Round
from tournaments.presenters.clocks import Clock, seconds_left, shared_clock
from tournaments.selectors import Entrant, Sheet, Table
from tournaments.standings.score_text import dashed, in_full


def entry_name(entry: Entrant) -> str:
    return f"{entry.name} (bot)" if entry.has_bot else entry.name


def side_names(table: Table) -> list[str]:
    return [" & ".join(map(entry_name, side)) or "?" for side in table.sides]


def score_text(scores: Iterable[int] | None) -> str:
    return dashed(scores or ())


def result_text(result: Result) -> str:
    return in_full(result.scores, result.matches)


def played_text(table: Table) -> str:
    """A forfeit has no score to show, since its sides are not charged mirror images."""
    is_forfeit = table.result and table.result.kind == Result.Kind.FORFEIT
    return "" if is_forfeit else in_full(table.scores or (), table.matches).strip()


def where(table: Table) -> str:
    place = f"Round {table.round}" + (f", table {table.number}" if table.has_table else "")
    return place + (f" ({table.key})" if table.key else "")


def table_line(table: Table) -> str:
    line = f"{where(table)}: {' v '.join(side_names(table))}"
    return ", ".join(filter(None, [line, played_text(table), state_text(table)]))


def state_text(table: Table) -> str:
    if table.disputed:
        return "disputed: " + " or ".join(result_text(report) for report in table.reports)
    if table.reports:
        return f"reported {result_text(table.reports[0])}"
    if table.awaits_sides:
        return f"not dealt: {len(table.ready_sides)} of 2 sides ready"
    if table.is_open:
        return "in play online" if table.play == Play.ONLINE else "missing"
    if table.absentees:
        return f"absent: {', '.join(map(str, table.absentees))}"
    return "" if table.status == Pairing.Status.FINISHED else table.status


def table_json(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "stage": table.stage,
        "round": table.round,
        "table": table.number,
        "has_table": table.has_table,
        "key": table.key,
        "group": table.group,
        "play": table.play,
        "status": table.status,
        "sides": table.side_ids,
        "players": table.player_ids,
        "names": table.plain_names,
        "display_names": table.names,
        "match": table.match_id,
        "best_of": table.best_of,
        "scores": table.scores,
        "matches": table.matches,
        "places": table.places,
        "disputed": table.disputed,
        "ends_at": table.ends_at,
        "time_called": table.time_called,
    }


def sheet_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "stage": sheet.round.stage.number,
        "round": sheet.round.number,
        "ends_at": sheet.round.ends_at,
        "time_called": sheet.round.time_called,
        "tables": list(map(table_json, sheet.tables)),
        "byes": list(map(table_json, sheet.byes)),
        "notes": [str(note.phrase) for note in sheet.notes],
    }


def round_title(round: Round) -> str:
    if round.tournament.stages.count() > 1:
        return f"Stage {round.stage.number}, round {round.number}"
    return f"Round {round.number}"


def also_open_lines(tables: Iterable[Table]) -> list[str]:
    return [f"Also open: {table_line(table)}" for table in tables]


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    is_draft = sheet.round.status == Round.Status.DRAFT
    yield round_title(sheet.round) + (", a draft" if is_draft else _progress(sheet))
    yield from _tables(sheet.tables, is_draft)
    if byes := [side_names(table)[0] for table in sheet.byes]:
        yield f"{'Bye' if len(byes) == 1 else 'Byes'}: {', '.join(byes)}"
    yield from (f"Note: {note.phrase}" for note in sheet.notes)
    if is_draft and sheet.round.outdated:
        yield "Note: A result has changed since this draft was edited. Consider a redraw."


def _progress(sheet: Sheet) -> str:
    text = f", {counted(len(sheet.missing), 'table')} to come" if sheet.missing else ""
    if clock := shared_clock(sheet.tables):
        return f"{text}, {left}" if (left := _time_left(clock)) else text
    return f"{text}, time called" if sheet.round.time_called else text


def _time_left(clock: Clock | Table) -> str:
    if clock.time_called:
        return "time called"
    seconds = seconds_left(clock)
    return "" if seconds is None else f"{ceil(seconds / 60)} min left"


def _tables(tables: Sequence[Table], is_draft: bool) -> Iterator[str]:
    most = max((len(table.sides) for table in tables), default=0)
    sides = {f"Side {number + 1}": str(number) for number in range(most)}
    grouped = any(table.group > 1 for table in tables)
    clocks_differ = shared_clock(tables) is None
    rows = [
        {
            **{str(number): name for number, name in enumerate(side_names(table))},
            "table": table.played_at,
            "key": table.key,
            "group": table.group if grouped else None,
            "score": played_text(table),
            "state": _drafted(table) if is_draft else state_text(table),
            "clock": _time_left(table) if table.is_open and clocks_differ else None,
            "match": table.match_id,
        }
        for table in tables
    ]
    columns = {"Table": "table", "Key": "key", "Group": "group", **sides}
    columns |= {"Score": "score", "State": "state", "Clock": "clock", "Match": "match"}
    return grid(rows, columns)


def _drafted(table: Table) -> str:
    away = [entry.name for side in table.sides for entry in side if not entry.is_playing]
    if away:
        return f"not here: {', '.join(away)}"
    return "online" if table.play == Play.ONLINE else ""
