"""What every write does: lock the tournament, and tell those who wait.

Locks are taken in one order: tournaments, the club, then its players and matches. Whoever locks
several matches holds their club, so no two can be doing that at once. Moves lock only their match,
and a match's end is collected in a later transaction, so no cycle can form.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.base.phrases import Phrase
from games.base.refusals import Conflict
from games.messaging import feed, queue
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.models import Pairing, Tournament
from tournaments.selectors.tournaments import no_such_tournament

# While an event is in play, the club's history takes it in this seldom, to spare the hall.
HISTORY_IN_PLAY = timedelta(seconds=60)


@contextmanager
def locked(tournament_id: UUID) -> Iterator[Tournament]:
    """Lock the tournament and read it afresh. Whatever is changed on it is saved at the end."""
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(of=["self"], no_key=True)
        tournament = rows.select_related("club").filter(id=tournament_id).first()
        if tournament is None:
            raise no_such_tournament()
        before = _columns(tournament)
        yield tournament
        if tournament.started_at and tournament.standings_revision != before["standings_revision"]:
            _outdate_history(tournament, was_finished=before["finished_at"] is not None)
        changed = [name for name, value in _columns(tournament).items() if value != before[name]]
        tournament.save(update_fields=changed)
        if "revision" in changed:
            feed.announce("tournament", tournament.id, tournament.revision)


def history_due(tournament: Tournament) -> datetime:
    """When a worker is to take a change that is made now into the club's history."""
    return timezone.now() + (timedelta() if tournament.finished_at else HISTORY_IN_PLAY)


def _outdate_history(tournament: Tournament, *, was_finished: bool) -> None:
    due = timezone.now() if was_finished else history_due(tournament)
    tournament.history_due_at = min(due, tournament.history_due_at or due)


def _columns(tournament: Tournament) -> dict[str, object]:
    fields = Tournament._meta.concrete_fields
    return {field.attname: getattr(tournament, field.attname) for field in fields}


@contextmanager
def organising(caller: Caller, tournament: Tournament) -> Iterator[Tournament]:
    require_organiser(caller, tournament.club_id)
    with locked(tournament.id) as current:
        yield current


def lock_whole_club(club: Club) -> None:
    """Lock all the club's tournaments and then the club, to change a player wherever they are."""
    list(club.tournaments.select_for_update(no_key=True).order_by("id").values_list("id"))
    lock_club(club)


def show(tournament: Tournament) -> None:
    """Raise the revision, because something has changed that the public can see."""
    tournament.revision += 1
    tournament.general_revision = tournament.standings_revision = tournament.revision


def show_tables(tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    """Like `show`, for a change to these tables alone, which wakes only those who sit there."""
    tournament.revision += 1
    changed = Pairing.objects.filter(id__in=[pairing.id for pairing in pairings])
    changed.update(revision=tournament.revision)


def show_results(tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    """Like `show_tables`, for a change that moves the standings too."""
    show_tables(tournament, pairings)
    tournament.standings_revision = tournament.revision


def wake(tournament: Tournament) -> None:
    """Have a worker bring the tournament up to date. If the task is lost, the sweeper sends it."""
    tournament.due_at, tournament.leased_until = timezone.now(), queue.lease()
    queue.send("tournaments.catch_up", str(tournament.id))


def remind(tournament: Tournament, when: datetime) -> None:
    if tournament.due_at is None or when < tournament.due_at:
        tournament.due_at, tournament.leased_until = when, None


def stale(phrase: Phrase, **facts: object) -> Conflict:
    return Conflict("stale", phrase, **facts)
