"""Brings a tournament up to date. Running any of this twice, late or needlessly does no harm."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.messaging import queue
from tournaments.accounts.callers import OPERATOR
from tournaments.models import Action, Pairing, Tournament
from tournaments.selectors.tournaments import draft_rounds, has_open_tables
from tournaments.services import clocks
from tournaments.services.after_change import resume
from tournaments.services.drafts import publish
from tournaments.services.draws import Next, draw_next
from tournaments.services.locking import locked, show
from tournaments.services.log import log
from tournaments.services.result_store import awaiting_result, collect


def catch_up(tournament_id: UUID, ended_match: UUID | None = None) -> None:
    """Collect results, call time, draw what comes next, and finish.

    Naming the `ended_match` spares a look at every other table, which after each of thousands of
    matches would be quadratic. The sweeper finds any that this leaves.
    """
    with locked(tournament_id) as tournament:
        pairings = Pairing.objects.filter(match=ended_match) if ended_match else tournament.pairings
        collect(tournament, pairings.all())
        clocks.end_expired(tournament)
        if tournament.has_started:
            _move_on(tournament)
        tournament.due_at, tournament.leased_until = clocks.next_expiry(tournament), None


def _move_on(tournament: Tournament) -> None:
    """Draw and publish until a table is open. A round of walkovers is over at once."""
    while not has_open_tables(tournament):
        if tournament.closed:
            return _finish(tournament)
        step = Next.DRAFTED if draft_rounds(tournament).exists() else draw_next(tournament)
        if step is Next.NOTHING:
            return _finish(tournament)
        resume(tournament)
        if step is Next.AWAITS_CHECK_IN or tournament.hold_draw or not tournament.auto_pair:
            return None
        publish(tournament, OPERATOR)
    return None


def _finish(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.FINISHED:
        tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
        log(tournament, OPERATOR, Action.FINISHED)
        show(tournament)


def on_match_ended(match_id: UUID, **_: object) -> None:
    queue.send("tournaments.collect", str(match_id))


def collect_match(match_id: UUID) -> None:
    """Take in an ended match's result, unless it is a friendly or its table is settled already."""
    waiting = Pairing.objects.filter(match=match_id, status=Pairing.Status.READY)
    if tournament_id := waiting.values_list("tournament_id", flat=True).first():
        catch_up(tournament_id, match_id)


def behind() -> list[UUID]:
    """The tournaments with work to do, for which no task is still trusted."""
    uncollected = awaiting_result(Pairing.objects.all()).values("tournament")
    due = Tournament.objects.filter(queue.overdue()).values_list("id", flat=True)
    late = Tournament.objects.filter(queue.unleased(), id__in=uncollected)
    return list({*due, *late.values_list("id", flat=True)})


def sweep() -> None:
    if not (found := behind()):
        return
    with transaction.atomic():
        # One that is locked is being worked on, and is looked at again in a second.
        free = Tournament.objects.select_for_update(skip_locked=True, no_key=True)
        claimed = list(free.filter(id__in=found).values_list("id", flat=True))
        Tournament.objects.filter(id__in=claimed).update(leased_until=queue.lease())
        for tournament_id in claimed:
            queue.send("tournaments.catch_up", str(tournament_id))
