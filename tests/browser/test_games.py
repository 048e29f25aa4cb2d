"""What each game adds to the table and to the set-up form."""

import json
from math import dist

from playwright.sync_api import expect

from tests.browser.positions import views_of_a_hand
from tests.browser.scenes import Scene
from tests.browser.test_evening import olga as olga
from tests.browser.test_table_layout import MEASURE

CHICKENFOOT = {"preset": "chickenfoot"}


def last_move(view):
    return view["history"][-1] if view["history"] else {}


def test_a_tree_stays_legible_on_a_phone_with_its_newest_tile_in_sight(club):
    ada = Scene(club, CHICKENFOOT).deal().ada
    hands = [list(views_of_a_hand(CHICKENFOOT, 2, seed)) for seed in range(40)]
    bushiest = sorted(hands, key=lambda hand: len(hand[-2]["ends"]))[-8:]
    views = [view for hand in bushiest for view in hand[-2:5:-12]]
    assert max(len(view["ends"]) for view in views) >= 18

    drawings = json.loads(ada.page.evaluate(MEASURE, json.dumps(views)))

    for view, drawing in zip(views, drawings, strict=True):
        plays = [move["tile"] for move in view["history"] if move["action"] == "play"]
        assert set(plays[-1:]) <= drawing["halves"].keys()
        assert dist(*drawing["halves"]["9-9"]) >= 16  # pixels to half a tile


def test_the_open_foot_stands_out_and_takes_a_tile_in_one_tap(club):
    scene = Scene(club, CHICKENFOOT)

    def has_a_toe_to_lay(view):
        is_due = view["turn"] == 0 and view["open_double"] and len(view["open_ends"]) > 1
        return is_due and scene.view()["you"]["legal_moves"][0]["action"] == "play"

    ada = scene.deal(
        lambda: not scene.play_until(lambda v: v["hand"] or has_a_toe_to_lay(v))["hand"]
    ).ada
    view = scene.match.view
    bare = ada[".end.uncovered"].evaluate_all("all => all.map(end => end.dataset.end)")
    assert sorted(bare) == sorted(view["open_ends"])
    expect(ada[".open-foot"]).to_be_visible()
    expect(ada["#count"]).to_contain_text(f"needs {len(bare)} more toes")
    ada.wait(1000)
    assert ada.touch(ada.middle_of("#rack .playable >> nth=0"))


def test_an_overshoot_is_named_and_moves_no_peg(club):
    scene = Scene(club, {"preset": "fives-and-threes", "target": 3})

    def overshoots():
        view = scene.play_until(lambda view: view["places"] or "ignored" in last_move(view))
        return not view["places"]

    ada = scene.deal(overshoots).ada
    expect(ada["#said"]).to_contain_text("would pass the target")
    expect(ada[".scored.lost"]).to_be_visible()
    pegs = ada[".peg.front"].evaluate_all("all => all.map(peg => Number(peg.dataset.score))")
    assert pegs == scene.match.view["scores"]


def test_a_bonus_is_named_at_the_table_and_in_the_replay(club):
    scene = Scene(club, {"preset": "block", "bonus_first_pass": 30, "hand_size": 3})

    def second_seat_passes():
        scene.move()
        return "bonuses" in last_move(scene.move())

    ada = scene.deal(second_seat_passes).ada
    [bonus] = last_move(scene.match.view)["bonuses"]
    told = f"Pase de salida! {bonus['points']} for {['Ada', 'Ben'][bonus['seat']]}."
    expect(ada["#said"]).to_contain_text(told)
    expect(ada[".remark.loud"]).to_have_text(f"Pase de salida +{bonus['points']}")
    scene.move({"action": "resign"}, seat=1)
    ada.page.goto(f"{scene.match.url}replay/#2")
    expect(ada["#prompt"]).to_contain_text(told)


def test_a_wipe_is_named_when_the_hand_ends(club):
    scene = Scene(club, {"preset": "cut-throat"})

    def is_wiped(view):
        return view["places"] or "adjustments" in (view["last_hand"] or {})

    scene.deal(lambda: not scene.play_until(is_wiped)["places"])
    hand = scene.match.view["hand"]
    scene.move({"action": "resign"}, seat=1)
    scene.ada.page.goto(f"{scene.match.url}replay/?hand={hand}#99")
    expect(scene.ada["#feats"]).to_contain_text("Wiped!")
    expect(scene.ada["#leftovers"]).to_contain_text("wiped")
    expect(scene.ada["#moves"]).to_contain_text("posed")


def test_the_form_describes_the_game_and_shows_the_options_that_apply(olga):
    def shown():
        names = olga["[data-games]:visible"].evaluate_all("all => all.map(field => field.name)")
        return {name.removeprefix("rules-") for name in names}

    olga.follow("New tournament")
    olga.page.get_by_text("House rules").click()
    olga["[name=rules-target]"].fill("1500")
    olga["[name=rules-preset]"].select_option("chickenfoot")
    expect(olga["#id_rules-preset_helptext"]).to_contain_text("toes")
    assert shown() == {"set", "hand_size", "hands", "first_hub", "double_blank"}
    olga["[name=rules-preset]"].select_option("block")
    assert ("rounding" in shown(), "bonus_both_ends" in shown()) == (False, True)
    olga["[name=rules-fives]"].select_option("True")
    assert ("rounding" in shown(), "bonus_both_ends" in shown()) == (True, False)
    olga["[name=rules-preset]"].select_option("other")
    assert shown() == {"title", "text", "partners", "target", "low_wins"}
    olga["[name=rules-title]"].fill("Texas 42")
    olga["[name=rules-partners]"].select_option("True")
    olga.press("Create the tournament")
    olga.follow("Settings")
    expect(olga["[name=rules-target]"]).to_have_value("1500")
