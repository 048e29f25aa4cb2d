import io
import json
import sys

import pytest
from django.core.management import call_command

from games.base.refusals import Refusal
from tests.games.engine.tables import CASES

CASE_LINES = (CASES / "records.jsonl").read_text().splitlines()
WHOLE, _, ILLEGAL = (json.loads(line) for line in CASE_LINES[:3])


def test_a_record_on_standard_input_is_reported_as_json(monkeypatch, capsys):
    data = io.BytesIO(json.dumps(WHOLE["record"]).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(data))
    call_command("replay", "-", "--json")
    assert json.loads(capsys.readouterr().out) == WHOLE["expect"]


def test_one_wrong_record_fails_the_file_and_all_are_reported(tmp_path, capsys):
    path = tmp_path / "records.jsonl"
    path.write_text(f"{json.dumps(ILLEGAL['record'])}\n{json.dumps(WHOLE['record'])}\n")
    with pytest.raises(SystemExit, match="1"):
        call_command("replay", str(path))
    wrong, right = capsys.readouterr().out.splitlines()
    assert wrong.startswith("Record 1: nothing_to_call at hand 0, move 2. There is no")
    assert right.endswith("scores 75, 100; finished; places 2, 1.")


def test_a_missing_file_is_a_refusal(tmp_path):
    with pytest.raises(Refusal, match=r"Cannot read .*absent\.json"):
        call_command("replay", str(tmp_path / "absent.json"))
