"""Inserts very many rows, at a fraction of what `bulk_create` spends on building each one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, Field, FloatField, IntegerField, Model

LARGE_CACHE_KB = 64 * 1024
PLAIN = (BooleanField, CharField, FloatField, IntegerField)  # both drivers take these as they are


@contextmanager
def with_large_cache() -> Iterator[None]:
    """Random keys touch every page of an index, and SQLite usually keeps only 2 MB of them."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.cursor().execute("PRAGMA cache_size").fetchone()[0]
    connection.cursor().execute(f"PRAGMA cache_size=-{LARGE_CACHE_KB}")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA cache_size={usual}")  # even if the transaction broke


def insert_rows(model: type[Model], names: str, rows: Iterable[Sequence[Any]], **same: Any) -> None:
    """Each row has a value for each of `names`. Other fields take `same`, or else their default."""
    connection, meta, blank = connections[DEFAULT_DB_ALIAS], model._meta, model(**same)
    by_name = {field.name: field for field in meta.local_concrete_fields}
    given = [by_name.pop(name) for name in names.split()]
    others = [field for field in by_name.values() if field is not meta.auto_field]
    rest = [field.get_db_prep_save(field.pre_save(blank, True), connection) for field in others]
    columns = [
        column if isinstance(field, PLAIN) else map(_preparing(field), column)
        for field, column in zip(given, zip(*rows, strict=True), strict=False)
    ]
    prepared = [(*row, *rest) for row in zip(*columns, strict=True)]
    insert_prepared(meta.db_table, [str(field.column) for field in given + others], prepared)


def _preparing(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    while field.is_relation:
        field = field.target_field  # type: ignore[attr-defined]
    return lambda value: field.get_db_prep_save(value, connection)


def insert_prepared(table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """The values are as the database's driver takes them."""
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)
