"""Penalties."""

from typing import Annotated, Literal

from typer import Argument, Option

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
from tournaments.selectors.sanctions import sanction_of


def penalise(
    tournament: TournamentName,
    entry: EntryName,
    points: Annotated[int, Argument(help="How many points it costs; 0 for a card alone.")],
    reason: Annotated[str, Argument(help="What it is for.")],
    round: RoundNumber = None,
    stage: StageNumber = None,
    card: Annotated[
        Literal["yellow", "red", "black"] | None, Option(help="A card, which changes no figure.")
    ] = None,
    league_points: Annotated[int, Option(help="How many league points to deduct.")] = 0,
) -> Report:
    """Give an entry a penalty. It changes no match's winner."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    at = find_round(event, round, stage)
    given = services.give_penalty(
        OPERATOR, row, points, reason, at, card=card or "", league_points=league_points
    )
    line = f"Round {given.round}: gave {entrant} {sanction_of(given)} (id {shown(given.id)})."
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
            "league_points": each.league_points,
            "card": each.card or None,
            "revoked": each.revoked,
            "reason": each.remark.text,
        }
        for each in selectors.penalties(OPERATOR, event)
    ]
    keys = ("id", "name", "stage", "round", "points", "league_points", "card", "revoked", "reason")
    has_league = event.scoring.league_points is not None
    columns = {
        key.capitalize().replace("_", " "): key
        for key in keys
        if has_league or key != "league_points"
    }
    return listing(rows, columns, "There are no penalties.")


def revoke_penalty(
    tournament: TournamentName,
    penalty: Annotated[str, Argument(help="The id that `penalties` shows.")],
) -> Report:
    """Take a penalty back."""
    event = find_tournament(tournament)
    found = find_by_id("penalty", selectors.penalties(OPERATOR, event), penalty)
    services.revoke_penalty(OPERATOR, event, found.id)
    return done(event, f"Revoked {sanction_of(found)} for {selectors.entrant(found.entry)}.")


ACTIONS = (penalise, penalties, revoke_penalty)
