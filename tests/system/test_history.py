"""Events that an earlier version stored join their club's history, once a server runs."""

import json
from contextlib import closing

import pytest

from tests.support.programs import eventually
from tests.support.stack import Stack
from tests.system.versions import VERSIONS, WAYS, opened


@pytest.mark.parametrize("way", WAYS)
def test_earlier_events_get_their_places_and_ratings(request, tmp_path, way):
    with opened(request, tmp_path, VERSIONS[0], way) as stack:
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
