"""Penalties, and the reasons that organisers give for things."""

from typing import Any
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
    caller: Caller,
    entry: Entry,
    points: int,
    reason: str,
    round: Round | None = None,
    *,
    card: str = "",
    league_points: int = 0,
) -> Penalty:
    """Penalise an entry, in `round` or else the current one. It changes no match's winner.

    `league_points` come off that metric alone, and a `card` changes no figure.
    """
    with organising(caller, entry.tournament) as tournament:
        require_range(say("A penalty"), points, 0 if card or league_points else 1, MAX_SCORE)
        require_range(say("A deduction of league points"), league_points, 0, MAX_SCORE)
        if card not in ("", *Penalty.Card.values):
            raise Malformed("bad_card", say("A card is “yellow”, “red” or “black”."))
        round = round or current_round(tournament)
        if round is None or round.status != Round.Status.PUBLISHED:
            raise Conflict("no_round", say("A penalty belongs to a published round."))
        if not round.stage.berths.filter(entry=entry).exists():
            raise AgainstRules("not_in_stage", say("That entry does not play in this stage."))
        remark = keep_reason(tournament, reason)
        if remark is None:
            raise Malformed("reason_required", say("Say what the penalty is for."))
        penalty = Penalty.objects.create(
            entry=entry,
            stage=round.stage,
            round=round.number,
            points=points,
            league_points=league_points,
            card=card,
            remark=remark,
        )
        log(tournament, caller, Action.PENALISED, round, remark, **_facts(penalty))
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
            **_facts(penalty),
        )
        show(tournament)
        results_changed(tournament)


def _facts(penalty: Penalty) -> dict[str, Any]:
    more = {"card": penalty.card, "league_points": penalty.league_points}
    given = {"points": penalty.points} | {name: value for name, value in more.items() if value}
    return about(penalty.entry_id) | given | {"penalty": str(penalty.id)}


def erase_reason(caller: Caller, tournament: Tournament, remark_id: UUID) -> None:
    """Blank a reason that should not be kept. What it was the reason for stays in the log."""
    with organising(caller, tournament) as tournament:
        if not tournament.remarks.filter(id=remark_id).update(text=""):
            raise NotFound("not_found", say("There is no such reason."))
        log(tournament, caller, Action.REASON_ERASED)
