"""Keeps a second embedded server off the data, since it would not hear of the first's moves."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from config.operations.database_locks import SERVING_EMBEDDED, DatabaseLock
from config.server.background import Repeater
from games.base.phrases import say
from games.base.refusals import Conflict

log = logging.getLogger(__name__)


@contextmanager
def sole_embedded_server() -> Iterator[None]:
    if settings.REDIS_URL:
        yield
    elif connection.vendor == "postgresql":
        lock = DatabaseLock(SERVING_EMBEDDED)
        if not lock.try_to_take():
            raise _taken()
        LockKeeper(lock).start()
        yield
    else:
        try:
            held = FileLock(settings.BONEYARD_HOME / "serve.lock").acquire(blocking=False)
        except Timeout:
            raise _taken() from None
        with held:
            yield


class LockKeeper(Repeater):
    """Takes the lock again after PostgreSQL has restarted, or stops if another got there first."""

    seconds = 1

    def __init__(self, lock: DatabaseLock) -> None:
        super().__init__()
        self.lock = lock

    def step(self) -> None:
        if not self.lock.try_to_take():
            log.error("%s", _taken())
            self.stop()
            signal.raise_signal(signal.SIGTERM)


def _taken() -> Conflict:
    return Conflict(
        "already_serving",
        say("Another server is using this data. Stop it, or set REDIS_URL to run several."),
    )
