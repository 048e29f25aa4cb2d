from uuid import uuid4

import pytest

from games.engine import PRESETS
from games.models import Match
from tests.support.cast import refusal
from tests.support.matches import start
from tournaments.clubs.services.players import add_player


def friendly(*players, **fields):
    seats = [str(player.id) for player in players]
    return {"club": "harbour", "rules": {"preset": "draw"}, "seats": seats} | fields


def test_a_player_may_take_on_built_in_bots_and_nobody_else(cast):
    ada, bot = cast.ada.player, cast.player("Greta", "greedy")
    answer = cast.ada.post("matches/", friendly(ada, bot))
    assert (answer.status_code, len(answer.json()["you"]["tiles"])) == (201, 7)
    for others in ([ada, cast.ben.player], [ada, cast.player("X", "external")], [bot]):
        assert refusal(cast.ada.post("matches/", friendly(*others))) == (403, "organisers_only")
    assert refusal(cast.rival.post("matches/", friendly(ada, bot))) == (403, "organisers_only")


def test_seats_are_for_distinct_players_of_the_club(cast):
    ada, outsider = cast.ada.player, add_player(cast.rival.caller, cast.rival.club, "Otto")
    assert refusal(cast.organiser.post("matches/", friendly(ada, ada))) == (422, "two_seats")
    answer = cast.organiser.post("matches/", friendly(ada, outsider))
    assert refusal(answer) == (422, "unknown_player")
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"rules": {"preset": "partnership"}}, (422, "bad_rules")),
        ({"rules": {"preset": "draw", "hand_size": 15}}, (422, "bad_rules")),
        ({"rules": {"target": 50}}, (422, "bad_rules")),
        ({"seats": []}, (422, "bad_rules")),
        ({"seats": [1, 2]}, (400, "malformed")),
        ({"move_seconds": 0}, (400, "malformed")),
        ({"move_seconds": "60"}, (400, "malformed")),
        ({"club": "nowhere"}, (404, "not_found")),
    ],
)
def test_a_match_that_cannot_be_dealt_is_refused(cast, fields, expected):
    body = friendly(cast.ada.player, cast.ben.player, **fields)
    assert refusal(cast.organiser.post("matches/", body)) == expected


def test_a_repeated_request_deals_once(cast):
    body = friendly(cast.ada.player, cast.ben.player)
    first, again = (cast.organiser.post("matches/", body, key="k") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert Match.objects.count() == 1


def test_a_friendly_match_is_for_the_clubs_members(cast):
    match = start(cast, cast.ada.player, cast.player("Greta", "greedy"))
    for path in (match, match + "events/", match + "record/", match + "stream/"):
        callers = [cast.ada, cast.ben, cast.organiser, cast.rival, cast.stranger]
        assert [caller.get(path).status_code for caller in callers] == [200, 200, 200, 404, 404]
    assert cast.stranger.get(match).content == cast.stranger.get(f"matches/{uuid4()}/").content
    assert cast.stranger.get("clubs/harbour/matches/").json()["results"] == []


def test_a_player_lists_their_own_matches(cast):
    over, live = start(cast), start(cast)
    start(cast, cast.ben.player, cast.player("Cleo"))
    cast.ada.post(over + "moves/", {"action": "resign"})
    listed = cast.ada.get("me/matches/").json()["results"]
    assert [f"matches/{match['id']}/" for match in listed] == [live, over]
    assert len(cast.ada.get("me/matches/", status="playing").json()["results"]) == 1


def test_the_presets_are_listed_with_their_options(cast):
    presets = {each["name"]: each for each in cast.stranger.get("presets/").json()["results"]}
    assert set(presets) == {*PRESETS, "other"}
    options = {option["name"]: option for option in presets["cuban"]["options"]}
    assert (options["set"]["default"], options["set"]["choices"]) == (9, [6, 9, 12, 15, 18])
    assert presets["cuban"]["seats"] == [4]


def test_rules_are_told_in_plain_words(cast):
    answer = cast.stranger.post("rules/", {"rules": {"preset": "draw", "target": 150}}).json()
    assert answer["rules"]["draw"] is True
    assert "150" in " ".join(answer["description"])
