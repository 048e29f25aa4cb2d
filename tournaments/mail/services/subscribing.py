"""Choosing, confirming and stopping mail."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from tournaments.accounts.callers import Caller, Forbidden
from tournaments.clubs.models import Player
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.players import require_present
from tournaments.mail.models import MAX_ADDRESS, Letter, Recovery, Subscription, Topic
from tournaments.mail.selectors import subscription_by_key, subscription_of

CONFIRMATIONS_A_DAY = 5


@transaction.atomic
def choose_mail(
    caller: Caller,
    player: Player,
    *,
    address: str | None = None,
    topics: Collection[str] | None = None,
    language: str | None = None,
) -> None:
    """Change what is given. An `address` that is not confirmed is sent a link to confirm it."""
    lock_club(player.club)
    subscription = subscription_of(caller, player)
    if not caller.plays_as(player.id, player.user_id):
        raise Forbidden("not_yours", say("Only the player can ask for mail."))
    require_present(Player.objects.get(id=player.id))
    wanted = clean_address(subscription.address if address is None else address)
    if wanted.lower() != subscription.address.lower():
        subscription.address, subscription.confirmed, subscription.key = wanted, False, uuid4()
    if topics is not None:
        subscription.topics = [topic for topic in Topic.values if topic in topics]
    subscription.language = (
        language or subscription.language or get_language() or settings.LANGUAGE_CODE
    )
    subscription.save()
    if address is not None and not subscription.confirmed:
        _ask_to_confirm(player)


@transaction.atomic
def confirm_address(key: UUID) -> None:
    """The link is the proof. The address also becomes the one that the club has on record."""
    lock_club(subscription_by_key(key).player.club)
    subscription = subscription_by_key(key)
    if not subscription.confirmed:
        Subscription.objects.filter(key=key).update(confirmed=True)
        Player.objects.filter(id=subscription.player_id).update(email=subscription.address)


def stop_by_link(key: UUID) -> None:
    Subscription.objects.filter(key=subscription_by_key(key).key).update(topics=[])


def stop_mail(caller: Caller, player: Player) -> None:
    """An organiser can stop a player's mail too, though never start it."""
    subscription_of(caller, player)
    Subscription.objects.filter(player=player).update(topics=[])


def on_player_gone(player: Player, into: Player | None = None, **_: object) -> None:
    """A duplicate's choices pass to a player who has made none. Otherwise they are erased."""
    own = Subscription.objects.filter(player=player)
    if into and not Subscription.objects.filter(player=into).exists():
        own.filter(confirmed=True).update(player=into)  # or confirming would open a way in
    own.delete()
    player.letters.all().delete()
    Recovery.objects.filter(address__iexact=player.email).delete()


def clean_address(typed: str) -> str:
    address = typed.strip()
    try:
        validate_email(address if len(address) <= MAX_ADDRESS and address.isprintable() else "")
    except ValidationError:
        phrase = say("Give an e-mail address, such as ada@example.org.")
        raise Malformed("bad_address", phrase) from None
    return address


def _ask_to_confirm(player: Player) -> None:
    asked = player.letters.filter(kind=Letter.CONFIRMATION)
    if asked.filter(due_at__lte=timezone.now()).exists():
        return  # it is about to be sent, and to whichever address stands then
    today = asked.filter(released_at__gte=timezone.now() - timedelta(days=1))
    if today.count() >= CONFIRMATIONS_A_DAY:
        phrase = say("Too many links have been sent today. Look among your spam, or try tomorrow.")
        raise Conflict("too_many_letters", phrase)
    player.letters.create(kind=Letter.CONFIRMATION)
