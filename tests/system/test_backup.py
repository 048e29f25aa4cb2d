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


def tables_of(backup):
    data, tables = backup.read_bytes(), {}
    lines = (gzip.decompress(data) if backup.suffix == ".gz" else data).splitlines()
    for item in map(json.loads, lines[1:-1]):
        if isinstance(item, dict):
            rows, columns = tables.setdefault(item["table"], []), item["columns"]
        else:
            rows.append(dict(zip(columns, item, strict=True)))
    return tables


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


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_what_an_earlier_version_stored_opens_whole(tmp_path, version):
    embedded, restored = Stack(tmp_path / "embedded"), Stack(tmp_path / "restored")
    database = gzip.decompress((version / "boneyard.sqlite3.gz").read_bytes())
    (embedded.home / "boneyard.sqlite3").write_bytes(database)
    restored.run("restore", version / "backup.jsonl.gz")
    counts = {table: len(rows) for table, rows in tables_of(version / "backup.jsonl.gz").items()}
    for stack in (embedded, restored):
        report = json.loads(stack.run("verify", "--json").stdout)
        assert (report["ok"], report["matches"]) == (True, counts["games_match"])
        with closing(sqlite3.connect(stack.home / "boneyard.sqlite3")) as opened:
            for table, rows in counts.items():
                assert opened.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= rows
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                opened.execute("DELETE FROM games_matchevent")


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


@pytest.mark.stores
def test_an_older_backup_is_migrated_once_it_is_in(tmp_path, postgres):
    (tmp_path / "next_clubs").mkdir()
    for name, source in NEXT_VERSION.items():
        (tmp_path / name).write_text(source)
    url = postgres.new_database() if os.environ.get("DATABASE_URL") else None
    newer = Stack(tmp_path, url, DJANGO_SETTINGS_MODULE="next_settings", PYTHONPATH=tmp_path)
    newer.run("migrate", "--skip-checks")
    cut = tmp_path / "cut.gz"
    cut.write_bytes(BACKUP.read_bytes()[:-20])
    assert "damaged" in newer.mistake("restore", cut)
    assert "9999_motto" in newer.run("backup", "-").stdout  # the tables that it dropped are back
    newer.run("restore", BACKUP)
    assert "Play on, harbour" in newer.run("backup", "-").stdout


def test_a_backup_of_the_wrong_place_is_refused_and_not_left_empty(tmp_path):
    assert "nothing to back up" in Stack(tmp_path).mistake("backup", tmp_path / "club.gz")
    assert list(tmp_path.glob("club*")) == []
