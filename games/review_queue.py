"""Makes the reviews that have been asked for, the oldest first."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from games import selectors
from games.messaging import queue
from games.models import Review
from games.review_process import ProcessFailed, review_apart

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
SECONDS_BETWEEN_NOTES = 1


def waiting() -> QuerySet[Review]:
    return Review.objects.filter(made_at=None, failures__lt=Review.MOST_FAILURES)


def claim_due(most: int) -> list[UUID]:
    oldest = waiting().filter(queue.unleased()).order_by("asked_at")
    return [match for match in oldest.values_list("match", flat=True)[:most] if claim(match)]


def claim(match_id: UUID) -> bool:
    free = waiting().filter(queue.unleased(), match=match_id)
    return free.update(leased_until=timezone.now() + LEASE, progress=0) > 0


def make(match_id: UUID, tell: Callable[[float], None] = lambda _: None) -> None:
    """Make a review that has been claimed. If this dies, the lease runs out and it begins again."""
    unmade, noted_at = Review.objects.filter(match=match_id, made_at=None), 0.0

    def note(done: float) -> None:
        nonlocal noted_at
        tell(done)
        if time.monotonic() - noted_at >= SECONDS_BETWEEN_NOTES:
            unmade.update(progress=done, leased_until=timezone.now() + LEASE)
            noted_at = time.monotonic()

    try:
        findings = review_apart(selectors.record_of(selectors.get_match(match_id)), note)
        unmade.update(findings=findings, progress=1, made_at=timezone.now(), leased_until=None)
    except (ProcessFailed, OSError) as error:
        log.error("The review of match %s failed. %s", match_id, error)
        unmade.update(failures=F("failures") + 1)
    finally:
        unmade.update(leased_until=None, progress=0)
