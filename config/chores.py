"""The threads that a server runs beside its requests."""

import logging
from threading import Event, Thread

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from config.celery import app
from games import heartbeat, queue

log = logging.getLogger(__name__)

QUEUES = ["pairing", "bots"]


class Chore(Thread):
    """Does one thing over and over, whatever goes wrong, until it is stopped."""

    seconds: float
    failed_last = True  # nothing vouches for the time before the first go, either

    def __init__(self) -> None:
        super().__init__(name=type(self).__name__.lower(), daemon=True)
        self._stopped = Event()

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
        except (DatabaseError, InterfaceError) as error:
            log.warning("The %s waits for the database: %s", self.name, str(error).split("\n")[0])
            connection.close()
            return False
        except Exception:
            log.exception("The %s failed.", self.name)
            return False
        return True


class Heartbeat(Chore):
    seconds = heartbeat.EVERY.total_seconds()

    def step(self) -> None:
        heartbeat.beat(heartbeat.WEB, after_break=self.failed_last)


class Sweeper(Chore):
    """Stands in for `beat` in an embedded server."""

    seconds = 0.5

    def step(self) -> None:
        for name in settings.SWEEPERS:
            app.tasks[name]()


def start_embedded_worker() -> None:
    """A real Celery worker on the in-memory broker, and its sweeper."""
    queue.use_worker_in_process()
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        queues=QUEUES,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    Thread(target=worker.start, name="worker", daemon=True).start()
    Sweeper().start()
