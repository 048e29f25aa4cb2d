"""From the start to a published round: the draft, and what can be done to it."""

from typing import Annotated

from django.core.management import CommandError
from typer import Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import TournamentName, entries_of, find_tournament
from tournaments.management.reports import Report
from tournaments.management.tournament.arguments import (
    EntryName,
    also_open,
    done,
    find_round,
    moved_on,
    next_line,
    state_of,
)
from tournaments.management.tournament.sheets import (
    also_open_lines,
    round_title,
    sheet_json,
    sheet_lines,
    table_json,
)
from tournaments.models import Round, Tournament
from tournaments.selectors import Draft

Version = Annotated[
    int | None,
    Option("--draft", metavar="VERSION", help="Refuse if the draft has changed since this one."),
]


def start(tournament: TournamentName) -> Report:
    """Start the tournament, and draw its first round."""
    event = find_tournament(tournament)
    warnings = [f"Warning: {warning}" for warning in selectors.setup_warnings(event)]
    services.start_tournament(OPERATOR, event)
    return _drawn(event, *warnings)


def draft(tournament: TournamentName) -> Report:
    """Show the draw that waits to be published."""
    found = _draft(find_tournament(tournament))
    return Report(_json(found), _lines(found))


def swap(
    tournament: TournamentName, one: EntryName, other: EntryName, version: Version = None
) -> Report:
    """Have two entries change places: in the draft, or in a knockout before they play."""
    event = find_tournament(tournament)
    first, second = entries_of(event).find_all([one, other])
    has_draft = selectors.draft(OPERATOR, event) is not None
    if not has_draft and event.has_started and selectors.current_stage(event).is_knockout:
        services.swap_seeds(OPERATOR, event, first.id, second.id)
    else:
        services.swap_in_draft(OPERATOR, event, _version(event, version), first.id, second.id)
    return _drawn(event, f"Swapped {first} with {second}.")


def redraw(tournament: TournamentName, version: Version = None) -> Report:
    """Drop the draft, and draw another."""
    event = find_tournament(tournament)
    services.redraw(OPERATOR, event, _version(event, version))
    return _drawn(event)


def publish(tournament: TournamentName, version: Version = None) -> Report:
    """Make the draft the round in play."""
    event = find_tournament(tournament)
    round = services.publish_draft(OPERATOR, event, _version(event, version))
    return _in_play(event, round)


def withdraw_round(tournament: TournamentName) -> Report:
    """Take back the current round, if no table has begun. It returns as a draft."""
    event = find_tournament(tournament)
    round = find_round(event, None, None)
    services.withdraw_round(OPERATOR, round)
    return _drawn(event, f"{round_title(round)} is withdrawn.")


def _draft(tournament: Tournament) -> Draft:
    found = selectors.draft(OPERATOR, tournament)
    if found is None:
        raise CommandError(f"There is no draft. {next_line(state_of(tournament))}")
    return found


def _version(tournament: Tournament, given: int | None) -> int:
    return _draft(tournament).version if given is None else given


def _drawn(tournament: Tournament, *lines: str) -> Report:
    """With the draft, or else the round in play."""
    tournament = moved_on(tournament)
    if found := selectors.draft(OPERATOR, tournament):
        return done(tournament, *lines, *_lines(found), draft=_json(found))
    if round := selectors.current_round(tournament):
        return _in_play(tournament, round, *lines)
    return done(tournament, *lines)


def _in_play(tournament: Tournament, round: Round, *lines: str) -> Report:
    sheet, others = selectors.round_sheet(round), also_open(tournament, round)
    data = sheet_json(sheet) | {"also_open": list(map(table_json, others))}
    return done(tournament, *lines, *sheet_lines(sheet), *also_open_lines(others), round=data)


def _json(found: Draft) -> dict[str, object]:
    return {
        "version": found.version,
        **sheet_json(found.sheet),
        "also_open": list(map(table_json, found.also_open)),
        "can_swap": found.can_swap,
        "left_out": [entry.id for entry in found.left_out],
    }


def _lines(found: Draft) -> list[str]:
    title, *rest = (line for sheet in found.opening for line in sheet_lines(sheet))
    if found.left_out:
        rest.append("After a play-off, `swap` its winner with the entry that is to go out.")
    return [f"{title} (version {found.version})", *rest]


ACTIONS = (start, draft, swap, redraw, publish, withdraw_round)
