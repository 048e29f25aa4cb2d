"""A member who is signed in enters, and withdraws, without typing their name."""

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_player
from tournaments.models import Action, SignUp, Tournament
from tournaments.selectors.entries import entry_of
from tournaments.services.admission import require_room
from tournaments.services.entries import (
    NewEntry,
    enter,
    require_entry_size,
    require_taking_entries,
)
from tournaments.services.locking import locked
from tournaments.services.sign_ups import Sender, sign_up
from tournaments.services.withdrawals import bring_back, take_out


def enter_self(caller: Caller, tournament: Tournament, partner: str | None = None) -> SignUp | None:
    """Enter while sign-up is open. A pair or a latecomer gets a sign-up, for an organiser."""
    player = require_player(caller, tournament.club_id)
    with locked(tournament.id) as tournament:
        entry = entry_of(tournament, player.id)
        if entry and not entry.withdrawn:
            return None
        if tournament.sign_up_key is None:
            raise Conflict("sign_up_closed", say("Sign-up is closed. Ask the organiser."))
        if entry and (entry.disqualified or entry.annulled):
            raise Conflict("must_reinstate", say("Only an organiser can let you back in."))
        names = [player.name, partner] if partner else [player.name]
        require_taking_entries(tournament)
        require_entry_size(tournament, len(names))
        require_room(tournament, 0 if entry else 1)
        if partner or tournament.has_started:
            return sign_up(tournament.sign_up_key, names, Sender(player=player))
        if entry:
            bring_back(tournament, caller, entry)
        else:
            enter(tournament, caller, [NewEntry([player.id])])
        return None


def withdraw_self(caller: Caller, tournament: Tournament) -> None:
    """Take back a sign-up that waits, or before the start an entry, with any partner."""
    player = require_player(caller, tournament.club_id)
    with locked(tournament.id) as tournament:
        tournament.sign_ups.filter(player=player, status=SignUp.Status.PENDING).delete()
        entry = entry_of(tournament, player.id)
        if entry is None or entry.withdrawn:
            return
        if not may_withdraw(tournament):
            raise Conflict("ask_organiser", say("Ask an organiser to withdraw you."))
        take_out(tournament, caller, entry, Action.WITHDREW, None)


def may_withdraw(tournament: Tournament) -> bool:
    """Where the organisers make all the entries, they also take them out."""
    has_link = tournament.sign_up_key is not None or tournament.closed_links.exists()
    return has_link and tournament.status == Tournament.Status.REGISTRATION
