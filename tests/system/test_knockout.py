"""The main job, end to end, on real processes in both ways to run."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.support.programs import Redis, eventually
from tests.support.stack import Stack


@pytest.fixture(params=["embedded", "production"])
def own_stack(request, tmp_path):
    with ExitStack() as running:
        urls = ()
        if request.param == "production":
            database = request.getfixturevalue("postgres").new_database()
            urls = (database, running.enter_context(Redis()).url)
        yield running.enter_context(Stack(tmp_path, *urls)).start()


def test_five_bots_and_one_player_finish_a_knockout(own_stack):
    api = own_stack.organiser
    club, players = api.new_club(None, "greedy", "greedy", "random", "random", "greedy")
    person = api.as_player(players[0])
    setup = {
        "rules": {"preset": "draw", "target": 30},
        "stages": [{"format": "single_elimination"}],
    }
    cup = f"tournaments/{api.create('tournaments/', club=club, name='Cup', **setup)['id']}/"
    for player in players:
        api.create(cup + "entries/", players=[player])
    assert api.post(cup + "start/").status_code == 202

    def is_finished():
        for match in person.read("me/matches/?status=playing")["results"]:
            person.move_if_due(match["id"])
        return api.read(cup)["status"] == "finished"

    eventually(is_finished, seconds=180)
    places = [row["place"] for row in api.read(cup + "standings/")["results"]]
    assert places == [1, 2, 3, 3, 5, 5]
    verified = json.loads(own_stack.run("verify", "--json").stdout)
    assert verified == {"ok": True, "matches": 5, "differences": []}


def test_acknowledged_moves_survive_kill_9(own_stack):
    api = own_stack.organiser
    club, players = api.new_club(None, None)
    seats = [api.as_player(player) for player in players]
    view = api.create(
        "matches/", club=club, rules={"preset": "draw", "target": 1000}, seats=players
    )
    acknowledged = [view]

    def play_until_cut_off():
        for _ in range(5000):
            acknowledged.append(seats[acknowledged[-1]["turn"]].move_if_due(view["id"]))

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play_until_cut_off)
        eventually(lambda: len(acknowledged) > 30 or playing.done())
        own_stack.server.kill()
    with pytest.raises(httpx.TransportError):
        playing.result()
    assert len(acknowledged) > 30
    own_stack.server.start()
    for seen in acknowledged[1:]:
        assert seats[seen["you"]["seat"]].read(f"matches/{view['id']}/?seq={seen['seq']}") == seen
    own_stack.run("verify")
