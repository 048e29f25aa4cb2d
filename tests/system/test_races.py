"""Many connections at once, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.api import Api


@pytest.fixture
def table(stack):
    """The leader's client, the match's address, and the leader's legal moves."""
    club, players = stack.organiser.new_club(None, None)
    leader = stack.organiser.as_player(players[0])
    rules = {"preset": "draw", "first_lead": "free", "hand_size": 8}
    match = stack.organiser.create("matches/", club=club, rules=rules, seats=players)
    path = f"matches/{match['id']}/"
    return leader, path, leader.read(path)["you"]["legal_moves"]


def at_once(api, path, bodies, headers=None):
    start = Barrier(len(bodies))

    def post(body):
        with Api(api.url, api.token) as own:
            start.wait()
            return own.post(path, json=body, headers=headers)

    with ThreadPoolExecutor(len(bodies)) as threads:
        return list(threads.map(post, bodies))


@pytest.mark.parametrize(("seen", "loser"), [({}, 422), ({"seq": 1}, 409)])
def test_eight_racing_requests_for_one_turn_store_one_move(table, seen, loser):
    leader, path, moves = table
    answers = at_once(leader, path + "moves/", [move | seen for move in moves])
    assert sorted(answer.status_code for answer in answers) == [201] + [loser] * 7
    assert len(leader.read(path + "events/?after=1")["results"]) == 1


def test_eight_retries_with_one_key_store_one_move_and_all_succeed(table):
    leader, path, moves = table
    answers = at_once(
        leader, path + "moves/", [moves[0] | {"seq": 1}] * 8, {"Idempotency-Key": "k"}
    )
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert len(leader.read(path + "events/?after=1")["results"]) == 1


def test_eight_retries_with_one_key_add_one_player(stack):
    club, _ = stack.organiser.new_club()
    path, body = f"clubs/{club}/players/", {"name": "Ada", "member_number": "1"}
    answers = at_once(stack.organiser, path, [body] * 8, {"Idempotency-Key": club})
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert len(stack.organiser.read(path)["results"]) == 1
