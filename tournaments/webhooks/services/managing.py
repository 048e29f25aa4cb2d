"""Adding, pausing, testing and removing a club's webhooks."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed, TooLarge
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.webhooks.addresses import is_allowed
from tournaments.webhooks.models import MAX_URL, Webhook
from tournaments.webhooks.news import TEST
from tournaments.webhooks.posting import PORTS, literal_addresses

MOST_WEBHOOKS = 10
PRINTABLE_ASCII = re.compile(r"[!-~]+")


@transaction.atomic
def add_webhook(
    caller: Caller,
    club: Club,
    url: str,
    *,
    format: str = Webhook.Format.JSON,
    language: str | None = None,
) -> Webhook:
    """It is told of what happens from now on. Its sentences are in `language`, or the caller's."""
    require_organiser(caller, club.id)
    lock_club(club)
    url, language = _clean_url(url), language or get_language() or settings.LANGUAGE_CODE
    if format not in Webhook.Format.values:
        raise Malformed("bad_format", say("A webhook's format is “json” or “text”."))
    if language not in (languages := dict(settings.LANGUAGES)):
        phrase = say("The language is one of: %(all)s.", all=", ".join(languages))
        raise Malformed("bad_language", phrase)
    if club.webhooks.filter(url=url).exists():
        raise Conflict("webhook_exists", say("The club has a webhook with this address already."))
    if club.webhooks.count() >= MOST_WEBHOOKS:
        phrase = say("A club has at most %(most)s webhooks.", most=MOST_WEBHOOKS)
        raise TooLarge("too_many_webhooks", phrase)
    return club.webhooks.create(url=url, format=format, language=language)


@transaction.atomic
def pause_webhook(caller: Caller, webhook: Webhook, *, paused: bool = True) -> None:
    """Resuming tries at once whatever waits, even if the webhook was only backing off."""
    require_organiser(caller, webhook.club_id)
    Webhook.objects.filter(id=webhook.id).update(paused=paused)
    if not paused:
        webhook.deliveries.exclude(due_at=None).update(due_at=timezone.now(), failures=0)


@transaction.atomic
def send_test(caller: Caller, webhook: Webhook) -> None:
    """One that still waits is tried again, and not doubled."""
    require_organiser(caller, webhook.club_id)
    if not webhook.deliveries.filter(entry=None).exclude(due_at=None).update(due_at=timezone.now()):
        webhook.deliveries.create(type=TEST)


@transaction.atomic
def remove_webhook(caller: Caller, webhook: Webhook) -> None:
    require_organiser(caller, webhook.club_id)
    Webhook.objects.select_for_update().filter(id=webhook.id).first()
    webhook.delete()


def _clean_url(typed: str) -> str:
    """A name is looked up, and its addresses checked, each time that something is sent."""
    url = typed.strip()
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in PORTS and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        is_sound = False
    if not (is_sound and parts.hostname and len(url) <= MAX_URL and PRINTABLE_ASCII.fullmatch(url)):
        phrase = say(
            "A webhook's address is like https://example.org/news, with no password, space or "
            "accent, and of up to %(most)s characters.",
            most=MAX_URL,
        )
        raise Malformed("bad_url", phrase)
    literal = literal_addresses(parts.hostname)
    if literal and not any(is_allowed(each, settings.WEBHOOK_NETWORKS) for each in literal):
        phrase = say(
            "%(host)s is a private address. Whoever runs the server can allow it, in "
            "BONEYARD_WEBHOOK_NETWORKS.",
            host=parts.hostname,
        )
        raise AgainstRules("address_not_allowed", phrase)
    return url
