"""Queues news in the transaction that logs it, and sends it until it has arrived.

The lines of one tournament are queued under its lock, so their ids are in the log's order. Only
the first that waits is ever sent.
"""

import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from http import HTTPStatus
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone, translation
from standardwebhooks import Webhook as Signer

from tournaments.models import LogEntry
from tournaments.webhooks import news, posting
from tournaments.webhooks.chat import chat_message
from tournaments.webhooks.models import Attempt, Delivery, Webhook

# The seconds to wait after each failure. The last repeats, until the webhook is paused.
BACK_OFF = (1, 5, 15, 60, 300, 900, 3600)
FAILURES_TO_PAUSE = len(BACK_OFF) + 3 * 24
# A sender keeps a webhook for a turn and one more attempt, and then lets others have theirs.
TURN_SECONDS = 5
LEASE = timedelta(seconds=40)
KEPT = timedelta(days=30)


def queue_news(entries: Sequence[LogEntry], **_: object) -> None:
    told = [(entry, type) for entry in entries if (type := news.type_of(entry))]
    if not told:
        return
    webhooks = Webhook.objects.filter(club=entries[0].tournament.club_id)
    deliveries = [
        Delivery(webhook_id=webhook, entry=entry, tournament_id=entry.tournament_id, type=type)
        for webhook in webhooks.values_list("id", flat=True)
        for entry, type in told
    ]
    Delivery.objects.bulk_create(deliveries, 500)


def claim_due(most: int) -> list[UUID]:
    """Lease up to `most` webhooks that have something to send, the longest waiting first."""
    free = Webhook.objects.filter(
        Q(leased_until=None) | Q(leased_until__lte=timezone.now()), paused=False
    )
    due = _due(Delivery.objects.filter(webhook__in=free)).values_list("webhook", flat=True)
    return [
        webhook
        for webhook in list(dict.fromkeys(due))[:most]
        if free.filter(id=webhook).update(leased_until=timezone.now() + LEASE)
    ]


def send_due(webhook_id: UUID) -> None:
    """Take a turn at a webhook that `claim_due` gave."""
    own = Delivery.objects.filter(webhook=webhook_id, webhook__paused=False)
    ends = time.monotonic() + TURN_SECONDS
    while time.monotonic() < ends and (delivery := _due(own).first()):
        _record(delivery, _send(delivery))
    Webhook.objects.filter(id=webhook_id).update(leased_until=None)


def forgotten() -> QuerySet[Delivery]:
    """What arrived long ago, and what was queued for a webhook just as it was removed."""
    is_old = Q(due_at=None, created_at__lt=timezone.now() - KEPT)
    return Delivery.objects.filter(is_old | ~Q(webhook__in=Webhook.objects.values("id")))


def _due(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    waiting = deliveries.filter(due_at__isnull=False).values("webhook", "tournament")
    firsts = waiting.annotate(first=Min("id")).values("first")
    due = Delivery.objects.filter(id__in=firsts, due_at__lte=timezone.now())
    return due.select_related("webhook__club", "entry__tournament").order_by("due_at", "id")


def _send(delivery: Delivery) -> posting.Answer:
    webhook, now = delivery.webhook, timezone.now()
    with translation.override(webhook.language):
        body = msgspec.json.encode(_message(delivery))
    message_id = f"msg_{delivery.message_id.hex}"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Boneyard",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(message_id, now, body.decode()),
    }
    return posting.post(webhook.url, body, headers, settings.WEBHOOK_NETWORKS)


def _message(delivery: Delivery) -> dict[str, object]:
    club, entry = delivery.webhook.club, delivery.entry
    told = news.news_of(entry) if entry else news.greeting(club)
    if delivery.webhook.format == Webhook.Format.TEXT:
        return chat_message(told.text, told.url)
    data = {"club": club.slug, **told.facts, "text": told.text, "url": told.url}
    return {"type": delivery.type, "timestamp": (entry or delivery).created_at, "data": data}


@transaction.atomic
def _record(delivery: Delivery, answer: posting.Answer) -> None:
    webhook = Webhook.objects.filter(id=delivery.webhook_id)
    if not webhook.select_for_update(no_key=True).first():
        return  # it was removed meanwhile
    delivery.attempts.create(outcome=answer.outcome, status=answer.status)
    if answer.outcome == Attempt.Outcome.DELIVERED:
        delivery.due_at = None
    else:
        delivery.failures += 1
        delivery.due_at = _next_try(delivery.failures, answer.retry_after)
    delivery.save(update_fields=["due_at", "failures"])
    if answer.status == HTTPStatus.GONE or delivery.failures >= FAILURES_TO_PAUSE:
        webhook.update(paused=True)


def _next_try(failures: int, asked: int) -> datetime:
    usual = BACK_OFF[min(failures, len(BACK_OFF)) - 1]
    return timezone.now() + timedelta(seconds=max(usual, min(asked, BACK_OFF[-1])))
