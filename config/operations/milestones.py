"""What a long-running process tells its log when all is well."""

import logging
from functools import partial
from importlib.metadata import version

from django.conf import settings
from django.db import connection, transaction
from django.db.models.signals import post_save

from config.operations import logs
from tournaments.models import Action, LogEntry

log = logging.getLogger(__name__)

MILESTONES = {Action.STARTED, Action.DRAWN, Action.PUBLISHED, Action.FINISHED}


def announce(role: str) -> None:
    """Log the start, and from then on what happens in tournaments."""
    logs.speak_up()
    post_save.connect(_tell_of, LogEntry)
    log.info(
        "Boneyard %s starts as %s, on %s and %s Redis.",
        version("boneyard"),
        role,
        connection.display_name,
        "with" if settings.REDIS_URL else "without",
    )


def _tell_of(instance: LogEntry, **_: object) -> None:
    level = logging.INFO if instance.action in MILESTONES else logging.DEBUG
    if log.isEnabledFor(level):
        facts = instance.facts
        where = "".join(
            f", {key} {facts[key]}" for key in ("stage", "round", "table") if key in facts
        )
        line = f"Tournament {instance.tournament_id}{where}: {instance.action}."
        transaction.on_commit(partial(log.log, level, line))
