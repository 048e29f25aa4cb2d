import json
import re

from playwright.sync_api import expect

from games import engine
from tests.browser.positions import laid
from tests.browser.tables import LAPTOP


def test_a_finished_match_is_replayed_with_all_hands_shown(club):
    players = [club.player("Ada"), club.player("Ben")]
    clients = [club.api.as_player(player) for player in players]
    match = club.deal({"preset": "mexican-train", "set": 6, "hands": 2, "hand_size": 3}, players)
    view = match.view
    while view["status"] == "playing":
        promised = view["commitment"]
        view = clients[view["turn"]].move_if_due(view["id"])
    cleo = club.visitor(club.player("Cleo"), LAPTOP | {"reduced_motion": "no-preference"})

    cleo.page.goto(match.url)
    cleo.press("#afterwards >> text=Replay")
    cleo.page.get_by_role("link", name="Hand 2").click()
    cleo.page.wait_for_url("**/?hand=2")
    with cleo.page.expect_download() as download:
        cleo.press("a[download]")
    record = json.loads(download.value.path().read_text())
    hand = record["hands"][1]

    assert engine.check_record(record)["scores"] == view["scores"]
    expect(cleo["#proof"]).to_contain_text("Matches its commitment")
    expect(cleo["#proof code"]).to_have_text([promised, hand["seed"]])
    expect(cleo["#moves li"]).to_have_count(len(hand["moves"]))
    for seat, dealt in enumerate(hand["deal"]):
        assert sorted(cleo.tiles(f".seat >> nth={seat} >>")) == sorted(dealt)

    for number in range(1, len(hand["moves"]) + 1):
        cleo.page.keyboard.press("ArrowRight")
        played = [move["tile"] for move in hand["moves"][:number] if move["action"] == "play"]
        assert sorted(cleo.tiles("#board")) == sorted(["5-5", *played])
    assert sorted(cleo.tiles("#board")) == sorted(laid(view))
    left = [tile for held in view["last_hand"]["tiles"] for tile in held]
    assert sorted(cleo.tiles("#leftovers")) == sorted(left)
    expect(cleo["#verdict"]).to_contain_text(re.compile("won the match|share first place"))
    expect(cleo["#leftovers"]).to_contain_text(re.compile(r"\d+ pips? held"))

    cleo.press("#back")
    cleo.page.reload()
    expect(cleo["#slider"]).to_have_value(str(len(hand["moves"]) - 1))
    cleo.press("#play")
    expect(cleo["#slider"]).to_have_value(str(len(hand["moves"])))
    expect(cleo["#play"]).to_have_attribute("aria-pressed", "false")
    assert cleo.page.url.endswith(f"?hand=2#{len(hand['moves'])}")

    cleo.page.evaluate("location.hash = 1")
    expect(cleo["#slider"]).to_have_value("1")
    expect(cleo["#outcome"]).to_be_hidden()
