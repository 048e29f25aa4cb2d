"""Backups between real installations."""

import json
import subprocess

import httpx

from tests.support.api import Api
from tests.support.stack import BONEYARD, Stack
from tests.system.versions import VERSIONS, tables_of

BACKUP = VERSIONS[-1] / "backup.jsonl.gz"
FACTS = json.loads((VERSIONS[-1] / "facts.json").read_text())


def signs_in(url, password):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as browser:
        token = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "olga", "password": password, "csrfmiddlewaretoken": token}
        return browser.post("/admin/login/", data=form).is_redirect


def play_on(stack):
    """Move, and add rows to other tables with sequences."""
    players = [Api(stack.url, FACTS["tokens"][name]) for name in ("ada", "ben")]
    view = players[0].read(FACTS["friendly"])
    assert players[view["turn"]].move_if_due(view["id"])["seq"] > view["seq"]
    organiser = Api(stack.url, FACTS["tokens"]["organiser"])
    organiser.as_player(organiser.new_club(None)[1][0])


def back_up_during_play(stack, file):
    """A pipe that nobody reads holds the backup still, part of the way through."""
    command, pipe = [*BONEYARD, "backup", "-"], {"bufsize": 0, "pipesize": 4096}
    with subprocess.Popen(command, env=stack.environment, stdout=subprocess.PIPE, **pipe) as backup:
        start = backup.stdout.read(1)
        play_on(stack)
        assert backup.poll() is None
        file.write_bytes(start + backup.stdout.readall())
    assert backup.returncode == 0


def test_a_club_moves_to_postgresql_and_back_while_it_plays(tmp_path, postgres):
    files = [BACKUP]
    for name, url in [("there", postgres.new_database()), ("back", None)]:
        with Stack(tmp_path / name, url).start() as stack:
            stack.run("restore", files[-1])  # beside a server that has migrated, and no more
            assert signs_in(stack.url, FACTS["password"])
            files.append(tmp_path / f"{name}.jsonl")
            back_up_during_play(stack, files[-1])
    first, there, back = map(tables_of, files)
    for tables in (there, back):
        del tables["accounts_user"][0]["last_login"]
    assert there == back
    for table in ("games_matchevent", "tournaments_result"):
        pairs = zip(first[table], back[table], strict=True)
        assert all(before.items() <= after.items() for before, after in pairs)


def test_a_backup_of_the_wrong_place_is_refused_and_not_left_empty(tmp_path):
    assert "nothing to back up" in Stack(tmp_path).mistake("backup", tmp_path / "club.gz")
    assert list(tmp_path.glob("club*")) == []
