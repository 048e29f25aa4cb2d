"""The main job, end to end, on real processes in both ways to run."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.programs import eventually
from tests.support.stack import migrated_stack
from tests.system.knockout import crown_a_champion


@pytest.fixture(params=["embedded", "production"])
def own_stack(request, tmp_path):
    postgres = request.getfixturevalue("postgres") if request.param == "production" else None
    with migrated_stack(tmp_path, postgres) as stack:
        yield stack.start()


def test_five_bots_and_one_player_finish_a_knockout(own_stack):
    crown_a_champion(own_stack)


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
