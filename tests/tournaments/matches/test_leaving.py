"""A friendly match ends when its last person leaves, and no other match does."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import audit
from games.engine import check_record, resolve_rules
from games.messaging import heartbeat
from games.models import Heartbeat
from tests.support.matches import move, row, start, wait
from tournaments.matches.services.seating import open_matches

TRAIN = {"preset": "mexican-train"}
RESIGN = {"action": "resign"}


@pytest.fixture
def bots(cast):
    return [cast.player(name, "greedy") for name in ("Greta", "Gus")]


def check_that_it_replays(cast, match):
    view = cast.organiser.get(match).json()
    report = check_record(cast.organiser.get(match + "record/").json())
    assert (report["finished"], report["places"]) == (True, view["places"])
    assert list(audit.differences(row(match))) == []
    assert cast.ada.client.get(f"/{match}replay/").status_code == 200


def test_resigning_against_bots_ends_the_match(cast, bots):
    match = start(cast, cast.ada.player, *bots, rules=TRAIN)
    view = cast.ada.post(match + "moves/", RESIGN).json()
    assert (view["status"], view["places"]) == ("finished", [3, 1, 1])
    assert (view["last_hand"]["end"], view["last_hand"]["winner"]) == ("resigned", None)
    assert (view["seats"][0]["left"], view["seats"][0]["bot"]) == ("resigned", None)
    assert row(match).due_at is None
    check_that_it_replays(cast, match)


def test_it_goes_on_until_the_last_person_leaves(cast, bots):
    match = start(cast, cast.ada.player, cast.ben.player, *bots, rules=TRAIN)
    move(cast.ada, match)
    assert cast.ada.post(match + "moves/", RESIGN).json()["status"] == "playing"
    cast.organiser.post(match + "pause/")
    cast.organiser.post(match + "seats/1/forfeit/")
    assert (row(match).status, row(match).places) == ("finished", [3, 3, 1, 1])
    check_that_it_replays(cast, match)


def test_time_outs_are_counted_in_the_view_and_the_third_ends_it(cast, bots, settle):
    now, hour = timezone.now(), timedelta(hours=1)
    Heartbeat.objects.create(process=heartbeat.WEB, up_since=now - hour, seen_at=now + hour)
    match = start(cast, cast.ada.player, *bots, rules=TRAIN, move_seconds=30)
    for lost in range(3):
        assert cast.ada.get(match).json()["your_timeouts"] == lost
        wait(31)
        settle()
    assert (row(match).status, row(match).forfeits) == ("finished", [0])
    check_that_it_replays(cast, match)


def test_programs_and_bots_play_on_without_one_of_them(cast, bots):
    match = start(cast, cast.player("Script", "external"), *bots, rules=TRAIN)
    cast.organiser.post(match + "seats/0/forfeit/")
    assert (row(match).status, row(match).forfeits) == ("playing", [0])


def test_a_tournaments_match_is_played_out(cast, bots):
    [match] = open_matches(cast.club, resolve_rules(TRAIN, 3), [[cast.ada.player, *bots]])
    assert cast.ada.post(f"matches/{match.id}/moves/", RESIGN).json()["status"] == "playing"
