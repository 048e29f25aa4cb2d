"""The sign-up link: a name is enough, and an organiser approves."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from games.base.phrases import Phrase, say
from games.base.refusals import Conflict, NotFound, TooLarge
from tournaments.accounts.callers import STRANGER, Caller
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.names import clean_name, name_key
from tournaments.clubs.selectors import is_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.devices import invite
from tournaments.models import Action, SignUp, Tournament
from tournaments.selectors.tournaments import tournament_for_sign_up, tournament_of_link
from tournaments.services.admission import require_room
from tournaments.services.arrivals import Arrival, entry_with, players_named
from tournaments.services.entries import (
    NewEntry,
    enter,
    require_entry_size,
    require_taking_entries,
)
from tournaments.services.locking import locked, organising, show
from tournaments.services.log import about, log
from tournaments.services.withdrawals import welcome_back

MAX_PENDING = 1000


class Sender(NamedTuple):
    """Who asks, as far as is known. The fields are those of a `SignUp`."""

    browser: str = ""
    for_friend: bool = False
    player: Player | None = None


UNKNOWN_SENDER = Sender()


def open_sign_up(caller: Caller, tournament: Tournament) -> str:
    """The key for the sign-up link. A link that is open already stays the same."""
    with organising(caller, tournament) as tournament:
        require_entry_size(tournament, tournament.entry_size)  # names alone make no league's team
        if tournament.sign_up_key is None:
            tournament.sign_up_key = secrets.token_urlsafe(16)
            log(tournament, caller, Action.SIGN_UP_OPENED)
            show(tournament)
        return tournament.sign_up_key


def sign_up_link(key: str) -> str:
    return settings.SITE_URL + reverse("sign_up", args=[key])


def close_sign_up(caller: Caller, tournament: Tournament) -> None:
    with organising(caller, tournament) as tournament:
        if tournament.sign_up_key is not None:
            tournament.closed_links.create(key=tournament.sign_up_key)
            tournament.sign_up_key = None
            log(tournament, caller, Action.SIGN_UP_CLOSED)
            show(tournament)


def why_too_late(tournament: Tournament) -> Phrase | None:
    """Why no sign-up could be approved now, if that is so."""
    try:
        require_taking_entries(tournament)
        require_room(tournament, 1)
    except Conflict as refusal:
        return refusal.phrase
    return None


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.sign_up_key is not None and why_too_late(tournament) is None


def sign_up(key: str, names: Sequence[str], sender: Sender = UNKNOWN_SENDER) -> SignUp:
    """Ask to enter, as anyone with the link may. The same names, while they wait, add nothing."""
    with locked(tournament_for_sign_up(key).id) as tournament:
        require_taking_entries(tournament)
        require_entry_size(tournament, len(names))
        cleaned = [clean_name(name) for name in names]
        pending = list(tournament.sign_ups.filter(status=SignUp.Status.PENDING))
        if same := next((each for each in pending if _keys(each.names) == _keys(cleaned)), None):
            return same
        if len(pending) >= MAX_PENDING:
            raise TooLarge(
                "too_many_sign_ups", say("Too many sign-ups are waiting. Ask the organiser.")
            )
        if sender.browser and not sender.player and _has_own(tournament, sender.browser):
            sender = sender._replace(for_friend=True)
        request = SignUp.objects.create(tournament=tournament, names=cleaned, **sender._asdict())
        log(tournament, STRANGER, Action.SIGNED_UP, sign_up=str(request.id))
        return request


def sign_up_in_browser(caller: Caller, key: str, names: Sequence[str], sender: Sender) -> None:
    """Like `sign_up`, for a browser that waits for the answer, and that approval may sign in."""
    tournament = tournament_of_link(key)
    if reason := why_too_late(tournament):
        raise Conflict("too_late", reason)
    # An organiser's tablet at the door must not become whoever signs up on it first.
    if is_organiser(caller, tournament.club_id):
        sender = sender._replace(for_friend=True)
    if sign_up(key, names, sender).browser != sender.browser:
        phrase = say(
            "That name is waiting for an answer already. If it is yours, look in the browser "
            "that sent it. If you are someone else, add a surname or an initial."
        )
        raise Conflict("name_waiting", phrase)


def _has_own(tournament: Tournament, browser: str) -> bool:
    own = tournament.sign_ups.filter(browser=browser, for_friend=False, player=None)
    return own.filter(Q(status=SignUp.Status.PENDING) | Q(entry__withdrawn=False)).exists()


def _keys(names: Sequence[str]) -> list[str]:
    return sorted(map(name_key, names))


def approve_sign_up(
    caller: Caller,
    tournament: Tournament,
    sign_up_id: UUID,
    players: Sequence[UUID] | None = None,
    *,
    new: bool = False,
    identify: Callable[[Sequence[str]], list[UUID]] | None = None,
) -> Arrival:
    """Enter them, as these `players` or else by their names, unless they are entered already.

    `identify` finds or adds the player of each name, for a front end that asks when in doubt.
    """
    with organising(caller, tournament) as tournament:
        require_taking_entries(tournament)
        request = _answer(tournament, sign_up_id, SignUp.Status.APPROVED)
        if players is None:
            by_name = identify or partial(players_named, caller, tournament, new=new)
            players = _players_of(tournament, request, by_name)
        if known := entry_with(tournament, players):
            welcome_back(caller, known)
        entry = known or enter(tournament, caller, [NewEntry(players)])[0]
        tournament.sign_ups.filter(id=sign_up_id).update(entry=entry)
        log(tournament, caller, Action.SIGN_UP_APPROVED, sign_up=str(sign_up_id), **about(entry.id))
        return Arrival(entry, already_entered=known is not None)


def _players_of(
    tournament: Tournament, request: SignUp, by_name: Callable[[Sequence[str]], list[UUID]]
) -> list[UUID]:
    """Only a player who is added here is signed in. A member's name proves nothing."""
    members = set(lock_club(tournament.club).players.values_list("id", flat=True))
    sender = request.player and (request.player.merged_into_id or request.player.id)
    if sender and sender in members:
        return [sender, *(by_name(request.names[1:]) if request.names[1:] else [])]
    players = by_name(request.names)
    is_own = request.browser and not (request.for_friend or request.player)
    is_unused = not Credential.objects.filter(digest=request.browser).exists()
    if is_own and is_unused and players[0] not in members:
        invite(Player.objects.get(id=players[0]), Credential.Origin.SIGN_UP, request.browser)
    return players


def decline_sign_up(caller: Caller, tournament: Tournament, sign_up_id: UUID) -> None:
    with organising(caller, tournament) as tournament:
        _answer(tournament, sign_up_id, SignUp.Status.DECLINED)
        log(tournament, caller, Action.SIGN_UP_DECLINED, sign_up=str(sign_up_id))


def _answer(tournament: Tournament, sign_up_id: UUID, status: str) -> SignUp:
    """Answer a sign-up and erase its names, which from now on live where they can be anonymised."""
    request = tournament.sign_ups.filter(id=sign_up_id).first()
    if request is None:
        raise NotFound("not_found", say("There is no such sign-up."))
    if request.status != SignUp.Status.PENDING:
        raise Conflict("already_answered", say("That sign-up has been answered already."))
    tournament.sign_ups.filter(id=sign_up_id).update(status=status, names=[])
    return request
