"""A published round: its clock, and taking it back."""

from games.base.phrases import say
from games.base.refusals import Conflict, require_range
from tournaments.accounts.callers import Caller
from tournaments.formats.options import MAX_ROUND_MINUTES
from tournaments.models import Action, Pairing, Round, Tournament
from tournaments.selectors.tournaments import published_rounds
from tournaments.selectors.verdicts import under_way
from tournaments.services import clocks, online
from tournaments.services.after_change import field_changed, resume
from tournaments.services.locking import organising, show, stale
from tournaments.services.log import log


def withdraw_round(caller: Caller, round: Round) -> None:
    """Take back the latest round, or a stage that is drawn whole, if unstarted, as a draft."""
    with organising(caller, round.tournament) as tournament:
        round = _published(tournament, round)
        rounds = published_rounds(tournament).filter(stage=round.stage)
        if not round.stage.plan.is_drawn_whole:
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
    """Time is called at its open tables `minutes` from now. `None` stops their clocks."""
    with organising(caller, round.tournament) as tournament:
        require_range(say("A round's length in minutes"), minutes, 1, MAX_ROUND_MINUTES)
        round = _published(tournament, round)
        clocks.restart_clocks(tournament, round, minutes)
        if minutes is None:
            log(tournament, caller, Action.CLOCK_STOPPED, round)
        else:
            log(tournament, caller, Action.CLOCK_SET, round, minutes=minutes)
        show(tournament)


def call_time(caller: Caller, round: Round) -> None:
    """Every open table finishes the hand in play, and the best score wins."""
    with organising(caller, round.tournament) as tournament:
        clocks.end_time(tournament, caller, _published(tournament, round))


def _published(tournament: Tournament, round: Round) -> Round:
    current = published_rounds(tournament).filter(id=round.id).first()
    if current is None:
        raise stale(say("That round is not published, or has been withdrawn."))
    return current
