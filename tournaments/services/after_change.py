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
    """Draw the draft again from the new standings. An edited one is only marked as outdated."""
    drafts = draft_rounds(tournament)
    if has_open_tables(tournament) or not drafts.filter(edited=True).update(outdated=True):
        drop_draft(tournament)
    else:
        tournament.draft_version += 1
    carry_on(tournament)


def field_changed(tournament: Tournament) -> None:
    """Draw the draft again, even an edited one, since it now has the wrong people in it."""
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
    """Resume a tournament that has an open table. Otherwise have a worker see what comes next."""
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
