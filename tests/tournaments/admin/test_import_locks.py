"""On SQLite a transaction holds up every other writer, and a large workbook takes seconds."""

import pytest
from django.db import connection

from tests.support.shell import Shell
from tests.tournaments.services.event import Event, swiss
from tournaments.clubs.lists import reader


@pytest.fixture
def readings(cast, monkeypatch):
    """For each time that a file is read, how many transactions are open beside the test's own."""
    depths, read, own = [], reader.rows_of, len(connection.atomic_blocks)

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks) - own)
        return read(*arguments)

    monkeypatch.setattr(reader, "rows_of", watched)
    return depths


@pytest.mark.parametrize("into_event", [False, True])
def test_the_admin_reads_a_list_once_a_request_and_under_no_lock(cast, admin, readings, into_event):
    query = f"?tournament={Event(cast, 0, swiss(1)).id}" if into_event else ""
    preview = admin.open("import", "harbour", query=query).press("preview", pasted="Ada")
    changed = preview.press("import", pasted="Ben")
    assert "Added 1 new player." in changed.press("import", pasted="Ben")
    assert readings == [0, 0, 0]


@pytest.mark.parametrize("command", ["player import harbour", "tournament import friday"])
def test_a_command_reads_its_list_under_no_lock(cast, capsys, tmp_path, readings, command):
    Event(cast, 0, swiss(1))
    (tmp_path / "list.csv").write_text("Ada\n")
    Shell(capsys)(command, tmp_path / "list.csv")
    assert readings == [0]
