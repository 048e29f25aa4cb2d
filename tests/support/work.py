"""Runs queued work inside a test's own transaction, which no worker could see into."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from celery import current_app
from django.conf import settings
from django.test import TestCase

from games.messaging import queue


@contextmanager
def sent_tasks():
    """Collects the (name, args) of the tasks sent within, for a test to drop, repeat or run."""
    sent = []
    with (
        patch.object(queue, "_worker_in_process", True),
        patch.object(queue, "_publish", lambda *task: sent.append(task)),
        TestCase.captureOnCommitCallbacks(execute=True),
    ):
        yield sent


@cache
def load_tasks():
    current_app.loader.import_default_modules()


def run_task(name, args=()):
    """Run one task, and return those that it sent."""
    load_tasks()
    with sent_tasks() as sent:
        current_app.tasks[name](*args)
    return sent


def sweep():
    return [task for name in settings.SWEEPERS for task in run_task(name)]


def settle(most=20_000):
    """Sweep and run tasks, as the worker would, until nothing is due."""
    tasks = sweep()
    for _ in range(most):
        if not tasks:
            return
        tasks += run_task(*tasks.pop(0))
        tasks = tasks or sweep()
    raise AssertionError(f"the work never ends: {tasks[:3]}")
