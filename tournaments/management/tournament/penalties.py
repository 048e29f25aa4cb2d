"""Penalties."""

from typing import Annotated

from typer import Argument

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import TournamentName, find_by_id, find_tournament
from tournaments.management.reports import Report, listing, shown
from tournaments.management.tournament.arguments import (
    EntryName,
    RoundNumber,
    StageNumber,
    done,
    find_entry,
    find_round,
)


def penalise(
    tournament: TournamentName,
    entry: EntryName,
    points: Annotated[int, Argument(help="How many points it costs.")],
    reason: Annotated[str, Argument(help="What it is for.")],
    round: RoundNumber = None,
    stage: StageNumber = None,
) -> Report:
    """Give an entry a penalty. It changes no match's winner."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    given = services.give_penalty(OPERATOR, row, points, reason, find_round(event, round, stage))
    line = f"Round {given.round}: gave {entrant} a penalty of {points} (id {shown(given.id)})."
    return done(event, line, penalty=given.id)


def penalties(tournament: TournamentName) -> Report:
    """List the penalties."""
    event = find_tournament(tournament)
    names = {entry.id: entry.name for entry in selectors.entrants(event)}
    rows = [
        {
            "id": each.id,
            "entry": each.entry_id,
            "name": names[each.entry_id],
            "stage": each.stage.number,
            "round": each.round,
            "points": each.points,
            "revoked": each.revoked,
            "reason": each.remark.text,
        }
        for each in selectors.penalties(OPERATOR, event)
    ]
    keys = ("id", "name", "stage", "round", "points", "revoked", "reason")
    return listing(rows, {key.capitalize(): key for key in keys}, "There are no penalties.")


def revoke_penalty(
    tournament: TournamentName,
    penalty: Annotated[str, Argument(help="The id that `penalties` shows.")],
) -> Report:
    """Take a penalty back."""
    event = find_tournament(tournament)
    found = find_by_id("penalty", selectors.penalties(OPERATOR, event), penalty)
    services.revoke_penalty(OPERATOR, event, found.id)
    return done(event, f"Revoked a penalty of {found.points} for {selectors.entrant(found.entry)}.")


ACTIONS = (penalise, penalties, revoke_penalty)
