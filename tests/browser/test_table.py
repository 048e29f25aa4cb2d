import re
from datetime import datetime, timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.positions import laid
from tests.browser.tables import LAPTOP, PHONE
from tests.support.programs import eventually

FREE_LEAD = {"preset": "draw", "first_lead": "free"}


def sit_down(club, rules, devices=(PHONE, LAPTOP), **terms):
    players = [club.player("Ada"), club.player("Ben")]
    visitors = [club.visitor(*each) for each in zip(players, devices, strict=False)]
    match = club.deal(rules, players, **terms)
    for visitor in visitors:
        visitor.open(match.url)
    return match, visitors


def miss_a_move(match, mover, absent):
    absent.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    absent.context.set_offline(True)
    expect(absent["#connection"]).to_contain_text("connection is lost")
    view = match.tap(mover)
    expect(absent["#felt"]).not_to_have_attribute("data-seq", str(view["seq"]))
    absent.context.set_offline(False)
    expect(absent["#connection"]).to_be_empty()
    return view


def announce_and_be_called(match, mover, caller):
    for button in ("more", "more", "more", "less"):
        mover.press(f"#announce-{button}")
    match.tap(mover)
    expect(mover["#announced"]).to_have_text("0")
    expect(mover["#muggins"]).to_be_hidden()
    expect(caller["#said"]).to_contain_text("announced 10")
    caller.press("#muggins")
    expect(mover["#moves li"].last).to_contain_text("called Muggins")
    expect(caller["#muggins"]).to_be_hidden()


def go_on(visitors, view):
    for visitor in visitors:
        visitor.page.wait_for_selector(f"#outcome:visible, #felt[data-shown='{view['seq']}']")
        visitor["#go-on"].dispatch_event("click")  # not a tap, as the page may have gone on itself


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "draw", "target": 5, "hand_size": 2},
        {"preset": "muggins", "spinner": True, "target": 15},
        {"preset": "mexican-train", "set": 6, "hands": 1, "hand_size": 3},
    ],
    ids=lambda rules: rules["preset"],
)
def test_two_people_tap_a_match_to_its_end_while_a_third_watches(club, rules):
    match, players = sit_down(club, rules)
    watcher = club.visitor(club.player("Cleo"), LAPTOP)
    watcher.open(match.url)
    rng, turn = Random(1), match.view["turn"]

    if rules["preset"] == "muggins":
        announce_and_be_called(match, players[turn], players[1 - turn])
    else:
        match.tap(players[turn])
    view = match.view
    players[view["turn"]].reaches(view["seq"])
    view = miss_a_move(match, players[view["turn"]], players[1 - view["turn"]])

    while view["status"] == "playing":
        players[view["turn"]].reaches(view["seq"])
        before, view = view, match.tap(players[view["turn"]], rng)
        if view["hand"] > before["hand"]:
            go_on([*players, watcher], view)
        watcher.reaches(view["seq"])
        assert sorted(watcher.tiles("#board")) == sorted(laid(view))
        assert watcher.tiles("#rack") == []

    winners = [seat["name"] for seat in view["seats"] if view["places"][seat["side"]] == 1]
    for visitor, name in zip([*players, watcher], ["Ada", "Ben", "Cleo"], strict=True):
        verdict = "You won the match!" if [name] == winners else f"{winners[0]} won the match."
        shared = "Ada and Ben share first place."
        expect(visitor["#verdict"]).to_have_text(verdict if len(winners) == 1 else shared)
        expect(visitor["#sheet td:last-child"]).to_have_text(list(map(str, view["scores"])))


def test_the_last_hand_stays_on_show_for_a_moment(club):
    players = [club.player("Ada"), club.player("Ben")]
    clients = [club.api.as_player(player) for player in players]
    match = club.deal({"preset": "block", "target": 1000, "hand_size": 3}, players)
    cleo = club.visitor(club.player("Cleo"))
    cleo.page.clock.install()
    cleo.open(match.url)
    view = match.view
    while not view["last_hand"]:
        view = clients[view["turn"]].move_if_due(view["id"])

    expect(cleo["#outcome"]).to_be_visible()
    held = [tile for tiles in view["last_hand"]["tiles"] for tile in tiles]
    assert sorted(cleo.tiles("#board")) == sorted(laid(view["last_hand"]))
    assert cleo.tiles("#leftovers") == held
    expect(cleo["#verdict"]).to_contain_text(re.compile("went out|was blocked"))
    cleo.page.clock.fast_forward(7000)
    assert cleo["#outcome"].is_hidden()
    assert (cleo.tiles("#board"), cleo.tiles("#last-hand")) == ([], held)


