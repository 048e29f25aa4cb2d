"""The felt gives the reason for each refusal and event, and fits a small phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.positions import named
from tests.browser.scenes import Scene
from tests.browser.tables import SMALL_PHONE
from tests.games.engine.tables import Table

FREE_LEAD = {"first_lead": "free"}
SET_HIDDEN = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_NOTES = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"""
COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
navigator.wakeLock.request = async () => ++wakeLocks && { release: () => wakeLocks-- };"""


@pytest.fixture
def show(club):
    """Open a small phone on a position that the test has laid out, as Ada in seat 0 sees it."""
    ada = club.player("Ada")
    visitor = club.visitor(ada, SMALL_PHONE)

    def show(table, names=None):
        seen = named(table.view(0), *filter(None, [names]))
        others = [club.player(f"Player {seat}") for seat in range(1, table.state.seats)]
        match = club.deal(seen["rules"], [ada, *others])

        def with_the_position(route):
            before, start, rest = (
                route.fetch().text().partition('id="view" type="application/json">')
            )
            real, end, after = rest.partition("</script>")
            view = json.dumps(json.loads(real) | seen | {"seq": 1000})
            route.fulfill(body=before + start + view + end + after, content_type="text/html")

        visitor.page.route(match.url, with_the_position)
        visitor.page.route("**/stream/", lambda route: None)
        visitor.page.goto(match.url)
        return visitor

    return show


def tap_tile(ada, tile):
    ada.page.touchscreen.tap(*ada.middle_of(f"#rack [data-key='{tile}']"))
    return ada["#complaint"]


def is_on_screen(ada, selector):
    box = ada[selector].bounding_box()
    return box["y"] + box["height"] <= SMALL_PHONE["viewport"]["height"]


def test_an_open_double_is_given_as_the_reason(show):
    table = Table("mexican-train").deal("3-12 5-12 1-2", "3-3 4-4", boneyard="0-1 0-2")
    table.play("3-12 mexican", "3-3 mexican", "draw", "pass")
    ada = show(table)
    reason = "The double 3 must be covered, and you have no 3."
    expect(ada["#prompt"]).to_have_text(f"{reason} Draw a tile.")
    expect(tap_tile(ada, "5-12")).to_have_text("The double 3 must be covered, and 5-12 has no 3.")
    expect(show(table.play("draw"))["#prompt"]).to_contain_text(
        f"{reason} Passing marks your train"
    )


def test_a_tile_that_cannot_be_played_says_why(show):
    table = Table("block").deal("6-6 1-2 3-6 4-5", "5-6 0-0")
    expect(tap_tile(show(table), "1-2")).to_have_text(
        "You must lead 6-6, the highest double dealt."
    )
    expect(tap_tile(show(table.play("6-6")), "3-6")).to_have_text("It is not your turn.")
    ada = show(table.play("5-6 left"))
    expect(tap_tile(ada, "1-2")).to_have_text("1-2 does not fit. You need 5 or 6.")

    trains = Table("mexican-train").deal("1-12 4-7 1-2", "4-12 0-0", boneyard="0-1")
    ada = show(trains.play("1-12 train-0", "4-12 train-1"))
    expect(tap_tile(ada, "4-7")).to_contain_text("another player’s train, which has no marker")


def test_marked_trains_keep_their_names_apart(show):
    table = Table("mexican-train", 4).deal("1-12 2-12", "0-1", "0-2", "0-3")
    names = ["Ada", "Greedy 1", "Benedikte Olsen", "Benedikte Hansen"]
    ada = show(table.play("1-12 train-0", "pass", "pass", "pass"), names)
    expect(ada[".marker"]).to_have_count(3)
    name, plate = (ada[f".seat >> nth=1 >> {part}"] for part in ("bdi", ".name"))
    assert name.evaluate("name => name.scrollWidth") <= plate.bounding_box()["width"] + 1
    assert name.evaluate("name => name.lastChild.data") == " 1"
    plates = set(ada[".owner"].all_text_contents())
    assert plates == {"Ada", "Greedy 1", "Benedik…O", "Benedik…H", "Mexican"}


def test_a_spinners_bare_arms_are_drawn_apart_and_left_out_of_the_count(show):
    table = Table("all-fives").deal("6-6 5-6 0-0", "3-6 3-3 0-1", boneyard="2-2")
    ada = show(table.play("6-6", "3-6 left", "5-6 right", "3-3 left"))
    expect(ada[".end.idle"]).to_have_text(["(6)", "(6)"])
    expect(ada["#count"]).to_have_text("Ends: (3+3) + 5 = 11")
    expect(ada[".facts"]).to_contain_text("All Fives")


@pytest.mark.parametrize(
    ("lead", "outcome"),
    [
        ("5-5", "Benedikte called Muggins: Ada did not announce 10, and loses them."),
        ("5-5 10", "Benedikte called Muggins in vain: Ada was right to announce 10."),
        ("1-2", "Benedikte called Muggins in vain: the play scored nothing."),
    ],
)
def test_a_muggins_call_shows_its_outcome_and_the_rack_still_fits(show, lead, outcome):
    held = "5-5 1-2 0-0 0-1 0-2 0-3 0-4 1-1 1-3 1-4 2-2 2-3"
    table = Table("muggins", **FREE_LEAD).deal(held, "2-5 6-6", boneyard="3-3")
    ada = show(table.play(lead, "muggins"))
    expect(ada["#notices"]).to_have_text(outcome)
    expect(ada["#count"]).to_be_empty()
    assert is_on_screen(ada, "#rack")


def test_the_result_accounts_for_each_point_and_fits_with_long_names(show):
    table = Table("all-fives", 4, target=20).deal("5-5", "2-4", "0-2", "0-0").play("5-5")
    ada = show(table, [f"{name} María de los Ángeles Fernández-Villaverde" for name in "ABCD"])
    expect(ada["#leftovers .why"].first).to_have_text("8 pips left, rounded to 10, and 10 in play")
    expect(ada["#leftovers .pip-count"]).to_have_text(["6", "2", "0"])
    assert is_on_screen(ada, "#afterwards")


def test_a_time_out_warns_of_the_forfeit(club):
    players = [club.player("Ada"), club.player("Rob", "random")]
    ada = club.visitor(players[0])
    ada.open(club.deal({"preset": "partnership", "partners": False}, players, move_seconds=2).url)
    expect(ada["#notices"]).to_contain_text("more in a row")
    expect(ada["#notices"]).to_contain_text("3 turns in a row, which is a forfeit")
    expect(ada["#leftovers li"].last).to_contain_text("forfeited")


@pytest.mark.parametrize("sound", [True, False])
def test_a_hidden_tab_is_called_to_its_turn(club, sound):
    scene = Scene(club, {"preset": "block"} | FREE_LEAD, seat=1)
    ada = scene.ada
    ada.page.add_init_script(COUNT_NOTES)
    scene.deal()
    ada.page.tap(".facts")
    ada["#sound"].set_checked(sound)
    ada.page.evaluate(SET_HIDDEN)
    assert "Your turn" not in ada.page.title()
    scene.move()
    scene.hears()
    assert ada.page.title().startswith("Your turn")
    assert (ada.page.evaluate("notes") > 0) == sound


def test_forced_moves_are_made_only_for_a_player_who_asks(club):
    scene = Scene(club, {"preset": "mexican-train", "hand_size": 2})
    ada = scene.deal(lambda: scene.view()["you"]["legal_moves"] == [{"action": "draw"}]).ada
    ada.wait(5000)
    assert scene.match.view["history"] == []

    ada["#auto-moves"].check()
    ada.page.reload()
    expect(ada["#draw"]).to_be_visible()
    ada.wait(1200)
    expect(ada["#rack button"]).to_have_count(3)
    expect(ada["#controls"]).to_have_attribute("aria-busy", "false")
    has_a_choice = ada["#rack .playable"].count()
    ada.wait(1200)
    expect(ada["#moves li"]).to_have_count(1 if has_a_choice else 2)


def test_the_screen_is_kept_awake_while_the_match_lasts(club):
    scene = Scene(club, {"preset": "block"})
    scene.ada.page.add_init_script(COUNT_WAKE_LOCKS)
    assert scene.deal().ada.page.evaluate("wakeLocks") == 1
    scene.match.rule("void")
    scene.hears()
    assert scene.ada.page.evaluate("wakeLocks") == 0
