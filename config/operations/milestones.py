"""What a long-running process tells its log when all is well."""

import logging
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version

from django.conf import settings
from django.db import connection, transaction

from config.operations import logs
from tournaments.models import Action, LogEntry
from tournaments.signals import logged

log = logging.getLogger(__name__)

MILESTONES = {Action.STARTED, Action.DRAWN, Action.PUBLISHED, Action.FINISHED}


def announce(role: str) -> None:
    """Log the start, and from then on what happens in tournaments."""
    logs.speak_up()
    logged.connect(_tell_of_each)
    log.info(
        "Boneyard %s starts as %s, on %s and %s Redis.",
        version("boneyard"),
        role,
        connection.display_name,
        "with" if settings.REDIS_URL else "without",
    )


def _tell_of_each(entries: Sequence[LogEntry], **_: object) -> None:
    for entry in entries:
        _tell_of(entry)


def _tell_of(entry: LogEntry) -> None:
    level = logging.INFO if entry.action in MILESTONES else logging.DEBUG
    if log.isEnabledFor(level):
        facts = entry.facts
        where = "".join(
            f", {key} {facts[key]}" for key in ("stage", "round", "table") if key in facts
        )
        line = f"Tournament {entry.tournament_id}{where}: {entry.action}."
        transaction.on_commit(partial(log.log, level, line))
