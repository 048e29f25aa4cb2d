"""The page shows one move at a time, however fast they are made, and never falls behind."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.positions import laid
from tests.browser.scenes import Scene
from tests.support.programs import eventually

PAIRS = {"preset": "partnership"}
ROTATING = {"first_lead": "free", "later_leads": "rotate", "target": 1000, "hand_size": 3}


def moments_of_each_move(scene, count):
    """When, in the page's time, the list of moves grew to each length up to `count`."""
    moments, now = [], 0
    for length in range(2, count + 1):
        now += scene.watch_until(lambda length=length: scene.ada["#moves li"].count() >= length, 50)
        moments.append(now)
    return moments


def test_moves_that_come_at_once_are_shown_in_turn_even_if_the_stream_skipped_them(club):
    scene = Scene(club, PAIRS, seats=4).deal()
    ada = scene.ada
    ada.tap_a_move()
    expect(ada["#moves li"]).to_have_count(1)
    ada.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    ada.context.set_offline(True)
    view = scene.play_until(lambda view: view["turn"] == 0)
    ada.context.set_offline(False)
    scene.hears()

    assert ada["#rack .playable, #pass:visible"].count() == 0
    moments = moments_of_each_move(scene, 4)
    assert all(500 <= later - sooner <= 1200 for sooner, later in pairwise([0, *moments]))
    assert sorted(ada.tiles("#board")) == sorted(laid(view))
    assert ada["#rack .playable, #pass:visible"].count() > 0


def test_the_page_hurries_when_the_readers_clock_is_short(club):
    scene = Scene(club, PAIRS, seats=4, move_seconds=20).deal()
    scene.ada.tap_a_move()
    expect(scene.ada["#moves li"]).to_have_count(1)
    scene.ada.page.clock.set_system_time(scene.ada.page.evaluate("Date.now()") / 1000 + 17)
    scene.play_until(lambda view: view["turn"] == 0)
    scene.hears()
    assert moments_of_each_move(scene, 4)[-1] < 1500


def test_a_tile_travels_from_its_seat_with_its_points_beside_it(club):
    scene = Scene(club, {"preset": "all-fives", "first_lead": "free"}, seat=1)
    ada = scene.deal(lambda: "4-6" in scene.view(0)["you"]["tiles"]).ada
    ada.page.emulate_media(reduced_motion="no-preference")
    ada.page.evaluate("""() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) { animate.apply(this, how).pause(); };
    }""")
    scene.move({"action": "play", "tile": "4-6"})
    scene.hears()
    scene.watch_until(lambda: ada.tiles("#board"))

    tile, seat = ada.middle_of("#board .bone"), ada.middle_of(".seat >> nth=0")
    assert abs(tile[0] - seat[0]) + abs(tile[1] - seat[1]) < 20
    expect(ada["#board .scored"]).to_have_text("+10")
    expect(ada["#count"]).to_have_text("Ends: 4 + 6 = 10")


def test_the_next_hand_waits_behind_the_result(club):
    scene = Scene(club, {"preset": "all-fives"} | ROTATING)
    scene.deal()
    ada = scene.ada
    ended = scene.play_until(lambda view: view["last_hand"])
    tiles = scene.view(1)["you"]["tiles"]
    lead = min(tiles, key=lambda tile: sum(map(int, tile.split("-"))) % 5)  # one that scores
    scene.move({"action": "play", "tile": lead})
    scene.hears()
    scene.watch_until(ada["#go-on"].is_visible)
    ada.wait(3000)

    expect(ada[".seat .score [aria-hidden]"]).to_have_text(list(map(str, ended["scores"])))
    assert sorted(ada.tiles("#board")) == sorted(laid(ended["last_hand"]))
    assert ada["#moves li"].all_inner_texts()[-1:] != [f"Ben led {lead}."]
    ada.touch(ada.middle_of("#go-on"))
    assert ada.tiles("#board") == []
    scene.watch_until(lambda: ada.tiles("#board") == [lead])


def test_a_chance_to_call_muggins_is_not_lost_behind_the_result(club):
    scene = Scene(club, {"preset": "muggins"} | ROTATING, seats=3).deal()
    ada = scene.ada
    scene.play_until(lambda view: view["last_hand"])
    scene.hears()
    scene.watch_until(ada["#go-on"].is_visible)
    view = scene.move()
    scene.hears()

    assert scene.watch_until(ada["#muggins"].is_visible) <= 1000
    assert ada.tiles("#board") == laid(view)
    assert ada["#leftovers"].is_visible()
    ada.wait(700)
    assert ada.touch(ada.middle_of("#muggins"))


def test_an_onlooker_who_is_far_behind_goes_straight_to_the_present(club):
    players = [club.player(f"Greedy {number}", "greedy") for number in (1, 2, 3)]
    cleo = club.visitor(club.player("Cleo"))
    cleo.page.clock.install()
    match = club.deal({"preset": "mexican-train", "hands": 3}, players)
    match.rule("pause")
    cleo.open(match.url)
    cleo.stop_time()
    match.rule("resume")
    eventually(lambda: match.view["places"], seconds=120)
    cleo.page.wait_for_selector(f"#felt[data-seq='{match.view['seq']}']")
    cleo.wait(1100)
    assert cleo["#afterwards"].is_visible()


def test_resigning_a_friendly_ends_it_at_once(club):
    players = [club.player("Ada"), *(club.player(f"Greedy {n}", "greedy") for n in (1, 2, 3))]
    ada = club.visitor(players[0])
    match = club.deal({"preset": "mexican-train"}, players)
    ada.open(match.url)
    ada.press("#resign")
    ada.press("text=Yes, resign")

    expect(ada["#afterwards"]).to_be_visible()
    expect(ada["#verdict"]).to_be_in_viewport(timeout=3000)
    expect(ada["#leftovers li"].last).to_contain_text("resigned")
    assert len(match.view["score_sheet"]) == 1
