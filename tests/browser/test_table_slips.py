"""No tile is played by a tap or a key that was meant for something else."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import Scene
from tests.browser.tables import LAPTOP

TAKING_TURNS = {"preset": "block", "first_lead": "free", "later_leads": "rotate", "target": 1000}
TRAINS = {"preset": "mexican-train", "set": 6, "hand_size": 9}


def at_a_result_before_adas_lead(club):
    scene = Scene(club, TAKING_TURNS, seat=1).deal()
    scene.play_until(lambda view: view["last_hand"])
    scene.hears()
    scene.watch_until(scene.ada["#go-on"].is_visible)
    scene.ada.wait(1000)
    return scene.ada, scene.ada.middle_of("#go-on")


def test_a_second_tap_on_next_hand_leads_nothing(club):
    ada, button = at_a_result_before_adas_lead(club)
    ada.touch(button)
    expect(ada["#rack .playable"]).to_have_count(7)
    ada.wait(300)
    assert not ada.touch(button)
    ada.wait(400)
    assert ada.touch(button)


def test_a_tap_on_next_hand_as_its_pause_runs_out_leads_nothing(club):
    ada, button = at_a_result_before_adas_lead(club)
    while ada["#go-on"].is_visible():
        ada.wait(200)
    assert not ada.touch(button)
    ada.wait(700)
    assert ada.touch(button)


def test_a_second_tap_on_a_tile_never_plays_its_neighbour(club):
    scene = Scene(club, TAKING_TURNS | {"hand_size": 14})

    def suits():
        """Ada leads a blank and Ben answers 0-0, which her second tile fits."""
        return scene.view()["you"]["tiles"][1][0] == "0" and "0-0" in scene.view(1)["you"]["tiles"]

    ada = scene.deal(suits).ada
    x, y = ada.middle_of("#rack button >> nth=0")
    finger = (x + 10, y)
    assert ada.touch(finger)
    expect(ada["#rack button"]).to_have_count(13)
    scene.move({"action": "play", "tile": "0-0"})
    scene.hears()
    ada.wait(300)

    assert not ada.touch(finger)
    ada.wait(1000)
    assert ada.touch(finger)


def test_a_second_tap_on_play_on_does_not_reach_what_lay_beneath(club):
    ada = Scene(club, TAKING_TURNS).deal().ada
    ada.page.tap("#resign")
    ada.wait(1000)
    x, y = ada.middle_of("text=Play on")
    ada.page.evaluate("by => scrollBy(0, by)", ada.middle_of("#rack")[1] - y)
    ada.touch((x, y))
    expect(ada["#resigning"]).to_be_hidden()
    ada.page.evaluate("by => scrollBy(0, by)", ada.middle_of("#rack")[1] - y)
    tile = (ada.middle_of("#rack button >> nth=1")[0], y)
    assert not ada.touch(tile)
    ada.wait(700)
    assert ada.touch(tile)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_pressed_twice_does_not_choose_an_end(club, key):
    scene = Scene(club, TRAINS, device=LAPTOP)
    ada = scene.deal(lambda: "tile" in scene.view()["you"]["legal_moves"][0]).ada
    ada["#rack .playable"].first.focus()
    ada.wait(1000)
    ada.page.keyboard.press(key)
    ada.wait(300)
    ada.page.keyboard.press(key)
    expect(ada["#controls"]).to_have_attribute("aria-busy", "false")
    assert scene.match.view["history"] == []

    ada.wait(400)
    with ada.page.expect_response("**/moves/"):
        ada.page.keyboard.press(key)
