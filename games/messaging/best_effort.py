"""Messages that only make things faster, and so may be lost but must never fail a request."""

import logging
import time
from collections.abc import Callable

from django.db import transaction
from kombu.exceptions import KombuError
from redis import RedisError

log = logging.getLogger(__name__)

REST_SECONDS = 2.0
_resting_until = 0.0


def after_commit(send: Callable[[], object]) -> None:
    def try_to_send() -> None:
        global _resting_until
        if time.monotonic() < _resting_until:
            return
        try:
            send()
        except (KombuError, RedisError, OSError) as error:
            # A frozen Redis costs each attempt its time-out, so stop trying for a moment.
            _resting_until = time.monotonic() + REST_SECONDS
            log.warning("Redis is unavailable; the sweeper will catch up. %s", error)

    transaction.on_commit(try_to_send, robust=True)
