"""Writes a backup."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.operations.backup.lines import FORMAT, BackupError, Header, Heading, Writer
from config.operations.backup.tables import kept, tables_after, unknown_migration

BATCH = 2000
# Django's own transactions on SQLite take the write lock, which would hold up every move.
SNAPSHOT = {
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "sqlite": "BEGIN DEFERRED",
}


def save(file: IO[bytes], on_progress: Callable[[int], object]) -> int:
    """Write the database as it is at one moment, and return the number of rows."""
    _require_database_file()
    writer, rows = Writer(file), 0
    with _snapshot():
        loader = MigrationLoader(connection)
        migrations = _migration_state(loader)
        writer.write(Header(FORMAT, timezone.now(), migrations))
        for table, model in kept(tables_after(loader, migrations)).items():
            fields = model._meta.local_concrete_fields
            writer.write(Heading(table, [str(field.column) for field in fields]))
            values = model._base_manager.values_list(*(field.attname for field in fields))
            for row in values.order_by(model._meta.pk.attname).iterator(BATCH):
                writer.write(row)
                rows += 1
                if rows % BATCH == 0:
                    on_progress(rows)
    writer.seal()
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(SNAPSHOT[connection.vendor])
    try:
        yield
    finally:
        connection.close()


def _require_database_file() -> None:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise _nothing_there()


def _migration_state(loader: MigrationLoader) -> list[tuple[str, str]]:
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise _nothing_there()
    if unknown := unknown_migration(loader, applied):
        raise BackupError(f"A newer Boneyard has used this database ({unknown}). Back up with it.")
    return applied


def _nothing_there() -> BackupError:
    return BackupError(
        f"There is nothing to back up in {connection.settings_dict['NAME']}. "
        "Check BONEYARD_HOME and DATABASE_URL."
    )
