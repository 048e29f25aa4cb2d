"""Keeps the draft and the tournament's status in step with a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.models import Action, Tournament
from tournaments.selectors.tournaments import draft_rounds, has_open_tables
from tournaments.services.locking import show, wake
from tournaments.services.log import log

_edit_guard: ContextVar[Callable[[], None] | None] = ContextVar("edit_guard", default=None)


@contextmanager
def guarding_edits(guard: Callable[[], None]) -> Iterator[None]:
    """Call `guard` before anything in this block discards an edited draft. It may refuse."""
    token = _edit_guard.set(guard)
    try:
        yield
    finally:
        _edit_guard.reset(token)


def results_changed(tournament: Tournament) -> None:
    """A draft is drawn again from the new standings, unless the organiser has put work into it."""
    drafts = draft_rounds(tournament)
    if has_open_tables(tournament) or not drafts.filter(edited=True).update(outdated=True):
        drop_draft(tournament)
    else:
        tournament.draft_version += 1
    show(tournament)
    carry_on(tournament)


def field_changed(tournament: Tournament) -> None:
    """A draft with the wrong people in it is of no use, however it was edited."""
    drop_draft(tournament)
    show(tournament)
    carry_on(tournament)


def drop_draft(tournament: Tournament, caller: Caller = OPERATOR) -> None:
    """The only place where a draft is discarded."""
    if first := draft_rounds(tournament).first():
        if (guard := _edit_guard.get()) and draft_rounds(tournament).filter(edited=True).exists():
            guard()
        log(tournament, caller, Action.DRAFT_DROPPED, first)
        tournament.rounds.filter(status=first.status).delete()
        tournament.draft_version += 1


def carry_on(tournament: Tournament) -> None:
    """With a table open the tournament is running. With none, a worker sees what comes next."""
    if not tournament.has_started:
        return
    if has_open_tables(tournament):
        resume(tournament)
    else:
        wake(tournament)


def resume(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.FINISHED:
        tournament.status, tournament.finished_at = Tournament.Status.RUNNING, None
        show(tournament)
