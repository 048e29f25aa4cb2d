"""Penalties, and the reasons that organisers give for things."""

from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed, NotFound, require_range
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Entry, Penalty, Round, Tournament
from tournaments.selectors.tournaments import current_round
from tournaments.services.after_change import results_changed
from tournaments.services.locking import organising, show
from tournaments.services.log import about, keep_reason, log
from tournaments.standings import MAX_SCORE


def give_penalty(
    caller: Caller, entry: Entry, points: int, reason: str, round: Round | None = None
) -> Penalty:
    """Penalise an entry, in `round` or else the current one. It changes no match's winner."""
    with organising(caller, entry.tournament) as tournament:
        require_range(say("A penalty"), points, 1, MAX_SCORE)
        round = round or current_round(tournament)
        if round is None or round.status != Round.Status.PUBLISHED:
            raise Conflict("no_round", say("A penalty belongs to a published round."))
        if not round.stage.berths.filter(entry=entry).exists():
            raise AgainstRules("not_in_stage", say("That entry does not play in this stage."))
        remark = keep_reason(tournament, reason)
        if remark is None:
            raise Malformed("reason_required", say("Say what the penalty is for."))
        penalty = Penalty.objects.create(
            entry=entry, stage=round.stage, round=round.number, points=points, remark=remark
        )
        facts = about(entry.id) | {"points": points, "penalty": str(penalty.id)}
        log(tournament, caller, Action.PENALISED, round, remark, **facts)
        show(tournament)
        results_changed(tournament)
        return penalty


def revoke_penalty(caller: Caller, tournament: Tournament, penalty_id: UUID) -> None:
    with organising(caller, tournament) as tournament:
        penalty = Penalty.objects.filter(stage__tournament=tournament, id=penalty_id).first()
        if penalty is None:
            raise NotFound("not_found", say("There is no such penalty."))
        if penalty.revoked:
            return
        penalty.revoked = True
        penalty.save(update_fields=["revoked"])
        log(
            tournament,
            caller,
            Action.PENALTY_REVOKED,
            stage=penalty.stage.number,
            round=penalty.round,
            points=penalty.points,
            penalty=str(penalty.id),
            **about(penalty.entry_id),
        )
        show(tournament)
        results_changed(tournament)


def erase_reason(caller: Caller, tournament: Tournament, remark_id: UUID) -> None:
    """Blank a reason that should not be kept. What it was the reason for stays in the log."""
    with organising(caller, tournament) as tournament:
        if not tournament.remarks.filter(id=remark_id).update(text=""):
            raise NotFound("not_found", say("There is no such reason."))
        log(tournament, caller, Action.REASON_ERASED)
