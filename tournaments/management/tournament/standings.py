"""Who stands where and why, the bracket, and the exports."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors
from tournaments.accounts.callers import OPERATOR
from tournaments.management import files
from tournaments.management.naming import TournamentName, entries_of, find_tournament
from tournaments.management.reports import Report, grid, listing, shown, working
from tournaments.management.tournament.arguments import (
    EntryName,
    StageNumber,
    find_stage,
    winner_lines,
)
from tournaments.management.tournament.bracket import bracket_lines
from tournaments.management.tournament.sheets import entry_name, table_json
from tournaments.models import Tournament
from tournaments.presenters.standings import columns_of, metrics_in
from tournaments.selectors import Cell, Standing
from tournaments.standings import RoundScore, rounded

OneStage = Annotated[int | None, Option("--stage", help="One stage, not the whole event.")]
RECORD = ("wins", "points_for", "points_against")  # metrics that the record's columns show


def standings(
    tournament: TournamentName,
    stage: OneStage = None,
    group: Annotated[int | None, Option(help="One group of a round robin.")] = None,
    explain: Annotated[
        bool, Option("--why", help="Say what parts each row from the last.")
    ] = False,
    tag: Annotated[str | None, Option(help="Only the entries whose players all have it.")] = None,
) -> Report:
    """Show the standings, with their tie-breaks."""
    event = find_tournament(tournament)
    rows = _standings(event, stage) if group is None else _group(event, stage, group)
    if tag:
        rows = selectors.tag_named(event, tag).among(rows)
        lines = _table(event, rows, explain) if rows else [f"No entry here has the tag “{tag}”."]
        return Report(list(map(_json, rows)), lines)
    lines = _table(event, rows, explain) if rows else ["Nobody is playing yet."]
    won = winner_lines([entry.name for entry in selectors.winners(event)])
    return Report(list(map(_json, rows)), [*lines, *won])


def team_standings(tournament: TournamentName, stage: OneStage = None) -> Report:
    """Rank the teams that entries represent, by their wins and then difference."""
    teams = selectors.team_standings(find_tournament(tournament), stage)
    rows = [
        {
            "place": team.place,
            "name": team.name,
            "entries": [entry.id for entry in team.entries],
            "wins": team.wins,
            "points_for": team.points_for,
            "points_against": team.points_against,
            "difference": team.difference,
        }
        for team in teams
    ]
    columns = {"Place": "place", "Name": "name", "W": "wins", "Difference": "difference"}
    columns |= {"For": "points_for", "Against": "points_against"}
    return listing(rows, columns, "No entry represents a team.")


def why(tournament: TournamentName, entry: EntryName, stage: OneStage = None) -> Report:
    """Explain one entry's place, round by round."""
    event = find_tournament(tournament)
    entrant, rows = entries_of(event).find(entry), _standings(event, stage)
    index = next((at for at, row in enumerate(rows) if row.entry.id == entrant.id), None)
    if index is None:
        raise CommandError(f"{entrant} is not in these standings.")
    row, names = rows[index], {str(each.id): each.name for each in selectors.entrants(event)}
    rounds = [_round_json(score, names) for score in row.rounds]
    columns = {"Round": "round", "Result": "outcome", "For": "points_for"}
    verb = "was" if row.still_in and event.closed else "is"
    place = _still_in(event) if row.still_in else f"in place {row.place}"
    lines = [
        f"{entrant} {verb} {place}. {row.why or ''}".strip(),
        "",
        *_table(event, rows[max(0, index - 1) : index + 2], explain=True),
        "",
        *grid(rounds, columns | {"Against": "points_against", "Opponents": "opponents"}),
    ]
    return Report(_json(row) | {"rounds": rounds}, lines)


def bracket(
    tournament: TournamentName,
    stage: StageNumber = None,
    width: Annotated[
        int | None, Option(min=40, help="Columns to fit into; the terminal's by default.")
    ] = None,
) -> Report:
    """Draw a knockout's bracket, or its draft."""
    event = find_tournament(tournament)
    drafted = selectors.draft_bracket(OPERATOR, event) if stage is None else []
    cells = drafted or selectors.bracket(find_stage(event, stage))
    if not cells:
        raise CommandError(
            "There is no bracket: this stage is not a knockout, or is not drawn yet."
        )
    lines = bracket_lines(cells, width or shutil.get_terminal_size((120, 0)).columns)
    return Report(list(map(_cell_json, cells)), ["A draft", "", *lines] if drafted else lines)


