"""Hands out the ways to act as a player, without handing anyone an opponent's tiles."""

from django.db import transaction

from games import services as games
from games import store
from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict
from games.engine import Notice
from tournaments.accounts.callers import Caller, Forbidden, require_user
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import all_selves, require_organiser
from tournaments.clubs.services import credentials, devices
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.credentials import Access, Card
from tournaments.clubs.services.devices import Browser
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import require_present
from tournaments.matches.models import SeatHolder
from tournaments.matches.selectors import live_seats, seats_known_to


def issue_access(caller: Caller, player: Player, access: Access | None = None) -> Access:
    """A new token and one-time link for a player."""
    grant(caller, player, access := access or Access.fresh())
    return access


@transaction.atomic
def grant(caller: Caller, player: Player, access: Access | Card) -> None:
    """Revoke all a player's ways in for this one, and tell their tables."""
    require_organiser(caller, player.club_id)
    _require_no_shared_table(caller, player)
    lock_club(player.club)  # as does everyone who locks more than one of its matches
    credentials.replace_access(caller, player, access)
    for seat in live_seats(player).order_by("match"):
        match = store.lock(seat.match_id)
        if match.is_live:
            games.command(match, Notice(seat.number, "token_reissued"))
            # They need not be told again, when it is used.
            match.seatings.filter(player=player).update(first_reader=None)


def join_by_link(caller: Caller, secret: str, browser: Browser) -> list[str]:
    """Use a player's link or card, and return the secrets for the browser's cookie."""
    _require_no_shared_table(caller, devices.find_link(secret)[1])
    return devices.use_link(secret, browser)


@transaction.atomic
def claim_player(caller: Caller, player: Player) -> None:
    """Say that a player is the organiser who asks, whose account then moves for that player."""
    user = require_user(caller)
    require_organiser(caller, player.club_id)
    lock_club(player.club)
    player.refresh_from_db()
    require_present(player)
    if player.user_id == user.id:
        return
    if player.built_in_bot or player.user_id:
        raise AgainstRules("player_taken", say("%(name)s is somebody else.", name=player.label))
    if own := user.players.filter(club=player.club).first():
        raise Conflict("already_playing", say("You already play as %(name)s.", name=own.name))
    _set_user(caller, player, Action.PLAYER_CLAIMED)


@transaction.atomic
def release_player(caller: Caller, player: Player) -> None:
    require_organiser(caller, player.club_id)
    if player.user_id:
        _set_user(caller, player, Action.PLAYER_RELEASED)


def require_not_playing(player: Player) -> None:
    if seats_known_to(player).exists():
        raise Conflict(
            "player_in_play",
            say("%(name)s is playing a match. Try again when it is over.", name=player.label),
        )


def _set_user(caller: Caller, player: Player, action: Action) -> None:
    require_not_playing(player)
    player.user = caller.user if action == Action.PLAYER_CLAIMED else None
    player.save(update_fields=["user"])
    log_action(caller, player.club_id, action, player=player)


def _require_no_shared_table(caller: Caller, player: Player) -> None:
    shared = SeatHolder.objects.filter(
        match__in=seats_known_to(player).values("match"), player__in=all_selves(caller)
    )
    if shared.exclude(player=player).exists():
        raise Forbidden(
            "own_match",
            say("You cannot do this while you play a match with %(name)s.", name=player.label),
        )
