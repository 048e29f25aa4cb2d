"""Who is here: check-in, substitutes and volunteers for a bye."""

from collections.abc import Sequence
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Entry, Tournament
from tournaments.selectors.entries import idle_entry
from tournaments.selectors.pairings import open_tables_of
from tournaments.services import online, result_store
from tournaments.services.admission import admit
from tournaments.services.after_change import carry_on, field_changed
from tournaments.services.entries import (
    discard_entry,
    require_entries,
    require_free,
)
from tournaments.services.locking import organising, show
from tournaments.services.log import about, as_text, keep_reason, log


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


def substitute(caller: Caller, entry: Entry, leaving: UUID, coming: UUID, reason: str = "") -> None:
    """Another player takes over a place in an entry, with its results and any seat in play.

    One who is entered, but has not checked in and has never been drawn, gives up that entry.
    """
    with organising(caller, entry.tournament) as tournament:
        member = entry.members.filter(player=leaving).first()
        if member is None:
            raise AgainstRules("not_in_entry", say("That player is not in this entry."))
        if (own := idle_entry(tournament, coming)) and own != entry and not tournament.is_league:
            discard_entry(tournament, caller, own)
        require_free(tournament, [coming])
        # A match that has just ended is still the leaver's.
        if result_store.collect(tournament, open_tables_of(entry)):
            carry_on(tournament)
        member.player_id = coming
        member.save(update_fields=["player"])
        tournament.entries.filter(id=entry.id, captain=leaving).update(captain=None)
        for pairing in open_tables_of(entry):
            online.replace_player(caller, pairing, leaving, member.player)
        online.send_bots_online(open_tables_of(entry))
        online.deal(tournament, open_tables_of(entry))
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