def test_a_move_whose_answer_is_lost_is_made_once(club):
    match, [ada] = sit_down(club, FREE_LEAD, [PHONE])
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        assert route.fetch().status == 201
        return route.abort("connectionreset")

    ada.expected_errors.append("ERR_CONNECTION_RESET")
    ada.page.route("**/moves/", lose_the_first_answer)
    view = match.tap(ada)

    assert keys == [keys[0]] * 2
    assert len(match.view["history"]) == 1
    assert ada.tiles("#rack") == view["you"]["tiles"]
    expect(ada["#complaint"]).to_be_empty()


def test_a_move_that_is_overtaken_is_not_made(club):
    match, [ada] = sit_down(club, FREE_LEAD, [PHONE])

    def hold_up(route):
        match.rule("call-time")
        route.continue_()

    ada.expected_errors.append("status of 409")
    ada.page.route("**/moves/", hold_up, times=1)
    ada.tap_a_move(Random(0))

    expect(ada["#complaint"]).to_contain_text("it was not made")
    expect(ada["#notices"]).to_contain_text("Time is called")
    assert match.view["history"] == []
    assert len(match.tap(ada)["history"]) == 1


def test_the_keyboard_alone_chooses_a_tile_and_an_end(club):
    # With half the set each, whoever does not lead 6-6 nearly always holds a six, which fits twice.
    ada, ben = club.player("Ada"), club.player("Ben")
    visitor, opponent = club.visitor(ada, LAPTOP), club.api.as_player(ben)

    def deal_until_ada_answers_a_double():
        match = club.deal({"preset": "block", "hand_size": 14}, [ada, ben])
        tiles = opponent.read(match.path)["you"]["tiles"]
        return "6-6" in tiles and sum("6" in tile for tile in tiles) < 7 and match

    match = eventually(deal_until_ada_answers_a_double)
    visitor.open(match.url)
    opponent.create(f"{match.path}moves/", action="play", tile="6-6")
    expect(visitor["#news"]).to_contain_text(
        "Ben led 6-6. Left end shows 6. Right end shows 6. Your turn"
    )
    press, focus = visitor.page.keyboard.press, visitor[":focus"]

    for _ in range(4):  # past the skip link and the header's two
        press("Tab")
    tile = focus.get_attribute("data-key")
    expect(focus).to_have_accessible_name(tile.replace("-", " and "))
    press("ArrowRight")
    expect(focus).not_to_have_attribute("data-key", tile)
    press("ArrowLeft")
    press("Enter")
    expect(focus).to_have_text("Left end: 6")
    press("Escape")
    expect(focus).to_have_attribute("data-key", tile)
    press("Space")
    press("Tab")
    press("Enter")

    expect(visitor["#news"]).to_contain_text(f"Ada played {tile} on the right.")
    assert match.view["line"]["right"] == [tile]
    expect(visitor["#rack :focus"]).to_have_count(1)


def test_the_clock_is_right_on_a_phone_that_is_an_hour_out(club):
    players = [club.player("Ada"), club.player("Rob", "random")]
    ada = club.visitor(players[0])
    ada.page.clock.set_system_time(datetime.now().astimezone() + timedelta(hours=1))
    ada.open(club.deal(FREE_LEAD, players, move_seconds=600).url)
    expect(ada["#clock"]).to_have_text(re.compile(r"^9:\d\d$"))


def test_a_hidden_page_gives_up_its_stream_and_catches_up_when_shown(club):
    match, [ada] = sit_down(club, FREE_LEAD, [PHONE])
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with ada.page.expect_event("requestfailed", lambda request: "/stream/" in request.url):
        ada.page.evaluate(set_hidden, True)
    match.rule("pause")
    ada.page.evaluate(set_hidden, False)

    expect(ada["#prompt"]).to_have_text("An organiser has paused the match.")
    expect(ada["#rack .playable"]).to_have_count(0)
    match.rule("resume")
    expect(ada["#rack .playable"]).to_have_count(7)


def test_resigning_asks_first_and_a_name_is_never_markup(club):
    name = "<img src=x> %(name)s"
    players = [club.player("Ada"), club.player(name)]
    ada, match = club.visitor(players[0]), club.deal({"preset": "mexican-train"}, players)
    ada.open(match.url)

    ada.press("#resign")
    ada.press("text=Play on")
    assert match.view["status"] == "playing"
    ada.press("#resign")
    ada.press("text=Yes, resign")

    expect(ada["#verdict"]).to_have_text(f"{name} won the match.")
    expect(ada["#resign"]).to_be_hidden()
    expect(ada["main img"]).to_have_count(0)
