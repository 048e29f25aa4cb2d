"""Who is here: check-in, going home, coming back, substitutes and volunteers for a bye."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from games.base.phrases import say
from games.base.refusals import AgainstRules
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Entry, Pairing, Play, Result, Tournament
from tournaments.selectors.entries import idle_entry
from tournaments.selectors.pairings import sides_of
from tournaments.selectors.tournaments import current_stage
from tournaments.selectors.verdicts import cleared
from tournaments.services import online, result_store
from tournaments.services.admission import admit
from tournaments.services.after_change import carry_on, field_changed
from tournaments.services.entries import (
    current_entry,
    discard_entry,
    require_entries,
    require_free,
)
from tournaments.services.locking import organising, show
from tournaments.services.log import about, as_text, keep_reason, log
from tournaments.services.result_store import Author


def check_in(
    caller: Caller, tournament: Tournament, entries: Sequence[UUID], *, present: bool = True
) -> None:
    """Check entries in or out. In a Swiss, one who checks out misses rounds until back."""
    with organising(caller, tournament) as tournament:
        require_entries(tournament, entries)
        changing = tournament.entries.filter(id__in=entries, checked_in=not present)
        changed = list(changing.order_by("number").values_list("id", "withdrawn"))
        if not changed:
            return
        changing.update(checked_in=present)
        if present:
            admit(tournament, [entry for entry, withdrawn in changed if not withdrawn])
        if len(changed) == 1:
            action = Action.CHECKED_IN if present else Action.CHECKED_OUT
            log(tournament, caller, action, **about(changed[0][0]))
        else:
            action = Action.CHECKED_IN_MANY if present else Action.CHECKED_OUT_MANY
            ids = as_text(entry for entry, _ in changed)
            log(tournament, caller, action, count=len(ids), entries=ids)
        field_changed(tournament)


def withdraw_entry(caller: Caller, entry: Entry, reason: str = "") -> None:
    """Withdraw an entry. It keeps its results, and those whom it was due to meet get walkovers.

    An open table with real tiles is left for the organiser, as its sheet may just not have been
    typed in yet. That is not so in a knockout, or where all the rounds are open at once.
    """
    with organising(caller, entry.tournament) as tournament:
        entry = current_entry(tournament, entry.id)
        if entry.withdrawn:
            return
        result_store.collect(tournament, _open_tables(entry))
        entry.withdrawn = True
        entry.save(update_fields=["withdrawn"])
        remark = keep_reason(tournament, reason)
        log(tournament, caller, Action.WITHDREW, None, remark, **about(entry.id))
        whole = [stage for stage in tournament.stages.all() if stage.plan.is_drawn_whole]
        at_once = Q(play=Play.ONLINE) | Q(stage__in=whole)
        result_store.give_walkovers(tournament, _open_tables(entry).filter(at_once))
        for pairing in _open_tables(entry).filter(play=Play.ONLINE):
            online.forfeit_entry(pairing, sides_of(pairing), str(entry.id))
        field_changed(tournament)


def reinstate_entry(caller: Caller, entry: Entry) -> None:
    """Take back a withdrawal, from the next round. Walkovers stand until corrected."""
    with organising(caller, entry.tournament) as tournament:
        entry = current_entry(tournament, entry.id)
        if not entry.withdrawn:
            return
        entry.withdrawn = False
        entry.save(update_fields=["withdrawn"])
        admit(tournament, [entry.id] if entry.checked_in else [])
        log(tournament, caller, Action.REINSTATED, **about(entry.id))
        _give_tables_back(tournament, caller, entry)
        field_changed(tournament)


def _give_tables_back(tournament: Tournament, caller: Caller, entry: Entry) -> None:
    """Where all the rounds are open at once there is no next round, so walkovers are undone."""
    stage = current_stage(tournament)
    if not stage.plan.all_at_once or tournament.closed:
        return
    own = stage.pairings.published().filter(id__in=entry.seats.values("pairing"))
    given = own.filter(result__source=Result.Source.RULE).select_related("result")
    verdicts = {
        pairing: cleared(pairing.result.sides)
        for pairing in given
        if pairing.result and str(entry.id) in pairing.result.absent
    }
    result_store.settle(tournament, verdicts, Author(Result.Source.ORGANISER, caller.user))


def substitute(caller: Caller, entry: Entry, leaving: UUID, coming: UUID, reason: str = "") -> None:
    """Another player takes over a place in an entry, with its results and any seat in play.

    One who is entered, but has not checked in and has never been drawn, gives up that entry.
    """
    with organising(caller, entry.tournament) as tournament:
        member = entry.members.filter(player=leaving).first()
        if member is None:
            raise AgainstRules("not_in_entry", say("That player is not in this entry."))
        if (own := idle_entry(tournament, coming)) and own != entry:
            discard_entry(tournament, caller, own)
        require_free(tournament, [coming])
        if result_store.collect(tournament, _open_tables(entry)):  # while it is still the leaver's
            carry_on(tournament)
        member.player_id = coming
        member.save(update_fields=["player"])
        for pairing in _open_tables(entry):
            online.replace_player(caller, pairing, leaving, member.player)
        online.send_bots_online(_open_tables(entry))
        online.deal(tournament, _open_tables(entry))
        remark = keep_reason(tournament, reason)
        names = {"entries": [str(entry.id)], "who": [str(leaving)], "other": [str(coming)]}
        log(tournament, caller, Action.SUBSTITUTED, None, remark, **names)
        show(tournament)


def offer_bye(caller: Caller, entry: Entry, *, wanted: bool = True) -> None:
    """A volunteer gets the next bye that a Swiss round has to give."""
    with organising(caller, entry.tournament) as tournament:
        if tournament.entries.filter(id=entry.id, wants_bye=not wanted).update(wants_bye=wanted):
            action = Action.BYE_ASKED if wanted else Action.BYE_UNASKED
            log(tournament, caller, action, **about(entry.id))
            field_changed(tournament)


def _open_tables(entry: Entry) -> QuerySet[Pairing]:
    own = Pairing.objects.filter(id__in=entry.seats.values("pairing"))
    return own.published().filter(status=Pairing.Status.READY)
