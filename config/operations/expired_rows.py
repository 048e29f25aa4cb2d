"""Removes the rows that are of use only for a while."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from config.operations import workers
from tournaments.accounts.models import Receipt
from tournaments.clubs.models import Credential, Invitation
from tournaments.mail.services import sending
from tournaments.webhooks.services import delivering

RECEIPT_LIFE = timedelta(days=7)
BATCH = 500  # on SQLite, moves wait for as long as one deletion takes


def remove() -> None:
    now = timezone.now()
    _delete(Receipt.objects.filter(created_at__lt=now - RECEIPT_LIFE))
    _delete(workers.forgotten())
    _delete(delivering.forgotten())
    _delete(sending.forgotten())
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Invitation.objects.filter(expires_at__lt=now))
    _delete(Credential.objects.filter(expires_at__lt=now, revoked_at=None))


def _delete(rows: QuerySet[Any]) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=keys).delete()
