"""The format and its refusals, on whichever database the suite runs on."""

import gzip
import json
from hashlib import sha256
from io import BytesIO

import pytest
from django.apps import apps
from django.core.management import call_command

from config.operations import backup
from config.operations.backup.lines import LONGEST_LINE, Reader
from config.operations.backup.tables import LEFT_OUT
from tests.support.installation import fill_installation
from tournaments.clubs.services.invitations import invite_first_organiser

pytestmark = pytest.mark.django_db(transaction=True)


def contents():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: list(model._base_manager.order_by("pk").values())
        for model in models
        if not model._meta.db_table.startswith(LEFT_OUT)
    }


def saved():
    file = BytesIO()
    backup.save(file, print)
    return file.getvalue()


def empty_the_database():
    call_command("flush", interactive=False)


def resealed(data):
    lines = data.splitlines()[:-1]
    seal = json.dumps({"sha256": sha256(b"".join(lines)).hexdigest()}).encode()
    return b"\n".join([*lines, seal])


def without(data, start):
    lines = data.splitlines()
    at = next(number for number, line in enumerate(lines) if line.startswith(start))
    return b"\n".join(lines[:at] + lines[at + 1 :])


def test_every_row_of_every_table_comes_back_as_it_was(tmp_path):
    fill_installation()
    before = contents()
    assert [table for table, rows in before.items() if not rows] == [], "fill these too"
    file = tmp_path / "club.jsonl"
    call_command("backup", str(file))
    assert file.stat().st_mode & 0o777 == 0o600
    with pytest.raises(backup.BackupError, match="not empty"):
        call_command("restore", str(file))
    assert contents() == before

    empty_the_database()
    invite_first_organiser()
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))  # by Notepad
    call_command("restore", str(file))
    assert contents() == before


def test_a_backup_that_is_not_whole_changes_nothing(cast, tmp_path):
    good = saved()
    last_line = good.rindex(b"\n", 0, -1) + 1
    club = b'["%s"' % str(cast.club.id).encode()
    cases = [
        (b"", "not a backup"),
        (b"SQLite format 3\0\xff", "not a backup"),
        (b"[]", "not a backup"),
        (good[:60], "first line cannot be read"),
        (good[:last_line], "cut short"),
        (good[: len(good) // 2], "cut short"),
        (gzip.compress(good)[:-3], "cut short"),
        (good + good, "goes on after its end"),
        (good.replace(b"Harbour", b"Harbor"), "checksum"),
        (good.replace(b"backup/1", b"backup/2"), "newer Boneyard"),
        (good.replace(b'["games","0001', b'["games","9001'), "newer Boneyard"),
        (resealed(good.replace(b'"slug"', b'"slog"')), "does not fit its migrations"),
        (resealed(good.replace(club, b'["none"')), "row of clubs_club cannot be read"),
        (resealed(without(good, club)), "refuses a row"),
        (resealed(without(good, b'{"table":"games_match"')), "lacks the table games_match"),
    ]
    empty_the_database()
    invite_first_organiser()
    before, file = contents(), tmp_path / "backup"
    for data, reason in cases:
        file.write_bytes(data)
        with pytest.raises(backup.BackupError, match=reason):
            call_command("restore", str(file))
        assert contents() == before, reason


def test_a_backup_replaces_only_a_backup_and_only_once_it_is_whole(tmp_path):
    file, notes = tmp_path / "club.gz", tmp_path / "notes.txt"
    for _ in range(2):
        call_command("backup", str(file))
    last = file.read_bytes()
    assert gzip.decompress(last).startswith(b'{"format":"boneyard-backup/1"')

    def fill_the_disk():
        with backup.replacing(file) as output:
            output.write(b"half")
            raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        fill_the_disk()
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], last)

    notes.write_text("Buy tiles")
    for wrong, reason in [
        (notes, "not a backup"),
        (tmp_path, "not a backup"),
        (notes / "x", "folder"),
    ]:
        with pytest.raises(backup.BackupError, match=reason):
            call_command("backup", str(wrong))
    assert notes.read_text() == "Buy tiles"


def test_a_huge_line_is_refused_without_being_read_whole():
    header = saved().partition(b"\n")[0]
    file = BytesIO(header + b"\n" + b"[" * 3 * LONGEST_LINE)
    with pytest.raises(backup.BackupError, match="line 2 is longer than any row"):
        list(Reader(file))
    assert file.tell() < 2 * LONGEST_LINE
