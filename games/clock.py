"""Works out when the server next has to act in a match: for a bot, or for a clock."""

from datetime import timedelta

from django.utils import timezone

from games.engine import State
from games.models import Match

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