def export(
    tournament: TournamentName,
    what: Annotated[
        Literal["standings", "team-standings", "results"],
        Argument(metavar="WHAT", help="What to export."),
    ],
    file: files.Destination = None,
    kind: files.Kind = None,
    force: files.Force = False,
) -> Report:
    """Write the standings or the results to a CSV or XLSX file."""
    from tournaments.presenters import exports

    exporters: dict[str, Callable[..., exports.Export]] = {
        "standings": exports.export_standings,
        "team-standings": exports.export_team_standings,
        "results": exports.export_results,
    }
    made = partial(exporters[what], OPERATOR, find_tournament(tournament))
    return files.save_export(made, file, kind, force=force)


def _standings(tournament: Tournament, stage: int | None) -> list[Standing]:
    with working("Ranking"):
        if stage is None:
            return selectors.standings(tournament)
        return selectors.stage_standings(tournament, selectors.get_stage(tournament, stage))


def _group(tournament: Tournament, stage: int | None, number: int) -> list[Standing]:
    found = find_stage(tournament, stage)
    groups = selectors.group_standings(tournament, found)
    if found.groups == 1 or number not in groups:
        raise CommandError(f"Stage {found.number} has no group {number}.")
    return groups[number]


def _json(row: Standing) -> dict[str, Any]:
    return {
        "place": row.place,
        "entry": row.entry.id,
        "name": row.entry.plain_name,
        "display_name": row.entry.name,
        "bot": row.entry.has_bot,
        "withdrawn": row.entry.withdrawn,
        "disqualified": row.entry.disqualified,
        "represents": row.entry.represents,
        "stage": row.stage,
        "group": row.group,
        "group_place": row.group_place,
        "still_in": row.still_in,
        "played": row.played,
        "wins": row.wins,
        "ties": row.ties,
        "losses": row.losses,
        "points_for": row.points_for,
        "points_against": row.points_against,
        "penalty_points": row.penalty_points,
        "cards": row.cards,
        "metrics": row.metrics,
        "decided_by": row.decided_by,
        "why": row.why and str(row.why),
    }


def _table(tournament: Tournament, rows: Sequence[Standing], explain: bool) -> Iterator[str]:
    metrics = [name for name in metrics_in(rows) if name not in RECORD]
    columns = {"Place": "place", "Name": "name", "Group": "group", "In group": "group_place"}
    columns |= {"W": "wins", "T": "ties", "L": "losses"}
    columns |= {"For": "points_for", "Against": "points_against", "Penalty": "penalty_points"}
    columns |= {each.label: name for each, name in zip(columns_of(metrics), metrics, strict=True)}
    columns |= {"Cards": "cards", "State": "state"} | (
        {"Why": "why"} if explain else {"Decided by": "decided_by"}
    )
    cells = [{**row.metrics, **_json(row), **_in_words(tournament, row)} for row in rows]
    return grid(cells, columns)


def _still_in(tournament: Tournament) -> str:
    return "still in at the close" if tournament.closed else "still in"


def _in_words(tournament: Tournament, row: Standing) -> dict[str, object]:
    state = _still_in(tournament) if row.still_in else ""
    if row.entry.withdrawn:
        state = "disqualified" if row.entry.disqualified else "withdrawn"
    return {
        "place": None if row.still_in else row.place,
        "name": entry_name(row.entry),
        "penalty_points": row.penalty_points or None,
        "decided_by": shown(row.decided_by).replace("_", " "),
        "state": state,
    }


def _round_json(score: RoundScore[str], names: Mapping[str, str]) -> dict[str, object]:
    return {
        "round": score.round,
        "outcome": score.outcome,
        "points_for": score.points_for,
        "points_against": rounded(score.points_against),
        "opponents": [names[entry] for entry in score.opponents()],
    }


def _cell_json(cell: Cell) -> dict[str, object]:
    slots = [
        {
            "entry": slot.entry and slot.entry.id,
            "seed": slot.seed,
            "score": slot.score,
            "won": slot.won,
        }
        for slot in cell.slots
    ]
    return {"key": cell.key, "section": cell.section, "slots": slots} | {
        "pairing": table_json(cell.table)
    }


ACTIONS = (standings, team_standings, why, bracket, export)
