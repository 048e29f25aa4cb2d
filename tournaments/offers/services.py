"""Offering a table, taking a seat at it, and dealing it once it is full."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from games.bots import BOTS
from games.engine import load_rules, resolve_rules, rules_json
from games.models import SLOW_SECONDS
from games.services import Terms
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import is_organiser, require_player
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.clubs.services.players import house_bots
from tournaments.matches.selectors import get_match, table_of
from tournaments.matches.services import seating
from tournaments.offers.models import Offer, OfferedSeat
from tournaments.signals import challenged

MOST_OFFERS = 5  # that one player has open
# Whoever offers a quick game is waiting for it, and would lose on time if it came hours later.
QUICK_LIFE, SLOW_LIFE = timedelta(minutes=30), timedelta(days=7)


@transaction.atomic
def offer_table(
    caller: Caller,
    club: Club,
    rules: object,
    seats: Sequence[UUID | None],
    move_seconds: int | None = None,
) -> Offer:
    """`seats` has the caller, any people invited, any bots, and None for each open seat."""
    host = require_player(caller, club.id)
    require_open(lock_club(club))
    resolve_rules(rules, len(seats))
    named = seating.players_to_seat(club, [each for each in seats if each])
    if host not in named:
        raise Forbidden("not_seated", say("Take a seat at the table that you offer."))
    table = [next((player for player in named if player.id == each), None) for each in seats]
    offer = Offer(host=host, rules=rules_json(resolve_rules(rules)), move_seconds=move_seconds)
    return _put_up(offer, table)


@transaction.atomic
def ask_rematch(caller: Caller, match_id: UUID) -> Offer:
    """Offer the same table again, or agree to that if another of its players has."""
    require_known(caller)
    match = get_match(caller, match_id)
    club, table = match.hosting.club, table_of(match)
    if table.seat_of(caller) is None:
        raise Forbidden("not_seated", say("Only its players can ask for a rematch."))
    if match.is_live:
        raise Conflict("match_in_play", say("This match is not over yet."))
    require_open(lock_club(club))
    earlier = Offer.objects.filter(rematch_of=match)
    if offer := earlier.exclude(match=None).first() or earlier.open().first():
        return take_seat(caller, offer)
    players = seating.players_to_seat(club, [holder.player_id for holder in table.holders])
    host = require_player(caller, club.id)
    offer = Offer(host=host, rules=match.rules, move_seconds=match.move_seconds, rematch_of=match)
    return _put_up(offer, players)


@transaction.atomic
def take_seat(caller: Caller, offer: Offer, seat: int | None = None) -> Offer:
    """The seat that the caller is invited to, or else the open one named, or the first."""
    player, offer = require_player(caller, offer.club_id), _locked(offer)
    own = offer.seats.filter(player=player).first()
    if own and own.taken and offer.status in (Offer.Status.OPEN, Offer.Status.DEALT):
        return offer
    if offer.match_id:
        phrase = say("The match was dealt without you.")
        raise Conflict("offer_closed", phrase, match=str(offer.match_id))
    _require_still_open(offer)
    free = offer.seats.filter(player=None)
    own = own or (free if seat is None else free.filter(number=seat)).first()
    if own is None:
        raise Conflict("seat_taken", say("That seat is somebody else's."))
    seating.require_room(player)
    own.player, own.taken = player, True
    own.save()
    return _deal_if_full(offer)


@transaction.atomic
def leave_offer(caller: Caller, offer: Offer) -> None:
    """An open seat is open again. The host's leaving, or an invited player's, ends the offer."""
    player, offer = require_player(caller, offer.club_id), _locked(offer)
    own = offer.seats.filter(player=player).first()
    if own is None or offer.status not in (Offer.Status.OPEN, Offer.Status.DEALT):
        return
    _require_still_open(offer)
    if player == offer.host:
        _end(offer, Offer.Status.CANCELLED)
    elif own.invited:
        _end(offer, Offer.Status.DECLINED)
    else:
        offer.seats.filter(id=own.id).update(player=None, taken=False)


@transaction.atomic
def cancel_offer(caller: Caller, offer: Offer) -> None:
    if not is_organiser(caller, offer.club_id):
        _require_host(caller, offer)
    offer = _locked(offer)
    if offer.status in (Offer.Status.OPEN, Offer.Status.DEALT):
        _require_still_open(offer)
        _end(offer, Offer.Status.CANCELLED)


@transaction.atomic
def fill_with_bots(caller: Caller, offer: Offer, bot: str = "greedy") -> None:
    """Bots take every seat that nobody has taken yet, and the match is dealt."""
    _require_host(caller, offer)
    if bot not in BOTS:
        raise Malformed("bad_bot", say("The bots are: %(all)s.", all=", ".join(BOTS)))
    offer = _locked(offer)
    if offer.match_id:
        return
    _require_still_open(offer)
    seats = list(offer.seats.all())
    seated = {seat.player_id for seat in seats}
    alike = offer.seats.filter(player__bot=bot).count()
    empty = [seat for seat in seats if not seat.taken]
    spare = [
        each for each in house_bots(offer.club, bot, len(empty) + alike) if each.id not in seated
    ]
    for seat, player in zip(empty, spare, strict=False):
        seat.player, seat.invited, seat.taken = player, False, True
        seat.save()
    _deal_if_full(offer)


def on_player_gone(player: Player, **_: object) -> None:
    theirs = Offer.objects.open().filter(Q(host=player) | Q(seats__player=player))
    Offer.objects.filter(id__in=theirs.values("id")).update(ending=Offer.Status.CANCELLED)


def _put_up(offer: Offer, table: Sequence[Player | None]) -> Offer:
    host, terms = offer.host, Terms(offer.move_seconds)
    seating.require_room(host)
    if Offer.objects.open().filter(host=host).count() >= MOST_OFFERS:
        phrase = say("You have %(most)s tables on offer. Take one back first.", most=MOST_OFFERS)
        raise Conflict("too_many_offers", phrase)
    is_quick = terms.move_seconds is not None and terms.move_seconds < SLOW_SECONDS
    offer.club_id = host.club_id
    offer.expires_at = timezone.now() + (QUICK_LIFE if is_quick else SLOW_LIFE)
    offer.save(force_insert=True)
    invited = [each for each in table if each and each != host and not each.built_in_bot]
    OfferedSeat.objects.bulk_create(
        OfferedSeat(
            offer=offer,
            number=number,
            player=player,
            invited=player in invited,
            taken=player is not None and player not in invited,
        )
        for number, player in enumerate(table)
    )
    challenged.send(Offer, players=[player.id for player in invited])
    return _deal_if_full(offer)


def _deal_if_full(offer: Offer) -> Offer:
    seats = list(OfferedSeat.objects.filter(offer=offer).select_related("player"))
    if all(seat.taken for seat in seats):
        table = [seat.player for seat in seats if seat.player]
        rules, club = load_rules(offer.rules), offer.club
        require_open(club)
        offer.match = seating.deal_friendly(club, rules, table, offer.move_seconds)
        _end(offer, Offer.Status.DEALT)
    return offer


def _end(offer: Offer, ending: str) -> None:
    offer.ending = ending
    offer.save(update_fields=["ending", "match"])


def _locked(offer: Offer) -> Offer:
    lock_club(offer.club)
    return Offer.objects.select_related("club", "host").get(id=offer.id)


def _require_host(caller: Caller, offer: Offer) -> None:
    if require_player(caller, offer.club_id).id != offer.host_id:
        raise Forbidden("host_only", say("Only whoever offered the table can do this."))


def _require_still_open(offer: Offer) -> None:
    if offer.status == Offer.Status.DEALT:
        raise Conflict("offer_closed", say("The match has been dealt."), match=str(offer.match_id))
    if offer.status != Offer.Status.OPEN:
        raise Conflict("offer_closed", say("This table is no longer on offer."))
