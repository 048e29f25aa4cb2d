import json
import re
from uuid import uuid4

import pytest

from games import engine
from games.base.refusals import AgainstRules
from tests.support.matches import move, play_until, row, start
from tournaments.matches.frames import hand_frames


def embedded(page, name):
    script = re.search(f'<script id="{name}"[^>]*>(.*?)</script>', page.text)
    return json.loads(script[1])


def record_of_a_hand(cast, rules):
    match = start(cast, rules=rules)
    play_until(lambda view: view["last_hand"], match, cast.ada, cast.ben)
    return match, cast.ada.get(match + "record/").json()


def test_the_table_holds_its_readers_view_and_is_never_cached(cast):
    match = start(cast)
    page = cast.ada.client.get(f"/{match}")
    assert embedded(page, "view") == cast.ada.get(match).json()
    assert "no-store" in page["Cache-Control"]
    assert embedded(cast.organiser.client.get(f"/{match}"), "view")["you"] is None


@pytest.mark.parametrize("page", ["", "replay/"])
def test_a_friendly_match_is_hidden_from_outsiders(cast, page):
    match = start(cast)
    for outsider in (cast.stranger, cast.rival):
        answer = outsider.client.get(f"/{match}{page}")
        assert answer.status_code == 404
        assert "There is no such match" in answer.text
        assert ("scan your card" in answer.text) == (outsider is cast.stranger)
    assert "scan your card" in cast.stranger.client.get(f"/matches/{uuid4()}/{page}").text


def test_the_replay_never_shows_a_hand_in_play(cast):
    match = start(cast)
    move(cast.ada, match)
    assert cast.ben.client.get(f"/{match}replay/")["Location"] == f"/{match}"

    match, record = record_of_a_hand(cast, {"preset": "block", "target": 1000})
    frames = embedded(cast.ben.client.get(f"/{match}replay/"), "hand")["frames"]
    assert len(frames) == 1 + len(record["hands"][0]["moves"])
    for hand in ("2", "0", "-1", "x", ""):
        answer = cast.ben.client.get(f"/{match}replay/", {"hand": hand})
        assert answer.status_code == 404
        assert "hands 1 to 1" in answer.text


def test_frames_name_each_drawn_tile_and_account_for_the_whole_set(cast):
    _, record = record_of_a_hand(cast, {"preset": "all-fives", "hand_size": 3, "target": 1000})
    frames = hand_frames(record, 0)
    drawn = [frame["move"]["tile"] for frame in frames[1:] if frame["move"]["action"] == "draw"]
    assert drawn == record["hands"][0]["boneyard"][: len(drawn)]
    assert frames[-1]["scores"] == engine.check_record(record)["scores"]
    plays = 0
    for frame in frames[1:]:
        plays += frame["move"]["action"] == "play"
        assert plays + sum(map(len, frame["tiles"])) + frame["boneyard_count"] == 28


def test_a_deal_that_does_not_follow_from_its_seed_is_not_replayed(cast):
    _, record = record_of_a_hand(cast, {"preset": "block"})
    record["hands"][0]["boneyard"].reverse()
    with pytest.raises(AgainstRules, match="does not follow from the seed"):
        hand_frames(record, 0)


def frames_of(cast, match, hand=1):
    return embedded(cast.ben.client.get(f"/{match}replay/", {"hand": hand}), "hand")["frames"]


def test_a_replay_of_muggins_gives_each_plays_points_at_once(cast):
    match = start(cast, rules={"preset": "muggins", "target": 30})
    play_until(lambda view: view["places"], match, cast.ada, cast.ben)
    fives = cast.ada.get(match + "record/").json()
    for hand in range(len(fives["hands"])):
        frames = hand_frames(fives, hand)
        fives_too = hand_frames(fives | {"rules": fives["rules"] | {"announce": False}}, hand)
        assert [(f["move"], f["scores"]) for f in frames] == [
            (f["move"], f["scores"]) for f in fives_too
        ]
    assert (frames[-1]["status"], frames[-1]["places"]) == ("finished", row(match).places)


def test_a_replay_shows_each_seat_as_it_was_held_at_the_time(cast, settle):
    cleo = cast.player("Cleo", "random")
    rules = {"preset": "mexican-train", "set": 6, "hands": 2}
    match = start(cast, cast.ada.player, cast.ben.player, cast.player("Rob", "random"), rules=rules)
    while not (view := cast.ada.get(match).json())["last_hand"]:
        if view["turn"] < 2:
            move([cast.ada, cast.ben][view["turn"]], match)
        settle()
    cast.organiser.post(match + "seats/1/hand-over/", {"player": str(cleo.id)})
    cast.organiser.post(match + "seats/0/hand-over/", {"bot": "random"})
    settle()

    def seats(frame):
        return [(seat["name"], seat["bot"]) for seat in frame["seats"]]

    for frame in frames_of(cast, match, 1):
        assert seats(frame) == [("Ada", False), ("Ben", False), ("Rob", True)]
    assert seats(frames_of(cast, match, 2)[-1]) == [("Ada", True), ("Cleo", True), ("Rob", True)]
