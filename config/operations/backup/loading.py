"""Puts a backup's rows into their tables as they are, past `save()` and its defaults."""

from collections.abc import Callable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connections
from django.db.models import Field

from config.operations.backup.lines import BackupError, Heading, Reader, Row, damaged
from config.operations.backup.tables import Tables
from config.operations.logs import first_line
from games.bulk import insert_prepared

BATCH = 2000


def load(reader: Reader, tables: Tables, on_progress: Callable[[int], object]) -> int:
    rows, missing = 0, set(tables)
    for heading, batch in _batches(reader):
        missing.discard(heading.table)
        try:
            _insert(heading, _fields(heading, tables), batch)
        except (ValidationError, ValueError, TypeError, OverflowError) as error:
            raise damaged(f"a row of {heading.table} cannot be read") from error
        except (DataError, IntegrityError) as error:
            raise _refused(heading.table, error) from error
        rows += len(batch)
        on_progress(rows)
    if missing:
        raise damaged(f"it lacks the table {min(missing)}")
    try:
        connections[DEFAULT_DB_ALIAS].check_constraints()
    except IntegrityError as error:
        raise _refused("the backup", error) from error
    return rows


def _batches(reader: Reader) -> Iterator[tuple[Heading, list[Row]]]:
    """At least one batch for each table, though it may be empty."""
    heading: Heading | None = None
    batch: list[Row] = []
    for item in reader:
        if heading and (isinstance(item, Heading) or len(batch) == BATCH):
            yield heading, batch
            batch = []
        if isinstance(item, Heading):
            heading = item
        elif heading:
            batch.append(item)
        else:
            raise damaged("it has a row that belongs to no table")
    if heading:
        yield heading, batch


def _fields(heading: Heading, tables: Tables) -> list[Field[Any, Any]]:
    model = tables.get(heading.table)
    fields = {str(each.column): each for each in model._meta.local_concrete_fields} if model else {}
    if not fields or sorted(fields) != sorted(heading.columns):
        raise damaged(f"its table {heading.table!a} does not fit its migrations")
    return [fields[column] for column in heading.columns]


def _insert(heading: Heading, fields: list[Field[Any, Any]], batch: list[Row]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    rows = [
        [
            None
            if value is None and field.null
            else field.get_db_prep_value(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in batch
    ]
    insert_prepared(heading.table, heading.columns, rows)


def _refused(where: str, error: Exception) -> BackupError:
    reason = first_line(error).rstrip(".")
    return BackupError(f"The database refuses a row of {where}: {reason}. Nothing was changed.")
