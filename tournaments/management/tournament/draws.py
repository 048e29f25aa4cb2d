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
    done,
    find_round,
    moved_on,
    next_line,
    state_of,
)
from tournaments.management.tournament.sheets import round_title, sheet_json, sheet_lines
from tournaments.models import Tournament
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
    sheet = selectors.round_sheet(round)
    return done(event, *sheet_lines(sheet), round=sheet_json(sheet))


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
        sheet = selectors.round_sheet(round)
        return done(tournament, *lines, *sheet_lines(sheet), round=sheet_json(sheet))
    return done(tournament, *lines)


def _json(found: Draft) -> dict[str, object]:
    return {"version": found.version} | sheet_json(found.sheet)


def _lines(found: Draft) -> list[str]:
    title, *rest = sheet_lines(found.sheet)
    return [f"{title} (version {found.version})", *rest]


ACTIONS = (start, draft, swap, redraw, publish, withdraw_round)
