"""Matches that the real worker has to bring to an end."""

from games.engine import check_record
from tests.support.programs import eventually


def finished(api, match_id, seconds):
    eventually(lambda: api.read(f"matches/{match_id}/")["status"] == "finished", seconds)
    view, record = api.read(f"matches/{match_id}/"), api.read(f"matches/{match_id}/record/")
    report = check_record(record)
    assert (report["scores"], report["places"]) == (view["scores"], view["places"])
    return view, record


def test_eight_bots_play_thirteen_hands_of_mexican_train(stack):
    api = stack.organiser
    club, bots = api.new_club(*["greedy", "random"] * 4)
    match = api.create("matches/", club=club, rules={"preset": "mexican-train"}, seats=bots)
    _, record = finished(api, match["id"], seconds=300)
    assert len(record["hands"]) == 13


def test_a_match_whose_player_has_gone_silent_ends_by_the_clock(stack):
    api = stack.organiser
    club, players = api.new_club(None, "greedy")
    silent = api.as_player(players[0])
    rules = {"preset": "draw", "target": 1000}
    match = api.create("matches/", club=club, rules=rules, seats=players, move_seconds=1)
    silent.read(f"matches/{match['id']}/")
    view, record = finished(api, match["id"], seconds=120)
    assert (view["places"], view["seats"][0]["left"]) == ([2, 1], "forfeit")
    assert "timeout" in {move.get("by") for hand in record["hands"] for move in hand["moves"]}
