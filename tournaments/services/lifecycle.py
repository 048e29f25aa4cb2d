"""Starting a tournament, closing it early, and taking that back."""

from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Pairing, Tournament
from tournaments.selectors.entries import playing_entries
from tournaments.selectors.guidance import check_field
from tournaments.services import result_store
from tournaments.services.after_change import drop_draft, resume
from tournaments.services.draws import has_more_to_draw
from tournaments.services.locking import organising, show, wake
from tournaments.services.log import log


def start_tournament(caller: Caller, tournament: Tournament) -> None:
    """Start, and have a worker draw the first round. Starting again changes nothing."""
    with organising(caller, tournament) as tournament:
        if tournament.status == Tournament.Status.FINISHED:
            raise Conflict("finished", say("The tournament has finished."))
        if tournament.has_started:
            return
        entries = playing_entries(tournament).count()
        check_field(tournament, entries)
        tournament.status, tournament.started_at = Tournament.Status.RUNNING, timezone.now()
        log(tournament, caller, Action.STARTED, count=entries)
        show(tournament)
        wake(tournament)


def close_tournament(caller: Caller, tournament: Tournament, *, void_open: bool = False) -> None:
    """Finish now, with the standings as they are. Tables still open need `void_open`."""
    with organising(caller, tournament) as tournament:
        if tournament.status == Tournament.Status.FINISHED:
            return
        result_store.collect(tournament, tournament.pairings.all())
        ready = Pairing.objects.filter(tournament=tournament).ready()
        if not void_open and (count := ready.count()):
            raise Conflict(
                "tables_open",
                say(
                    "Tables are still open: %(count)s in all. Enter their results, or confirm "
                    "that they are to be void.",
                    count=count,
                ),
            )
        drop_draft(tournament, caller)
        result_store.suspend(tournament, ready, result_store.by_organiser(caller))
        tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
        tournament.closed = True
        log(tournament, caller, Action.CLOSED)
        show(tournament)


def reopen_tournament(caller: Caller, tournament: Tournament) -> None:
    """Carry on with a tournament that was closed early."""
    with organising(caller, tournament) as tournament:
        if not tournament.closed:
            raise Conflict(
                "not_closed",
                say("Only an event that was closed early can be reopened. Add a round instead."),
            )
        tournament.closed = False
        resume(tournament)
        if tournament.started_at is None:
            tournament.status = Tournament.Status.REGISTRATION
        log(tournament, caller, Action.REOPENED)
        _take_up_play(tournament, caller)
        show(tournament)
        wake(tournament)


def _take_up_play(tournament: Tournament, caller: Caller) -> None:
    """Reopen the tables that closing made void, unless play can go on with the next round."""
    suspended = Pairing.objects.filter(tournament=tournament, suspended=True).published()
    if suspended.exclude(key="").exists() or not has_more_to_draw(tournament):
        result_store.reopen_suspended(tournament, suspended, result_store.by_organiser(caller))
    else:
        suspended.update(suspended=False)
