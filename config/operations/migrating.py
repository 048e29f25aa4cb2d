"""Brings the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from config.operations.database_locks import MIGRATING, DatabaseLock
from games.appendonly import install_triggers


def migrate() -> None:
    with _alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        install_triggers()


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        settings.BONEYARD_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(settings.BONEYARD_HOME / "migrate.lock"):
            yield
        return
    lock = DatabaseLock(MIGRATING)
    lock.take()
    try:
        yield
    finally:
        lock.release()
