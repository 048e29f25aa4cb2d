"""What an earlier version stored opens after real migrations, whole and still guarded."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing

import psycopg
import pytest
from django.apps import apps

from games.appendonly import AppendOnly
from tests.support.stack import Stack
from tests.system.versions import VERSIONS, WAYS, next_version, opened, tables_of

APPEND_ONLY = [model._meta for model in apps.get_models() if issubclass(model, AppendOnly)]
GUARDED_SINCE_0_1_0 = {
    "clubs_clublogentry",
    "games_matchevent",
    "tournaments_handscore",
    "tournaments_logentry",
    "tournaments_result",
}


def remake_append_only_tables(folder):
    """SQLite adds a column that has a default by making the table anew, without its triggers."""
    operations = defaultdict(list)
    for model in APPEND_ONLY:
        operations[model.app_label] += [
            f"migrations.AddField({model.model_name!r}, 'spare', models.TextField(default=''))",
            f"migrations.RemoveField({model.model_name!r}, 'spare')",
        ]
    return next_version(folder, operations)


def rows_in(database, table):
    return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def refused_changes(database, table):
    is_sqlite = isinstance(database, sqlite3.Connection)
    if is_sqlite and not rows_in(database, table):  # its triggers fire for each row
        listed = "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?"
        return {sql.split()[4].upper() for (sql,) in database.execute(listed, [table])}
    column = database.execute(f"SELECT * FROM {table}").description[0][0]
    statements = [f'UPDATE {table} SET "{column}" = "{column}"', f"DELETE FROM {table}"]
    refused = set()
    for statement in statements if is_sqlite else [*statements, f"TRUNCATE {table} CASCADE"]:
        try:
            database.execute(statement)
        except (sqlite3.IntegrityError, psycopg.IntegrityError) as error:
            if f"{table} is append-only" in str(error):
                refused.add(statement.split()[0])
    return refused


@pytest.mark.parametrize("remade", [False, True], ids=["today", "tables remade"])
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_what_an_earlier_version_stored_opens_whole(request, tmp_path, version, way, remade):
    settings = remake_append_only_tables(tmp_path) if remade else {}
    stack = opened(request, tmp_path, version, way, **settings)
    if way == "database":
        stack.run("migrate")

    before = tables_of(version / "backup.jsonl.gz")
    changes = {"UPDATE", "DELETE", "TRUNCATE"} if "PostgreSQL" in way else {"UPDATE", "DELETE"}
    with closing(stack.database()) as database:  # before `verify`, which would mend the triggers
        applied = {name for (name,) in database.execute("SELECT name FROM django_migrations")}
        assert "0002_seat_holder" in applied
        assert ("9999_next" in applied) == remade
        for table, rows in before.items():
            assert rows_in(database, table) >= len(rows), table
        for table in GUARDED_SINCE_0_1_0 | {model.db_table for model in APPEND_ONLY}:
            assert refused_changes(database, table) == changes, table
    report = json.loads(stack.run("verify", "--json").stdout)
    assert (report["ok"], report["matches"]) == (True, len(before["games_match"]))


@pytest.mark.parametrize("on_postgresql", [False, True], ids=["SQLite", "PostgreSQL"])
def test_an_older_backup_is_migrated_once_it_is_in(request, tmp_path, on_postgresql):
    motto = [
        "migrations.AddField('club', 'motto', models.TextField(default=''))",
        """migrations.RunSQL("UPDATE clubs_club SET motto = 'Play on, ' || slug")""",
    ]
    url = request.getfixturevalue("postgres").new_database() if on_postgresql else None
    newer = Stack(tmp_path, url, **next_version(tmp_path, {"clubs": motto}))
    newer.run("migrate", "--skip-checks")
    backup, cut = VERSIONS[-1] / "backup.jsonl.gz", tmp_path / "cut.gz"
    cut.write_bytes(backup.read_bytes()[:-20])
    assert "damaged" in newer.mistake("restore", cut)
    assert "9999_next" in newer.run("backup", "-").stdout  # the tables that it dropped are back
    newer.run("restore", backup)
    assert "Play on, harbour" in newer.run("backup", "-").stdout
