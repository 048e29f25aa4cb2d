"""Sends the letters that are due, and tries again while the mail server is away."""

import logging
from datetime import timedelta
from email.utils import formataddr
from smtplib import SMTPRecipientsRefused
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import LIVE
from tournaments.mail.models import Letter, Subscription, Topic
from tournaments.mail.services.recovering import look_up_addresses
from tournaments.mail.writing import WRITERS, Words, link

log = logging.getLogger(__name__)

BACK_OFF = (5, 60, 300, 1800, 7200, 21600)  # the seconds to wait after each failure
LEASE = timedelta(minutes=2)
KEPT = timedelta(days=30)


def claim_due(most: int) -> list[UUID]:
    look_up_addresses()
    due = Letter.objects.filter(due_at__lte=timezone.now())
    return [
        letter
        for letter in due.order_by("due_at").values_list("id", flat=True)[:most]
        if due.filter(id=letter).update(due_at=timezone.now() + LEASE)
    ]


def send(letter_id: UUID) -> None:
    row = Letter.objects.filter(id=letter_id)
    letter = row.select_related("player__club").first()
    if letter is None:
        return
    try:
        if message := _message(letter):
            message.send()
        elif letter.kind in Topic.values:
            row.delete()  # it told of nothing, so it must not hold the next one back
    except (OSError, ValueError) as error:  # smtplib's errors are OSErrors
        # Not its text, which may hold the address.
        log.warning("A letter could not be sent: %s.", type(error).__name__)
        if letter.failures < len(BACK_OFF) and not _is_final(error):
            later = timezone.now() + timedelta(seconds=BACK_OFF[letter.failures])
            row.update(due_at=later, failures=letter.failures + 1)
            return
    row.update(due_at=None)


def forgotten() -> QuerySet[Letter]:
    """A player's letters about turns stay while a turn that they told of may still be waiting."""
    old = Letter.objects.filter(released_at__lt=timezone.now() - KEPT)
    return old.exclude(kind=Topic.TURN, player__seats__match__status__in=LIVE)


def _is_final(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in error.recipients.values())
    return isinstance(error, ValueError)


def _message(letter: Letter) -> EmailMessage | None:
    if letter.kind == Letter.RECOVERY:
        return _to_address_on_record(letter)
    subscription = Subscription.objects.filter(player=letter.player).first()
    is_topic = letter.kind in Topic.values
    if subscription is None or (is_topic and not _wants(subscription, letter.kind)):
        return None
    with translation.override(subscription.language):
        words = WRITERS[letter.kind](letter)
        stop = link("mail_stop", subscription.key) if is_topic else ""
        return _addressed(letter, words, subscription.address, stop) if words else None


def _to_address_on_record(letter: Letter) -> EmailMessage | None:
    if not letter.player.email:
        return None
    with translation.override(letter.language):
        words = WRITERS[letter.kind](letter)
        return _addressed(letter, words, letter.player.email, "") if words else None


def _wants(subscription: Subscription, topic: str) -> bool:
    return subscription.confirmed and topic in subscription.topics


def _addressed(letter: Letter, words: Words, address: str, stop: str) -> EmailMessage:
    club, paragraphs = letter.player.club, list(words.paragraphs)
    headers = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": f"<{letter.id.hex}@{urlsplit(settings.SITE_URL).hostname}>",
    }
    if stop:
        paragraphs.append(_("To stop this mail:") + f"\n{stop}")
        headers["List-Unsubscribe"] = f"<{stop}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(
        f"{club.name}: {words.subject}",
        "\n\n".join(paragraphs) + "\n",
        formataddr((club.name, settings.DEFAULT_FROM_EMAIL)),
        [address],
        headers=headers,
    )
