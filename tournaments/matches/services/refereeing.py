"""What an organiser can do to a match in play."""

from uuid import UUID

from django.db import transaction

from games import services as games
from games import store
from games.base.phrases import say
from games.base.refusals import NotFound
from games.engine import CallTime, Command, Forfeit, Pause, Resume, Void
from games.models import Match
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.matches.models import ClubMatch
from tournaments.matches.selectors import get_match


def pause_match(caller: Caller, match_id: UUID) -> None:
    _order(caller, match_id, Pause())


def resume_match(caller: Caller, match_id: UUID) -> None:
    _order(caller, match_id, Resume())


def call_time(caller: Caller, match_id: UUID) -> None:
    _order(caller, match_id, CallTime())


def void_match(caller: Caller, match_id: UUID) -> None:
    _order(caller, match_id, Void())


@transaction.atomic
def forfeit_seat(caller: Caller, match_id: UUID, seat: int) -> None:
    match = lock_as_organiser(caller, match_id)
    require_seat(match, seat)
    games.command(match, Forfeit(seat))


def lock_as_organiser(caller: Caller, match_id: UUID) -> Match:
    """Lock the club and then the match, since the caller may go on to lock other matches."""
    if not caller.is_operator:
        require_organiser(caller, get_match(caller, match_id).hosting.club_id)
    if hosting := ClubMatch.objects.select_related("club").filter(match=match_id).first():
        lock_club(hosting.club)
    return store.lock(match_id)


def require_seat(match: Match, seat: int) -> None:
    if not 0 <= seat < match.seats:
        raise NotFound("not_found", say("The seats are 0 to %(last)s.", last=match.seats - 1))


@transaction.atomic
def _order(caller: Caller, match_id: UUID, order: Command) -> None:
    games.command(lock_as_organiser(caller, match_id), order)
