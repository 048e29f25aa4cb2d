"""Works out when the server next has to act in a match: for a bot, or for a clock."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.engine import State
from games.models import LIVE, Match

CALL_WINDOW = timedelta(seconds=3)  # what a bot leaves people for calling Muggins
TIMEOUTS_TO_FORFEIT = 3


def wind(match: Match, state: State) -> None:
    """Start waiting for the seat in turn."""
    now = timezone.now()
    match.deadline = match.due_at = None
    if state.status != "playing" or state.turn is None:
        return
    if match.bots[state.turn]:
        person_could_call = any(not match.bots[seat] for seat in state.callers)
        match.due_at = now + CALL_WINDOW if person_could_call else now
    elif match.move_seconds is not None:
        if match.awaited and match.grace_ends_at and now < match.grace_ends_at:
            match.due_at = match.grace_ends_at
        else:
            match.deadline = match.due_at = now + timedelta(seconds=match.move_seconds)


def shift(since: datetime, by: timedelta) -> None:
    """Give matches back the time that was skipped at `since`.

    After a break only the grace needs it, as a move clock that a break cut into starts afresh.
    A clock that was set back would hold up everything.
    """
    live = Match.objects.filter(status__in=LIVE)
    if by > timedelta(0):
        live = live.filter(grace_ends_at__gt=since)
    if not live.select_for_update(no_key=True).order_by("id").values_list("id"):
        return
    if by > timedelta(0):
        live.filter(due_at=F("grace_ends_at")).update(due_at=F("due_at") + by)
        live.update(grace_ends_at=F("grace_ends_at") + by)
    else:
        moments = ("grace_ends_at", "due_at", "deadline", "leased_until")
        live.update(**{name: F(name) + by for name in moments})
