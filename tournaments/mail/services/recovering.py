"""Getting back in by e-mail, after losing a phone."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from tournaments.clubs.models import Credential, Player
from tournaments.clubs.secret import digest, new_secret
from tournaments.clubs.services.credentials import join_link
from tournaments.clubs.services.devices import invite
from tournaments.mail.models import Letter, Recovery
from tournaments.mail.selectors import require_mail
from tournaments.mail.services.subscribing import clean_address

MOST_LETTERS = {timedelta(hours=1): 3, timedelta(days=1): 10}  # to one player
MOST_PLAYERS = 10  # who share one address
STILL_WANTED = timedelta(hours=1)
BATCH = 50


def ask_to_recover(address: str) -> None:
    """The address is looked up later, so that neither the answer nor its time can tell of it."""
    require_mail()
    language = get_language() or settings.LANGUAGE_CODE
    Recovery.objects.create(address=clean_address(address), language=language)


def look_up_addresses() -> None:
    for asked in Recovery.objects.order_by("id")[:BATCH]:
        people = Player.objects.filter(email__iexact=asked.address, bot="")
        found = list(people.order_by("created_at")[:MOST_PLAYERS])
        with transaction.atomic():
            if Recovery.objects.filter(id=asked.id).delete()[0]:  # or another worker has it
                for player in filter(_has_room, found):
                    player.letters.create(kind=Letter.RECOVERY, language=asked.language)


def recovery_link(letter: Letter) -> str | None:
    """Made as the letter is sent, so that the secret is never stored."""
    if letter.released_at < timezone.now() - STILL_WANTED:
        return None
    invite(letter.player, Credential.Origin.MAIL, digest(secret := new_secret()))
    return join_link(secret)


def _has_room(player: Player) -> bool:
    sent, now = player.letters.filter(kind=Letter.RECOVERY), timezone.now()
    return all(
        sent.filter(released_at__gt=now - span).count() < most
        for span, most in MOST_LETTERS.items()
    )
