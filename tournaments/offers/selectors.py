"""Which offers a caller may see. Like friendlies, they are for a club's members."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from uuid import UUID

from django.db.models import DateTimeField, Prefetch, QuerySet
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller, require_known
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import OWN_PLAYERS, is_member, member_clubs, whose
from tournaments.offers.models import Offer, OfferedSeat

_OPEN_SEATS = OfferedSeat.objects.filter(
    offer__ending="", offer__expires_at__gt=Blank("now", DateTimeField())
).order_by()
_OWN_OPEN = Prepared(_OPEN_SEATS.filter(player__in=OWN_PLAYERS).values_list("offer"))
_ALL_OPEN = Prepared(_OPEN_SEATS.exclude(player=None).values_list("player", "offer", "taken"))


def offer_stamps() -> Mapping[UUID, frozenset[Hashable]]:
    """By player, in every club: an item for each of `own_offers`, which changes with its seats."""
    seats = list(_ALL_OPEN.rows(now=timezone.now()))
    seated = Counter(offer for _, offer, taken in seats if taken)
    stamps = defaultdict(set)
    for player, offer, _ in seats:
        stamps[player].add((offer, seated[offer]))
    return {player: frozenset(own) for player, own in stamps.items()}


def get_offer(caller: Caller, offer_id: UUID) -> Offer:
    require_known(caller)
    offer = _with_seats(Offer.objects.filter(club__in=member_clubs(caller), id=offer_id)).first()
    if offer is None:
        raise NotFound("not_found", say("There is no such table."))
    return offer


def open_offers(caller: Caller, club: Club) -> QuerySet[Offer]:
    """The oldest first."""
    require_known(caller)
    if not is_member(caller, club.id):
        raise NotFound("not_found", say("Only a club's members can see its open tables."))
    return _with_seats(Offer.objects.open().filter(club=club))


def own_offers(caller: Caller) -> list[Offer]:
    """The open ones at which the caller sits, or is invited to."""
    ids = [offer for (offer,) in _OWN_OPEN.rows(**whose(caller), now=timezone.now())]
    return list(_with_seats(Offer.objects.filter(id__in=ids))) if ids else []


def _with_seats(offers: QuerySet[Offer]) -> QuerySet[Offer]:
    seats = Prefetch("seats", OfferedSeat.objects.select_related("player"))
    return offers.select_related("club", "host").prefetch_related(seats).order_by("created_at")
