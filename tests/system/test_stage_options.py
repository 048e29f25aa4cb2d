"""The first release kept each option of a stage in a column of its own."""

import gzip
import json
from contextlib import closing

from tests.support.stack import Stack
from tests.system.versions import FIXTURES, tables_of

RELEASE = FIXTURES / "0.1.0"
COLUMNS = ("rounds", "advance", "groups", "cycles", "third_place", "reset")


def options_in(stack):
    with closing(stack.database()) as database:
        rows = database.execute(
            "SELECT CAST(id AS text), CAST(options AS text) FROM tournaments_stage"
        )
        return {key.replace("-", ""): json.loads(options) for key, options in rows}


def test_a_backup_keeps_its_options_on_postgresql(tmp_path, postgres):
    stack, backup = Stack(tmp_path, postgres.new_database()), RELEASE / "backup.jsonl.gz"
    stack.run("restore", backup)
    assert options_in(stack) == {
        row["id"].replace("-", ""): {name: row[name] for name in COLUMNS}
        for row in tables_of(backup)["tournaments_stage"]
    }


def test_a_database_keeps_every_option(tmp_path):
    stack = Stack(tmp_path)
    stored = gzip.decompress((RELEASE / "boneyard.sqlite3.gz").read_bytes())
    (stack.home / "boneyard.sqlite3").write_bytes(stored)
    with closing(stack.database()) as database:
        (key,) = database.execute("SELECT id FROM tournaments_stage").fetchone()
        database.execute(
            'UPDATE tournaments_stage SET rounds = NULL, advance = 12, "groups" = 3, cycles = 2, '
            "third_place = 1, reset = 0 WHERE id = ?",
            [key],
        )
        database.commit()
    stack.run("migrate")
    assert options_in(stack)[key] == dict(zip(COLUMNS, [None, 12, 3, 2, True, False], strict=True))
