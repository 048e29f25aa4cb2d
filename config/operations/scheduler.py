"""Celery's scheduler, less its habit of filling Redis while no worker is there."""

from typing import Any

from celery.beat import Scheduler

from games.messaging import queue


class SweepScheduler(Scheduler):
    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        if not queue.is_clogged(queue.PAIRING):
            super().apply_entry(entry, producer)
