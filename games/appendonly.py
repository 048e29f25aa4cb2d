"""Tables whose rows the database itself refuses to change or remove.

The triggers are installed after every `migrate` rather than by a migration, because SQLite
drops them silently whenever a migration remakes a table.
"""

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper


class AppendOnly(models.Model):
    class Meta:
        abstract = True


POSTGRESQL_FUNCTION = """
    CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
    END $$
"""
CREATE = {
    "postgresql": (
        "CREATE TRIGGER {name} BEFORE {change} ON {table} "
        "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    ),
    "sqlite": (
        "CREATE TRIGGER {name} BEFORE {change} ON {table} "
        "BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
    ),
}
DROP = {"postgresql": "DROP TRIGGER {name} ON {table}", "sqlite": "DROP TRIGGER {name}"}
INSTALLED = {
    "postgresql": "SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)",
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger'",
}
CHANGES = {"postgresql": ("update", "delete", "truncate"), "sqlite": ("update", "delete")}


def install_triggers(using: str = DEFAULT_DB_ALIAS, **_: object) -> None:
    connection = connections[using]
    missing = _triggers(connection, installed=False)
    with connection.cursor() as cursor:
        if missing and connection.vendor == "postgresql":
            cursor.execute(POSTGRESQL_FUNCTION)
        for trigger in missing:
            cursor.execute(CREATE[connection.vendor].format(**trigger))


def lift_triggers(using: str = DEFAULT_DB_ALIAS) -> None:
    """Remove the triggers until the next `migrate`, as emptying a test database needs."""
    connection = connections[using]
    with connection.cursor() as cursor:
        for trigger in _triggers(connection, installed=True):
            cursor.execute(DROP[connection.vendor].format(**trigger))


def _triggers(connection: BaseDatabaseWrapper, *, installed: bool) -> list[dict[str, str]]:
    with connection.cursor() as cursor:
        cursor.execute(INSTALLED[connection.vendor])
        names = {name for (name,) in cursor.fetchall()}
    tables = {model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)}
    wanted = [
        {"name": f"{table}_no_{change}", "table": table, "change": change}
        for table in sorted(tables.intersection(connection.introspection.table_names()))
        for change in CHANGES[connection.vendor]
    ]
    return [trigger for trigger in wanted if (trigger["name"] in names) == installed]
