"""Who is here: checking in, going home, coming back and standing in."""

from typing import Annotated

from django.core.management import CommandError
from django.db import transaction
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.players import add_player
from tournaments.management.naming import (
    TournamentName,
    entries_of,
    find_tournament,
    players_of,
)
from tournaments.management.reports import Report, named
from tournaments.management.tournament.arguments import (
    EntryName,
    EntryNames,
    Reason,
    SomeEntryNames,
    done,
    find_entry,
)
from tournaments.services.locking import organising

All = Annotated[bool, Option("--all", help="Every entry that has not withdrawn.")]


def check_in(
    tournament: TournamentName, entries: SomeEntryNames = None, everyone: All = False
) -> Report:
    """Mark entries as here. Only they are drawn."""
    return _mark(tournament, entries, everyone, present=True)


def check_out(
    tournament: TournamentName, entries: SomeEntryNames = None, everyone: All = False
) -> Report:
    """Mark entries as away. In a Swiss they miss rounds until they check in again."""
    return _mark(tournament, entries, everyone, present=False)


def withdraw(
    tournament: TournamentName,
    entries: EntryNames,
    reason: Reason = "",
    annul: Annotated[
        bool, Option("--annul", help="In a round robin: their tables count for nobody.")
    ] = False,
) -> Report:
    """Take entries out of the rounds to come. They keep their results."""
    event = find_tournament(tournament)
    leaving = entries_of(event).find_all(entries)
    with transaction.atomic():
        for entry in leaving:
            services.withdraw_entry(
                OPERATOR, selectors.get_entry(OPERATOR, entry.id), reason, annul=annul
            )
    annulled = ", and annulled their results" if annul else ""
    return done(event, f"Withdrew {named(list(map(str, leaving)))}{annulled}.")


def disqualify(
    tournament: TournamentName,
    entry: EntryName,
    reason: Annotated[str, Argument(help="What it is for.")],
) -> Report:
    """Withdraw an entry and place it last. Its results stand."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    services.disqualify_entry(OPERATOR, row, reason)
    return done(event, f"Disqualified {entrant}.")


def reinstate(tournament: TournamentName, entry: EntryName) -> Report:
    """Bring back an entry that has withdrawn, was annulled or was disqualified."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    services.reinstate_entry(OPERATOR, row)
    return done(event, f"Reinstated {entrant}.")


def substitute(
    tournament: TournamentName,
    leaving: Annotated[str, Argument(help="The player who leaves.")],
    coming: Annotated[str, Argument(help="A player of the club who is not playing.")],
    reason: Reason = "",
    new: Annotated[bool, Option("--new", help="Add the one who comes as a new player.")] = False,
) -> Report:
    """Put another player into an entry, with its results and any seat in play."""
    event = find_tournament(tournament)
    players = players_of(event.club, arriving=True)
    leaver = players.find(leaving)
    entry = selectors.entry_of(event, leaver.id)
    if entry is None:
        raise CommandError(f"{leaver} is not entered in {event}.")
    with organising(OPERATOR, event):
        comer = add_player(OPERATOR, event.club, coming) if new else players.find(coming)
        own = selectors.idle_entry(event, comer.id)
        lines = [f"Removed the entry of {selectors.entrant(own)}."] if own else []
        services.substitute(OPERATOR, entry, leaver.id, comer.id, reason)
    return done(event, *lines, f"Put in {comer} for {leaver}.")


def offer_bye(
    tournament: TournamentName,
    entry: EntryName,
    cancel: Annotated[bool, Option("--cancel", help="Take the offer back.")] = False,
) -> Report:
    """Give a Swiss's next bye to a volunteer."""
    event = find_tournament(tournament)
    row, entrant = find_entry(event, entry)
    services.offer_bye(OPERATOR, row, wanted=not cancel)
    return done(event, f"{entrant} {'no longer asks for' if cancel else 'takes'} the next bye.")


def _mark(tournament: str, names: list[str] | None, everyone: bool, *, present: bool) -> Report:
    event = find_tournament(tournament)
    if bool(names) == everyone:
        raise CommandError("Either name the entries, or give --all.")
    if names:
        chosen = list(dict.fromkeys(entries_of(event).find_all(names)))
    else:
        chosen = [entry for entry in selectors.entrants(event) if not entry.withdrawn]
    services.check_in(OPERATOR, event, [entry.id for entry in chosen], present=present)
    return done(event, f"Checked {'in' if present else 'out'} {named(list(map(str, chosen)))}.")


ACTIONS = (check_in, check_out, withdraw, disqualify, reinstate, substitute, offer_bye)
