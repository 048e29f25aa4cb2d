"""Leaving a tournament, by choice or by sanction, and coming back."""

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Entry, Play, Remark, Result, Tournament
from tournaments.selectors.entries import can_annul, entrant
from tournaments.selectors.pairings import lost_by_leaving, open_tables_of, sides_of
from tournaments.selectors.tournaments import current_stage, published_rounds
from tournaments.selectors.verdicts import cleared
from tournaments.services import online, result_store
from tournaments.services.admission import admit
from tournaments.services.after_change import field_changed
from tournaments.services.entries import current_entry
from tournaments.services.locking import organising
from tournaments.services.log import about, keep_reason, log


def withdraw_entry(caller: Caller, entry: Entry, reason: str = "", *, annul: bool = False) -> None:
    """Withdraw an entry. It keeps its results, and those whom it was due to meet get walkovers.

    With `annul` it leaves a round robin's standings instead, and its tables count for nobody.
    """
    with organising(caller, entry.tournament) as tournament:
        entry = current_entry(tournament, entry.id)
        if entry.annulled or (entry.withdrawn and not annul):
            return
        if annul and not can_annul(entry):
            phrase = say(
                "Results can be annulled only in the round robin that is being played, and not "
                "where partners rotate. Withdraw the entry without annulling them."
            )
            raise AgainstRules("cannot_annul", phrase)
        entry.annulled = annul
        action = Action.ANNULLED if annul else Action.WITHDREW
        take_out(tournament, caller, entry, action, keep_reason(tournament, reason))


def disqualify_entry(caller: Caller, entry: Entry, reason: str) -> None:
    """Withdraw an entry and place it last. Its results stand for those who met it."""
    with organising(caller, entry.tournament) as tournament:
        entry = current_entry(tournament, entry.id)
        if entry.disqualified:
            return
        remark = keep_reason(tournament, reason)
        if remark is None:
            raise Malformed("reason_required", say("Say what the disqualification is for."))
        entry.disqualified = True
        take_out(tournament, caller, entry, Action.DISQUALIFIED, remark)


def take_out(
    tournament: Tournament, caller: Caller, entry: Entry, action: Action, remark: Remark | None
) -> None:
    """For those who hold the tournament's lock, and have checked the caller's right."""
    result_store.collect(tournament, open_tables_of(entry))
    entry.withdrawn = True
    entry.save(update_fields=["withdrawn", "disqualified", "annulled"])
    log(tournament, caller, action, None, remark, **about(entry.id))
    result_store.give_walkovers(tournament, lost_by_leaving(entry).ready())
    for pairing in open_tables_of(entry).filter(play=Play.ONLINE):
        online.forfeit_entry(pairing, sides_of(pairing), str(entry.id))
    field_changed(tournament)


def reinstate_entry(caller: Caller, entry: Entry) -> None:
    """Take back a withdrawal, a disqualification or an annulment. It plays from the next round."""
    with organising(caller, entry.tournament) as tournament:
        bring_back(tournament, caller, current_entry(tournament, entry.id))


def bring_back(tournament: Tournament, caller: Caller, entry: Entry) -> None:
    """For those who hold the tournament's lock, and have checked the caller's right."""
    if not entry.withdrawn:
        return
    entry.withdrawn = entry.disqualified = entry.annulled = False
    entry.save(update_fields=["withdrawn", "disqualified", "annulled"])
    admit(tournament, [entry.id] if entry.checked_in else [])
    log(tournament, caller, Action.REINSTATED, **about(entry.id))
    if not tournament.closed:
        _give_tables_back(tournament, caller, entry)
    field_changed(tournament)


def welcome_back(caller: Caller, entry: Entry) -> None:
    """Turning up again takes back a withdrawal, but never a sanction."""
    if entry.disqualified or entry.annulled:
        phrase = say(
            "%(name)s was disqualified, or had their results annulled. To take that back, "
            "reinstate the entry.",
            name=entrant(entry).name,
        )
        raise Conflict("must_reinstate", phrase, entry=str(entry.id))
    reinstate_entry(caller, entry)


def _give_tables_back(tournament: Tournament, caller: Caller, entry: Entry) -> None:
    """Walkovers stand until corrected, and a table that an annulment made void opens again if its
    round is the latest. Where all the rounds are open at once, all of both kinds open again.
    """
    stage = current_stage(tournament)
    own = stage.pairings.published().of_entry(entry.id)
    given = own.filter(result__source=Result.Source.RULE).select_related("result")
    if not stage.plan.all_at_once:
        latest = published_rounds(tournament).last()
        given = given.filter(round=latest, result__kind=Result.Kind.VOID)
    verdicts = {
        pairing: cleared(result.sides)
        for pairing in given
        if (result := pairing.result)
        and (result.kind == Result.Kind.VOID or str(entry.id) in result.absent)
    }
    result_store.settle(tournament, verdicts, result_store.by_organiser(caller))
