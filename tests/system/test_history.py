"""Events that an earlier version stored join their club's history, once a server runs."""

import gzip
import json
from contextlib import closing

import pytest

from tests.support.programs import eventually
from tests.support.stack import Stack
from tests.system.versions import VERSIONS


@pytest.mark.parametrize("way", ["database", "backup", "backup on PostgreSQL"])
def test_earlier_events_get_their_places_and_ratings(request, tmp_path, way):
    url = request.getfixturevalue("postgres").new_database() if "PostgreSQL" in way else None
    with Stack(tmp_path, url) as stack:
        if way == "database":
            stored = gzip.decompress((VERSIONS[0] / "boneyard.sqlite3.gz").read_bytes())
            (stack.home / "boneyard.sqlite3").write_bytes(stored)
        else:
            stack.run("restore", VERSIONS[0] / "backup.jsonl.gz")
        stack.serve()

        def count(rows):
            with closing(stack.database()) as database:
                return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

        eventually(lambda: count("seasons_ratingpoint") and count("seasons_placing"))
        best = json.loads(stack.run("club", "ratings", "harbour", "--json").stdout)[0]
        assert best["rating"] > 1500
        assert json.loads(stack.run("verify", "--json").stdout)["ok"]
        stack.run("backup", tmp_path / "new.gz")
    (tmp_path / "copy").mkdir()
    copy = Stack(tmp_path / "copy")
    copy.run("restore", tmp_path / "new.gz")
    assert json.loads(copy.run("verify", "--json").stdout)["ok"]
