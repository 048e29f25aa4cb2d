"""Logs as earlier versions stored them. They are never edited: add a new one instead."""

import json
from functools import reduce
from pathlib import Path

import pytest
from msgspec.structs import replace

from games.engine import (
    HandStarted,
    check_record,
    decode_event,
    encode_event,
    evolve,
    export_record,
    new_match,
    resolve_rules,
)
from games.engine.events import Event, event_type
from tests.games.engine.tables import ENGINE_PRESETS

GOLDEN = sorted((Path(__file__).parents[2] / "golden").glob("*.events"))


def read(path):
    """The first line describes the match and its result; each other is a stored row."""
    first, *lines = path.read_text().splitlines()
    rows = [line.split(" ", 2) for line in lines]
    match = json.loads(first)
    rules = resolve_rules(match["rules"], match["seats"])
    blank = new_match(rules, match["seats"], must_have_winner=match["must_have_winner"])
    return match, blank, [(name, int(version), text) for name, version, text in rows]


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_stored_log_replays_the_same_for_ever(path):
    match, blank, rows = read(path)
    log = [decode_event(*row) for row in rows]
    state = reduce(evolve, log, blank)
    assert json.loads(json.dumps([state.status, state.scores, state.places])) == match["result"]
    assert list(map(encode_event, log)) == rows
    report = check_record(export_record(blank.rules, blank.seats, blank.must_have_winner, log))
    assert [report["scores"], report["places"]] == match["result"][1:]


def test_the_logs_cover_every_preset_and_every_type_of_event():
    matches = [read(path) for path in GOLDEN]
    assert {match["rules"]["preset"] for match, _, _ in matches} == set(ENGINE_PRESETS)
    stored = {name for _, _, rows in matches for name, _, _ in rows}
    assert stored == set(map(event_type, Event.__args__))


def test_a_full_replay_does_not_trust_the_ledger_that_a_hand_carries():
    _, blank, rows = read(GOLDEN[0])
    log = [decode_event(*row) for row in rows]
    at = max(index for index, event in enumerate(log) if isinstance(event, HandStarted))
    log[at] = replace(log[at], ledger=replace(log[at].ledger, scores=(1,) * blank.seats))
    assert reduce(evolve, log, blank).scores != reduce(evolve, log[at:], blank).scores


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (("passed", 2, "{}"), "newer"),
        (("passed", 1, '{"type":"passed"'), "damaged"),
        (("tile_drawn", 1, '{"type":"tile_drawn","seat":0,"tile":"x"}'), "damaged"),
        (("passed", 1, '{"type":"paused"}'), "holds a paused"),
    ],
)
def test_a_row_that_was_never_written_is_refused(row, reason):
    with pytest.raises(ValueError, match=reason):
        decode_event(*row)
