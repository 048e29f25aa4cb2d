"""The sign-up link, and answering those who have used it."""

from typing import Annotated

from django.core.management import CommandError
from django.db import transaction
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import (
    Candidate,
    Directory,
    New,
    TournamentName,
    find_tournament,
    players_of,
)
from tournaments.management.reports import Report, listing, named, shown
from tournaments.management.tournament.arguments import done
from tournaments.models import SignUp, Tournament

Names = Annotated[
    list[str] | None, Argument(metavar="[SIGN-UP]...", help="A name on the sign-up, or its id.")
]
All = Annotated[bool, Option("--all", help="Everyone who is waiting.")]


def open_sign_up(tournament: TournamentName) -> Report:
    """Print the link at which anyone can sign up."""
    key = services.open_sign_up(OPERATOR, find_tournament(tournament))
    link = services.sign_up_link(key)
    return Report({"link": link, "key": key}, [link])


def close_sign_up(tournament: TournamentName) -> Report:
    """Stop the link working."""
    event = find_tournament(tournament)
    services.close_sign_up(OPERATOR, event)
    return done(event, "The sign-up link is closed.")


def sign_ups(tournament: TournamentName) -> Report:
    """List the sign-ups that wait for `approve` or `decline`."""
    rows = [
        {"id": each.id, "names": each.names, "created_at": each.created_at}
        for each in selectors.sign_ups(OPERATOR, find_tournament(tournament))
    ]
    columns = {"Id": "id", "Names": "names", "Signed up": "created_at"}
    return listing(rows, columns, "No sign-ups are waiting.")


def approve(
    tournament: TournamentName,
    names: Names = None,
    everyone: All = False,
    players: Annotated[
        list[str] | None,
        Option("--as", metavar="PLAYER", help="Enter one sign-up as this player of the club."),
    ] = None,
    new: New = False,
) -> Report:
    """Enter those who have signed up."""
    event = find_tournament(tournament)
    chosen = _chosen(event, names, everyone)
    if (players or new) and len(chosen) != 1:
        raise CommandError(f"{'--as' if players else '--new'} is for one sign-up at a time.")
    known = [each.id for each in players_of(event.club).find_all(players)] if players else None
    with transaction.atomic():
        arrivals = [
            services.approve_sign_up(OPERATOR, event, each.id, known, new=new) for each in chosen
        ]
    name = {entry.id: entry.name for entry in selectors.entrants(event)}
    made = [name[each.entry.id] for each in arrivals if not each.already_entered]
    lines = [
        f"{name[each.entry.id]} was entered already." for each in arrivals if each.already_entered
    ]
    lines.append(f"Entered {named(made)}." if made else "Nobody more to enter.")
    return done(event, *lines, entries=[each.entry.id for each in arrivals])


def decline(tournament: TournamentName, names: Names = None, everyone: All = False) -> Report:
    """Turn sign-ups down."""
    event = find_tournament(tournament)
    chosen = _chosen(event, names, everyone)
    with transaction.atomic():
        for each in chosen:
            services.decline_sign_up(OPERATOR, event, each.id)
    return done(event, f"Declined {named(list(map(str, chosen)), 'sign-ups')}.")


def _chosen(tournament: Tournament, names: list[str] | None, everyone: bool) -> list[SignUp]:
    if bool(names) == everyone:
        raise CommandError("Either name the sign-ups, or give --all.")
    waiting = list(selectors.sign_ups(OPERATOR, tournament))
    candidates = (
        Candidate(each, each.id, [], [str(each), *each.names], f"{each} (id {shown(each.id)})")
        for each in waiting
    )
    return Directory("sign-up", candidates, by_word=True).find_all(names) if names else waiting


ACTIONS = (open_sign_up, close_sign_up, sign_ups, approve, decline)
