"""Restores a backup, in one transaction that takes in the migrations before and after it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.operations.backup.lines import BackupError, Reader, too_new
from config.operations.backup.loading import load
from config.operations.backup.tables import (
    LEFT_OUT,
    Migration,
    Tables,
    kept,
    tables_after,
    unknown_migration,
)

# What a server writes before anyone has used it. The invitation is the first organiser's.
SCAFFOLDING = (
    *LEFT_OUT,
    "auth_permission",
    "clubs_invitation",
    "django_content_type",
    "django_migrations",
)


def restore(file: IO[bytes], on_progress: Callable[[int], object]) -> int:
    """Fill an empty database from a backup, bring it up to date, and return the number of rows."""
    reader = Reader(file)
    migrations = set(reader.header.migrations)
    if unknown := unknown_migration(MigrationLoader(None), migrations):
        raise too_new(f"it has the migration {unknown!a}")
    with _claiming_empty_database():
        tables = kept(_prepare_tables(migrations))
        rows = load(reader, tables, on_progress)
        _execute(*connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
        ContentType.objects.clear_cache()
        _migrate_to_today()
    return rows


def _migrate_to_today() -> None:
    """PostgreSQL will not alter a table whose checks are pending from an earlier migration."""

    def run_checks(*_: object) -> None:
        if connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, run_checks)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)  # for its signals


@contextmanager
def _claiming_empty_database() -> Iterator[None]:
    if connection.vendor == "sqlite":
        settings.BONEYARD_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    _require_empty()  # before any lock, so that a mistake never holds up a database in use
    # SQLite can migrate inside a transaction only if its checks were lifted outside it.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            _execute(*(f"LOCK {table} IN SHARE ROW EXCLUSIVE MODE" for table in _data_tables()))
        _require_empty()
        yield


def _require_empty() -> None:
    with connection.cursor() as cursor:
        for table in _data_tables():
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise BackupError(
                    f"The database is not empty: {table} has rows. Nothing was changed. "
                    "Point BONEYARD_HOME at a new folder, or DATABASE_URL at a new database."
                )


def _data_tables() -> list[str]:
    names = connection.introspection.table_names()
    return [connection.ops.quote_name(name) for name in names if not name.startswith(SCAFFOLDING)]


def _prepare_tables(migrations: set[Migration]) -> Tables:
    """Leave the tables empty, and in the shape that they had when the backup was made."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    if unknown := unknown_migration(loader, applied):
        raise BackupError(f"A newer Boneyard has used this database ({unknown}). Restore with it.")
    if applied - migrations:
        _drop(tables_after(loader, applied))
    executor = MigrationExecutor(connection)
    to_today = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in to_today if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan)
    if connection.vendor == "postgresql":
        _execute("SET CONSTRAINTS ALL DEFERRED")  # a migration that adds a key leaves it immediate
    tables = tables_after(executor.loader, migrations)
    for name in kept(tables):
        if name.startswith(SCAFFOLDING):
            _execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    return tables


def _drop(tables: Tables) -> None:
    """Start afresh, since not every migration can be run backwards."""
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    _execute(*(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}" for name in tables))
    MigrationRecorder(connection).flush()


def _execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
