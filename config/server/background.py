"""The threads that a server runs beside its requests."""

import logging
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event, Thread
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from redis import RedisError

from config.celery import app
from config.operations import expired_rows, status, workers
from config.operations.logs import ALWAYS, first_line
from games import review_queue
from games.messaging import heartbeat, queue
from tournaments.mail.services import occasions, sending
from tournaments.webhooks.services import delivering

log = logging.getLogger(__name__)

QUEUES = [queue.PAIRING, queue.BOTS]

_away_since: dict[str, float] = {}  # shared, so that only one thread logs an outage


class Repeater(Thread):
    """Does one thing over and over, whatever goes wrong, until it is stopped."""

    seconds: float
    needs = "The database"
    failed_last = True  # nothing vouches for the time before the first go, either

    def __init__(self) -> None:
        super().__init__(name=type(self).__name__.lower(), daemon=True)
        self._stopped = Event()
        self._is_waiting = False

    def step(self) -> None:
        raise NotImplementedError

    def run(self) -> None:
        while not self._stopped.is_set():
            self.failed_last = not self._try_step()
            self._stopped.wait(self.seconds)

    def stop(self) -> None:
        self._stopped.set()

    def _try_step(self) -> bool:
        try:
            self.step()
        except (DatabaseError, InterfaceError, RedisError) as error:
            self._note_outage(error)
            connection.close()
            return False
        except Exception:
            log.exception("The %s failed.", self.name)
            return False
        self._note_recovery()
        return True

    def _note_outage(self, error: Exception) -> None:
        self._is_waiting, now = True, time.monotonic()
        if _away_since.setdefault(self.needs, now) is now:
            log.warning("%s is away: %s", self.needs, first_line(error), extra=ALWAYS)

    def _note_recovery(self) -> None:
        was_waiting, self._is_waiting = self._is_waiting, False
        if was_waiting and (since := _away_since.pop(self.needs, None)):
            away = time.monotonic() - since
            log.warning("%s is back after %.0f s.", self.needs, away, extra=ALWAYS)


class WebHeartbeat(Repeater):
    """Beats only while moves are being taken, since clocks run on its word."""

    seconds = heartbeat.EVERY.total_seconds()

    def __init__(self, is_answering: Callable[[], bool]) -> None:
        super().__init__()
        self.is_answering, self.missed = is_answering, True

    def step(self) -> None:
        after_break, self.missed = self.missed or self.failed_last, not self.is_answering()
        if not self.missed:
            heartbeat.beat(heartbeat.WEB, after_break=after_break)


class PartHeartbeat(Repeater):
    """Tells `boneyard status` that these parts are alive, for as long as `thread` is."""

    seconds = 2

    def __init__(self, parts: list[str], thread: Thread | None = None) -> None:
        super().__init__()
        self.parts, self.thread = parts, thread or self

    def step(self) -> None:
        for part in self.parts if self.thread.is_alive() else []:
            heartbeat.beat(part)


class WorkerHeartbeat(PartHeartbeat):
    """Beats for its queues, and for itself."""

    def __init__(self, queues: list[str]) -> None:
        super().__init__([*queues, *workers.own_names(queues)])
        self.queues, self.began = queues, time.monotonic()

    def step(self) -> None:
        super().step()
        # A predecessor that has only just died takes a while to count as silent.
        if time.monotonic() - self.began < 2 * workers.SILENCE.total_seconds():
            workers.take_over(self.queues)

    def sign_off(self, **_: object) -> None:
        self.stop()
        self.join(5)
        with suppress(DatabaseError, InterfaceError):
            workers.sign_off(self.queues)


class RedisWatch(Repeater):
    """Only for the log, which then shows when each outage began and ended."""

    seconds = 2
    needs = "Redis"

    def step(self) -> None:
        if settings.REDIS_URL:
            status.ping_redis()


class ExpiredRowRemover(Repeater):
    seconds = 60 * 60

    def step(self) -> None:
        expired_rows.remove()


class Sweeper(Repeater):
    """Stands in for `beat` in an embedded server."""

    seconds = 0.5

    def step(self) -> None:
        for name in settings.SWEEPERS:
            app.tasks[name]()


class Courier(Repeater):
    """Runs slow errands, such as posts to other people's servers, on threads of its own.

    `claim` leases at most so many errands that are due, and `send` runs one.
    """

    seconds = 0.5

    def __init__(
        self, claim: Callable[[int], Iterable[UUID]], send: Callable[[UUID], None], senders: int = 4
    ) -> None:
        super().__init__()
        self.claim, self.send, self.senders = claim, send, senders
        self.busy: list[Thread] = []

    def step(self) -> None:
        self.busy = [thread for thread in self.busy if thread.is_alive()]
        for errand in self.claim(self.senders - len(self.busy)):
            self.busy.append(Thread(target=self._run, args=[errand], name="sender", daemon=True))
            self.busy[-1].start()

    def _run(self, errand: UUID) -> None:
        """Whatever goes wrong, the errand is claimed again when its lease is over."""
        try:
            self.send(errand)
        except (DatabaseError, InterfaceError):
            pass
        except Exception:
            log.exception("A sender failed.")
        finally:
            connection.close()


class TurnReminder(Repeater):
    seconds = 30

    def step(self) -> None:
        occasions.remind_of_turns()


def start_couriers() -> None:
    Courier(delivering.claim_due, delivering.send_due).start()
    Courier(review_queue.claim_due, review_queue.make, senders=1).start()
    if settings.SENDS_MAIL:
        Courier(sending.claim_due, sending.send).start()
        TurnReminder().start()


def fold_in_wal() -> None:
    """Leave SQLite's one file whole, for whoever copies it once the server has stopped."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=2000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def start_embedded_worker() -> None:
    """A real Celery worker on the in-memory broker, and its sweeper."""
    queue.use_worker_in_process()
    # After each query, a request waits this long for a thinking bot to give up the interpreter.
    sys.setswitchinterval(0.0005)
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        queues=QUEUES,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    working = Thread(target=worker.start, name="worker", daemon=True)
    working.start()
    PartHeartbeat([status.BEAT, *QUEUES], working).start()
    Sweeper().start()
    start_couriers()
