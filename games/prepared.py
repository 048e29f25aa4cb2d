"""Statements that are compiled to SQL once, for the few that every move or phone makes.

The ORM spends several times as long building a small query as the driver spends running it.
Everywhere else, use the ORM as usual.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.sql.compiler import SQLCompiler
from django.db.transaction import TransactionManagementError

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """Stands in a filter for a value that is given by `name` each time the query runs."""

    def __init__(self, name: str, kind: "Field[Any, Any]") -> None:
        super().__init__(kind)
        self.name = name

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    def __init__(self, query: QuerySet[M, Any]) -> None:
        self._query = query

    def rows(self, **values: object) -> list[Sequence[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        if self._query.query.select_for_update and database.get_autocommit():
            # The ORM checks this as it compiles, which happens here only once, and not on SQLite.
            raise TransactionManagementError("A row can be locked only inside a transaction.")
        sql, parameters, converters = self._compiled
        filled: list[Any] = [
            each.output_field.get_db_prep_value(values[each.name], database)
            if isinstance(each, Blank)
            else each
            for each in parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(sql, filled)
            rows = [list(row) for row in cursor.fetchall()]
        for column, (steps, expression) in converters.items():
            for row in rows:
                for convert in steps:
                    row[column] = convert(row[column], expression, database)
        return list(rows)

    def all(self, **values: object) -> list[M]:
        """The rows as instances, from a query for whole rows."""
        return [self._query.model.from_db(DEFAULT_DB_ALIAS, (), row) for row in self.rows(**values)]

    def first(self, **values: object) -> M | None:
        return next(iter(self.all(**values)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[object], dict[int, Any]]:
        compiler = self._query.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return sql, parameters, compiler.get_converters([each[0] for each in compiler.select])


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create` for a few rows of one model, which do not learn any automatic id."""
    if rows:
        sql, fields = _insert_statement(type(rows[0]), len(rows))
        _write(sql, rows, fields)


def update(row: Model, names: tuple[str, ...]) -> None:
    """Like `save(update_fields=names)`, with no signals."""
    sql, fields = _update_statement(type(row), names)
    _write(sql, [row], fields)


def _write(sql: str, rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(row, field.attname), database)
        for row in rows
        for field in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, values)


@cache
def _insert_statement(model: type[Model], count: int) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {blanks}', fields


@cache
def _update_statement(
    model: type[Model], names: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]
