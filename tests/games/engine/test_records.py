import copy
import json
from random import Random

import pytest

from games.base.refusals import Refusal
from games.engine import (
    CallTime,
    Deal,
    Forfeit,
    Void,
    check_record,
    check_records,
    export_record,
    replay_record,
)
from tests.games.engine.tables import Table, finished, played_at_random


def record_of(table):
    state = table.state
    return export_record(state.rules, state.seats, state.must_have_winner, table.log)


RECORD = record_of(finished(Table("muggins", target=60), seed=3))
LINE = json.dumps(RECORD)


def reports(text):
    return list(check_records(text if isinstance(text, bytes) else text.encode()))


def test_a_hand_in_play_is_left_out_of_the_record():
    table = Table("block", target=1000)
    next(t for t in played_at_random(table, seed=1) if t.state.hand_number == 1)
    assert len(record_of(table)["hands"]) == 1
    assert table.state.hand.start.seed not in json.dumps(record_of(table))


@pytest.mark.parametrize(
    ("commands", "moves", "end", "places"),
    [
        ([Void()], [{"action": "void"}], "void", None),
        (
            [CallTime(), Forfeit(0)],
            [{"action": "time_called"}, {"seat": 0, "action": "forfeit"}],
            "forfeit",
            [2, 1],
        ),
    ],
)
def test_rulings_are_recorded_where_they_took_effect(commands, moves, end, places):
    record = record_of(Table("draw").do(Deal(bytes(32)), *commands))
    report = check_record(record)
    assert record["hands"][0]["moves"] == moves
    assert (report["finished"], report["hands"][0]["end"], report["places"]) == (True, end, places)


def test_a_replay_shows_every_seats_tiles_from_the_deal_on():
    (deal, dealt), (move, after), *_ = replay_record(RECORD)
    first = RECORD["hands"][0]
    assert (deal, move) == (None, first["moves"][0])
    assert [{tile.name for tile in tiles} for tiles in dealt.tiles] == list(map(set, first["deal"]))
    assert len(after.tiles[move["seat"]]) == 6


def edited(path, value):
    record = place = copy.deepcopy(RECORD)
    *way, last = path
    for key in way:
        place = place[key]
    place[last] = value
    return record


FIRST = RECORD["hands"][0]


