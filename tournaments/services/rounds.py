"""A published round: its clock, and taking it back."""

from datetime import timedelta

from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import Conflict, require_range
from tournaments.accounts.callers import Caller
from tournaments.matches.services import refereeing
from tournaments.models import Action, Pairing, Round, Tournament
from tournaments.models.settings import MAX_ROUND_MINUTES
from tournaments.selectors.tournaments import published_rounds
from tournaments.selectors.verdicts import under_way
from tournaments.services import online
from tournaments.services.after_change import field_changed, resume
from tournaments.services.locking import organising, remind, show, stale
from tournaments.services.log import log


def withdraw_round(caller: Caller, round: Round) -> None:
    """Take back the latest round, or a whole knockout, if unstarted. It returns as a draft."""
    with organising(caller, round.tournament) as tournament:
        round = _published(tournament, round)
        rounds = published_rounds(tournament).filter(stage=round.stage)
        if not round.stage.is_knockout:
            rounds = rounds.filter(id=round.id)
        if published_rounds(tournament).last() not in rounds:
            raise Conflict("not_latest", say("Only the latest round can be withdrawn."))
        pairings = Pairing.objects.filter(round__in=list(rounds))
        if started := pairings.filter(id__in=under_way(pairings)).order_by("table").first():
            raise Conflict(
                "already_begun",
                say(
                    "Table %(table)s has begun, so the round stands. Clear that table first.",
                    table=started.table,
                ),
            )
        log(tournament, caller, Action.ROUND_WITHDRAWN, rounds[0])
        online.abandon(pairings)
        pairings.update(status=Pairing.Status.VOID)
        rounds.update(status=Round.Status.WITHDRAWN)
        tournament.hold_draw, tournament.closed = True, False
        resume(tournament)
        field_changed(tournament)


def set_clock(caller: Caller, round: Round, minutes: int | None) -> None:
    """Time is called `minutes` from now. `None` stops the clock."""
    with organising(caller, round.tournament) as tournament:
        require_range(say("A round's length in minutes"), minutes, 1, MAX_ROUND_MINUTES)
        round = _published(tournament, round)
        round.ends_at, round.time_called = None, False
        if minutes is None:
            log(tournament, caller, Action.CLOCK_STOPPED, round)
        else:
            round.ends_at = timezone.now() + timedelta(minutes=minutes)
            remind(tournament, round.ends_at)
            log(tournament, caller, Action.CLOCK_SET, round, minutes=minutes)
        round.save(update_fields=["ends_at", "time_called"])
        show(tournament)


def call_time(caller: Caller, round: Round) -> None:
    """Every table finishes the hand in play, and the best score wins."""
    with organising(caller, round.tournament) as tournament:
        end_time(tournament, caller, _published(tournament, round))


def end_time(tournament: Tournament, caller: Caller, round: Round) -> None:
    in_play = round.pairings.filter(status=Pairing.Status.READY)
    online.while_live(in_play.values_list("match_id", flat=True), refereeing.call_time)
    if not round.time_called:
        round.time_called = True
        round.ends_at = min(round.ends_at or timezone.now(), timezone.now())
        round.save(update_fields=["ends_at", "time_called"])
        log(tournament, caller, Action.TIME_CALLED, round)
        show(tournament)


def _published(tournament: Tournament, round: Round) -> Round:
    current = published_rounds(tournament).filter(id=round.id).first()
    if current is None:
        raise stale(say("That round is not published, or has been withdrawn."))
    return current
