import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import audit
from games.engine import PRESETS, check_record
from games.models import MatchEvent
from tests.support.cast import Actor, refusal
from tests.support.matches import legal_move, move, play_until, row, start


def test_a_move_answers_with_the_view_after_it(cast):
    match = start(cast)
    tile = cast.ada.get(match).json()["you"]["tiles"][0]
    answer = cast.ada.post(match + "moves/", {"action": "play", "tile": tile[::-1]})
    view = answer.json()
    assert answer.status_code == 201
    assert (view["seq"], view["turn"], view["line"]["centre"]) == (2, 1, tile)
    assert [(seat["name"], seat["tile_count"]) for seat in view["seats"]] == [
        ("Ada", 6),
        ("Ben", 7),
    ]
    assert view == cast.ada.get(match).json()


def test_an_illegal_move_says_why_and_stores_nothing(cast):
    match = start(cast)
    theirs = cast.ben.get(match).json()["you"]["tiles"][0]
    answer = cast.ada.post(match + "moves/", {"action": "play", "tile": theirs})
    assert refusal(answer) == (422, "tile_not_in_hand")
    assert theirs in answer.json()["detail"]
    assert refusal(cast.ben.post(match + "moves/", {"action": "pass"})) == (422, "not_your_turn")
    assert MatchEvent.objects.count() == 1


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"null",
        b"{",
        b"\xff\xfe",
        b'{"action": "dance"}',
        b'{"action": ["play"]}',
        b'{"action": "play"}',
        b'{"action": "play", "tile": 35}',
        b'{"action": "play", "tile": "3-\\u0000"}',
        b'{"action": "play", "tile": "\\ud800"}',
        b'{"action": "pass", "seq": "1"}',
        b'{"action": "pass", "seq": true}',
        b'{"action": "pass", "seq": 1e999}',
        b'{"action": "muggins"}',
        b'{"a":' * 20 + b"1" + b"}" * 20,
        pytest.param(b"[" * 100_000, id="deep"),
    ],
)
def test_a_malformed_move_gets_400(cast, body):
    assert refusal(cast.ada.post(start(cast) + "moves/", body))[0] == 400


def test_a_huge_body_gets_413(cast):
    body = {"action": "pass", "padding": "x" * 2**20}
    assert refusal(cast.ada.post(start(cast) + "moves/", body)) == (413, "too_large")


def test_nobody_moves_for_a_seat_that_is_not_theirs(cast):
    match = start(cast)
    lead = legal_move(cast.ada, match) | {"seat": 0}
    clubmate = Actor.of_player(cast.player("Cleo"))
    callers = [cast.ben, cast.organiser, clubmate, cast.rival, cast.stranger]
    statuses = [caller.post(match + "moves/", lead).status_code for caller in callers]
    assert statuses == [422, 403, 403, 404, 401]
    assert row(match).seq == 1


def test_a_move_made_on_an_old_view_is_stale(cast):
    match = start(cast)
    move(cast.ada, match)
    answer = cast.ben.post(match + "moves/", legal_move(cast.ben, match) | {"seq": 1})
    assert refusal(answer) == (409, "stale")
    assert answer.json()["seq"] == 2


def test_a_retry_gets_the_first_view_even_hands_later(cast):
    match = start(cast, rules={"preset": "block", "first_lead": "free", "target": 1000})
    lead = legal_move(cast.ada, match)
    first = cast.ada.post(match + "moves/", lead, key="k")
    seq = play_until(lambda view: view["hand"] == 2, match, cast.ada, cast.ben)["seq"]
    again = cast.ada.post(match + "moves/", lead, key="k")
    assert (again.status_code, again.json()) == (201, first.json())
    assert row(match).seq == seq


def test_a_key_is_for_one_request_of_one_caller(cast):
    match = start(cast)
    cast.ada.post(match + "moves/", legal_move(cast.ada, match), key="k")
    other = cast.ada.post(match + "moves/", {"action": "resign"}, key="k")
    assert refusal(other) == (422, "idempotency_key_reused")
    assert cast.ben.post(match + "moves/", legal_move(cast.ben, match), key="k").status_code == 201


def test_a_refused_move_does_not_spend_its_key(cast):
    match = start(cast)
    assert cast.ada.post(match + "moves/", {"action": "pass"}, key="k").status_code == 422
    assert cast.ada.post(match + "moves/", legal_move(cast.ada, match), key="k").status_code == 201


def test_a_move_makes_the_same_few_queries_however_long_the_match(cast):
    match = start(cast, rules={"preset": "block", "target": 1000})
    counts = []
    for hand in (0, 12):
        view = play_until(lambda view: view["hand"] == hand, match, cast.ada, cast.ben)  # noqa: B023
        actor = [cast.ada, cast.ben][view["turn"]]
        body = legal_move(actor, match)
        with CaptureQueriesContext(connection) as queries:
            assert actor.post(match + "moves/", body, key=str(hand)).status_code == 201
        counts.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert counts == [8, 8]


def test_no_answer_shows_a_hidden_tile_or_a_live_seed(cast):
    match = start(cast)
    play_until(lambda view: len(view["history"]) == 4, match, cast.ada, cast.ben)
    dealt = json.loads(MatchEvent.objects.get(seq=1).payload)
    view = cast.ben.get(match).json()
    undrawn = dealt["boneyard"][14 - view["boneyard_count"] :]
    secrets = [f'"{tile}"' for tile in view["you"]["tiles"] + undrawn] + [dealt["seed"]]
    for caller in (cast.ada, cast.organiser):
        for path in ("", "?seq=1", "events/", "record/", "stream/"):
            answer = caller.get(match + path)
            assert answer.status_code == 200
            assert not [secret for secret in secrets if secret in answer.content.decode()]
    assert cast.organiser.get(match).json()["you"] is None


def test_events_come_in_pages_after_a_seq(cast):
    match = start(cast)
    seq = play_until(lambda view: view["hand"] or view["places"], match, cast.ada, cast.ben)["seq"]
    whole = cast.ada.get(match + "events/").json()
    assert [event["seq"] for event in whole["results"]] == list(range(1, seq + 1))
    page = cast.ada.get(match + "events/", after=1, limit=2).json()
    assert page["results"] == whole["results"][1:3]
    assert "after=3" in page["next"]
    assert cast.ada.get(match + "events/", after=seq + 5).json() == {"results": [], "next": None}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_played_to_its_end_and_its_record_agrees(cast, preset):
    actors = [cast.ada, cast.ben, *(Actor.of_player(cast.player(name)) for name in ("Cy", "Di"))]
    short = {"hands": 1, "set": 6} if "hands" in PRESETS[preset].defaults else {"target": 2}
    match = start(cast, *(actor.player for actor in actors), rules={"preset": preset} | short)
    view = play_until(lambda view: view["status"] == "finished", match, *actors)
    report = check_record(cast.organiser.get(match + "record/").json())
    assert (report["finished"], report["scores"]) == (True, view["scores"])
    assert list(audit.differences(row(match))) == []
    assert refusal(cast.ada.post(match + "moves/", {"action": "pass"})) == (422, "match_over")