@pytest.mark.parametrize(
    ("path", "value", "code", "hand", "move", "detail"),
    [
        (["format"], "boneyard-record/2", "bad_record", None, None, "boneyard-record/1"),
        (["seats"], "2", "bad_record", None, None, '"seats" must be a whole number'),
        (["seats"], 10**40, "bad_rules", None, None, "2 to 4 seats"),
        (["hands"], None, "bad_record", None, None, '"hands" is missing'),
        (["rules_version"], 2, "bad_rules", None, None, "only rules_version 1"),
        (["rules", "jokers"], 2, "bad_rules", None, None, "jokers"),
        (["hands", 0], [], "bad_record", 0, None, "must be an object"),
        (["hands", 0, "deal", 0], ["6-6"], "bad_deal", 0, None, "7 tiles to each of 2"),
        (["hands", 0, "deal", 0, 0], "six", "bad_record", 0, None, "two numbers"),
        (["hands", 0, "deal", 0, 0], "9-9", "bad_deal", 0, None, "9-9 is not among"),
        (["hands", 0, "deal", 0, 0], FIRST["boneyard"][0], "bad_deal", 0, None, "more than once"),
        (["hands", 0, "boneyard"], FIRST["boneyard"][1:], "bad_deal", 0, None, "in neither"),
        (["hands", 0, "boneyard"], FIRST["boneyard"][::-1], "bad_deal", 0, None, "the seed"),
        (["hands", 0, "seed"], "00" * 32, "bad_deal", 0, None, "does not follow"),
        (["hands", 0, "seed"], "zz", "bad_deal", 0, None, "hexadecimal"),
        (["hands", 0, "commitment"], "00" * 32, "bad_deal", 0, None, "SHA-256"),
        (["hands", 0, "moves"], [], "bad_record", 1, None, "has not ended"),
        (["hands", 0, "moves", 1], "pass", "bad_record", 0, 1, "must be an object"),
        (["hands", 0, "moves", 1, "seat"], 2, "bad_record", 0, 1, "from 0 to 1"),
        (["hands", 0, "moves", 1, "by"], "luck", "bad_record", 0, 1, '"by"'),
        (["hands", 0, "moves", 1, "action"], "jump", "bad_record", 0, 1, "needs an action"),
        (
            ["hands", 0, "moves"],
            [*FIRST["moves"], {"seat": 0, "action": "pass"}],
            "not_your_turn",
            0,
            len(FIRST["moves"]),
            "not been dealt",
        ),
        (["hands"], [*RECORD["hands"], FIRST], "match_over", len(RECORD["hands"]), None, "after"),
    ],
)
def test_a_fault_gets_its_code_and_its_place(path, value, code, hand, move, detail):
    report = check_record(edited(path, value))
    assert detail in report.pop("detail")
    assert report == {"ok": False, "code": code, "hand": hand, "move": move}
    with pytest.raises(Refusal) as refused:
        list(replay_record(edited(path, value)))
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["hands", 0, "deal", 0], FIRST["deal"][0][::-1]),
        (["hands", 0, "seed"], FIRST["seed"].upper()),
        (["hands", 0, "seed"], None),
        (["hands", 0, "commitment"], None),
        (["hands", 0, "moves", 0, "comment"], "bold"),
        (["event"], "Club night"),
    ],
)
def test_differences_that_change_nothing(path, value):
    assert check_record(edited(path, value)) == check_record(RECORD)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline, indent):
    text = f"\n{json.dumps(RECORD, indent=indent)}\n" * 2
    assert reports(text.replace("\n", newline).encode(encoding)) == [check_record(RECORD)] * 2
    assert check_record(RECORD)["finished"]


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("", "empty"),
        ("Dear club,\nhere are the results", "line 1, column 1"),
        (b"\x89PNG\r\n\x1a\n\xff\xfe", "line 1, column 1"),
        ('{\n "seats": 2,\n "hands": [,]\n}', "line 3, column 12"),
        (LINE[:500], "starts on line 1 is cut short"),
        (json.dumps(RECORD, indent=2)[:900], "starts on line 1 is cut short"),
        ("[" * 200_000, "nested too deeply"),
        ('{"seats": ' + "9" * 5000 + "}", "too long a number"),
        ("[1, 2]", "A record is an object"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_unreadable_file_is_told_where(text, detail):
    [report] = reports(text)
    assert report["code"] == "bad_record"
    assert detail in report["detail"]


@pytest.mark.parametrize("broken", [LINE[:300], LINE[: LINE.index('"hands"') + 10], "oops"])
def test_a_broken_line_costs_only_its_own_record(broken):
    found = reports("\n".join([LINE, broken, LINE, broken, broken, LINE]))
    assert [report["ok"] for report in found] == [True, False, True, False, False, True]
    assert "line 2" in found[1]["detail"]


def test_each_line_of_text_among_records_gets_its_own_report():
    assert [report["ok"] for report in reports(f"oops\nagain\n  {LINE}\n")] == [False, False, True]


def paths(value, path=()):
    yield path
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, item in items:
        yield from paths(item, (*path, key))


def test_any_value_anywhere_gets_a_report():
    rng, places = Random(1), list(paths(RECORD))[1:]
    odd = [None, True, -1, 0, 1.5, 10**30, "", "\ud800", "0-0", "void", "up", [], [[]], {}, {"": 1}]
    codes = set()
    for path in [*places[:90], *rng.sample(places, 100)]:
        for value in rng.sample(odd, 4):
            [report] = reports(json.dumps(edited(path, value)))
            assert report["ok"] or report["detail"].encode()
            codes.add(report.get("code"))
    assert {"bad_record", "bad_rules", "bad_deal", "not_your_turn"} <= codes


def test_any_damage_to_the_bytes_gets_a_report():
    rng = Random(2)
    for _ in range(500):
        data = bytearray(LINE.encode())
        at = rng.choice([rng.randrange(8), rng.randrange(len(data))])
        data[at : at + rng.choice([0, 1, 40, 10**6])] = rng.randbytes(rng.randrange(4))
        found = reports(bytes(data))
        assert found
        assert all(report["ok"] or report["detail"] for report in found)


def test_a_broken_line_is_read_without_the_rest_of_the_file(monkeypatch):
    """An error counts the lines of the text that it is given, which made this quadratic."""
    decode, sizes = json.JSONDecoder.raw_decode, []

    def measured(decoder, text, *start):
        sizes.append(len(text))
        return decode(decoder, text, *start)

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", measured)
    found = reports("oops\n" * 5000 + LINE)
    assert "line 5000, column 1" in found[-2]["detail"]
    assert sum(sizes) < 5000 * 1000
