"""Backups between real installations, and what earlier versions stored."""

import gzip
import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.api import Api
from tests.support.stack import BONEYARD, Stack

FIXTURES = Path(__file__).parent.parent / "fixtures"
VERSIONS = sorted(facts.parent for facts in FIXTURES.glob("*/facts.json"))
BACKUP = VERSIONS[-1] / "backup.jsonl.gz"
FACTS = json.loads((VERSIONS[-1] / "facts.json").read_text())

NEXT_VERSION = {
    "next_settings.py": """
from config.settings import *
MIGRATION_MODULES = {"clubs": "next_clubs"}
""",
    "next_clubs/__init__.py": """
from tournaments.clubs import migrations
__path__ += migrations.__path__
""",
    "next_clubs/9999_motto.py": """
from pkgutil import iter_modules
from django.db import migrations, models
from tournaments.clubs import migrations as earlier

class Migration(migrations.Migration):
    dependencies = [("clubs", max(each.name for each in iter_modules(earlier.__path__)))]
    operations = [
        migrations.AddField("club", "motto", models.TextField(default="")),
        migrations.RunSQL("UPDATE clubs_club SET motto = 'Play on, ' || slug"),
    ]
""",
}


def row_counts(backup):
    counts = {}
    for item in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:-1]):
        if isinstance(item, dict):
            table = item["table"]
        else:
            counts[table] = counts.get(table, 0) + 1
    return counts


def mistake(stack, *arguments):
    done = stack.run(*arguments, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def signs_in(url, password):
    with httpx.Client(base_url=url, trust_env=False) as browser:
        token = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": "olga", "password": password, "csrfmiddlewaretoken": token}
        return browser.post("/admin/login/", data=form).is_redirect


def play_on(stack):
    """Move, and add rows to other tables with sequences. Returns the match's `seq` before."""
    players = [Api(stack.url, FACTS["tokens"][name]) for name in ("ada", "ben")]
    view = players[0].read(FACTS["friendly"])
    assert players[view["turn"]].move_if_due(view["id"])["seq"] > view["seq"]
    organiser = Api(stack.url, FACTS["tokens"]["organiser"])
    organiser.as_player(organiser.new_club(None)[1][0])
    return view["seq"]


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_what_an_earlier_version_stored_opens_whole(tmp_path, version):
    embedded, restored = Stack(tmp_path / "embedded"), Stack(tmp_path / "restored")
    database = gzip.decompress((version / "boneyard.sqlite3.gz").read_bytes())
    (embedded.home / "boneyard.sqlite3").write_bytes(database)
    restored.run("restore", version / "backup.jsonl.gz")
    counts = row_counts(version / "backup.jsonl.gz")
    for stack in (embedded, restored):
        report = json.loads(stack.run("verify", "--json").stdout)
        assert (report["ok"], report["matches"]) == (True, counts["games_match"])
        with closing(sqlite3.connect(stack.home / "boneyard.sqlite3")) as opened:
            for table, rows in counts.items():
                assert opened.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= rows
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                opened.execute("DELETE FROM games_matchevent")


def test_a_club_moves_to_postgresql_and_back_while_it_plays(tmp_path, postgres):
    file, expected_seq = BACKUP, None
    for name, url in [("first", None), ("large", postgres.new_database()), ("back", None)]:
        with Stack(tmp_path / name, url).start() as stack:
            stack.run("restore", file)  # beside a server that has migrated, and no more
            assert signs_in(stack.url, FACTS["password"])
            # A pipe that nobody reads holds the backup still, part of the way through.
            with subprocess.Popen(
                [*BONEYARD, "backup", "-"],
                env=stack.environment,
                stdout=subprocess.PIPE,
                bufsize=0,
                pipesize=4096,
            ) as backing_up:
                start = backing_up.stdout.read(1)
                seq = play_on(stack)
                assert backing_up.poll() is None
                file = tmp_path / f"{name}.jsonl"
                file.write_bytes(start + backing_up.stdout.readall())
            assert backing_up.returncode == 0
            assert seq == (expected_seq or seq)
            expected_seq = seq
    first, large, back = (
        list(map(json.loads, (tmp_path / f"{name}.jsonl").read_bytes().splitlines()[1:-1]))
        for name in ("first", "large", "back")
    )
    assert without_sign_ins(first) == without_sign_ins(large) == without_sign_ins(back)


def without_sign_ins(lines):
    return [line for line in lines if "olga" not in line]


def test_an_older_backup_is_migrated_once_it_is_in(tmp_path, postgres):
    (tmp_path / "next_clubs").mkdir()
    for name, source in NEXT_VERSION.items():
        (tmp_path / name).write_text(source)
    url = postgres.new_database() if os.environ.get("DATABASE_URL") else None
    newer = Stack(tmp_path, url, DJANGO_SETTINGS_MODULE="next_settings", PYTHONPATH=tmp_path)
    newer.run("migrate", "--skip-checks")
    cut = tmp_path / "cut.gz"
    cut.write_bytes(BACKUP.read_bytes()[:-20])
    assert "damaged" in mistake(newer, "restore", cut)
    assert "9999_motto" in newer.run("backup", "-").stdout  # the tables that it dropped are back
    newer.run("restore", BACKUP)
    assert "Play on, harbour" in newer.run("backup", "-").stdout


def test_a_backup_of_the_wrong_place_is_refused_and_not_left_empty(tmp_path):
    assert "nothing to back up" in mistake(Stack(tmp_path), "backup", tmp_path / "club.gz")
    assert list(tmp_path.glob("club*")) == []
