import pytest

from games import audit
from games.engine import check_record
from tests.support.cast import Actor, refusal
from tests.support.matches import legal_move, move, play_until, row, start


def assert_replays(cast, match):
    view = cast.organiser.get(match).json()
    report = check_record(cast.organiser.get(match + "record/").json())
    assert (report["scores"], report["places"]) == (view["scores"], view["places"])
    assert list(audit.differences(row(match))) == []


def test_nobody_moves_while_the_match_is_paused(cast):
    match = start(cast)
    lead = legal_move(cast.ada, match) | {"seq": None}
    assert cast.organiser.post(match + "pause/").json()["status"] == "paused"
    assert refusal(cast.ada.post(match + "moves/", lead)) == (409, "paused")
    cast.organiser.post(match + "resume/")
    assert cast.ada.post(match + "moves/", lead).status_code == 201
    assert list(audit.differences(row(match))) == []


def test_when_time_is_called_the_best_score_wins(cast):
    match = start(cast, rules={"preset": "draw", "target": 1000})
    assert cast.organiser.post(match + "call-time/").json()["time_called"]
    view = play_until(lambda view: view["places"], match, cast.ada, cast.ben)
    assert 0 < view["scores"][view["places"].index(1)] < 1000
    assert_replays(cast, match)


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [("seats/0/forfeit/", ("finished", [2, 1])), ("void/", ("void", None))],
)
def test_a_ruling_ends_the_match(cast, ruling, outcome):
    match = start(cast)
    view = cast.organiser.post(match + ruling).json()
    assert (view["status"], view["places"]) == outcome
    assert refusal(cast.organiser.post(match + ruling)) == (409, "match_over")
    assert_replays(cast, match)


def test_with_three_sides_a_bot_plays_out_a_resigned_seat_which_is_placed_last(cast, settle):
    players = [cast.ada.player, cast.ben.player, cast.player("Rob", "random")]
    match = start(cast, *players, rules={"preset": "draw", "target": 30})
    view = cast.ada.post(match + "moves/", {"action": "resign"}).json()
    assert (view["status"], view["seats"][0]["bot"]) == ("playing", "greedy")
    assert refusal(cast.ada.post(match + "moves/", {"action": "pass"})) == (409, "seat_handed_over")
    back = cast.organiser.post(match + "seats/0/hand-over/", {"player": str(cast.ada.player.id)})
    assert refusal(back) == (409, "seat_left")
    cast.organiser.post(match + "seats/1/hand-over/", {"bot": "random"})
    settle()
    assert row(match).places[0] == 3
    assert_replays(cast, match)


def test_a_seat_goes_to_a_bot_and_comes_back(cast, settle):
    match = start(cast)
    view = cast.organiser.post(match + "seats/0/hand-over/", {"bot": "random"}).json()
    assert view["notices"] == [{"seat": 0, "kind": "handed_to_bot"}]
    settle()
    assert cast.ben.get(match).json()["history"][0]["by"] == "bot"
    cast.organiser.post(match + "seats/0/hand-over/", {"player": str(cast.ada.player.id)})
    assert row(match).bots == [None, None]


def test_a_substitute_takes_over_the_tiles_and_the_last_holder_loses_them(cast):
    match, cleo = start(cast), Actor.of_player(cast.player("Cleo"))
    tiles = cast.ada.get(match).json()["you"]["tiles"]
    cast.organiser.post(match + "seats/0/hand-over/", {"player": str(cleo.player.id)})
    assert cleo.get(match).json()["you"]["tiles"] == tiles
    assert cast.ada.get(match).json()["you"] is None
    assert refusal(cast.ada.post(match + "moves/", {"action": "resign"})) == (403, "not_seated")
    assert move(cleo, match)["seats"][0]["name"] == "Cleo"
    assert cast.ben.get(match, seq=1).json()["seats"][0]["name"] == "Ada"


def test_nobody_ever_holds_two_seats_even_one_after_the_other(cast):
    match = start(cast)
    ada = {"player": str(cast.ada.player.id)}
    assert refusal(cast.organiser.post(match + "seats/1/hand-over/", ada)) == (422, "two_seats")
    cast.organiser.post(match + "seats/0/hand-over/", {"player": str(cast.player("Cleo").id)})
    assert refusal(cast.organiser.post(match + "seats/1/hand-over/", ada)) == (422, "two_seats")


def test_only_the_clubs_organisers_referee(cast):
    match = start(cast)
    callers = [cast.ada, cast.rival, cast.stranger]
    assert [caller.post(match + "void/").status_code for caller in callers] == [403, 404, 401]
    assert refusal(cast.organiser.post(match + "seats/2/forfeit/")) == (404, "not_found")
