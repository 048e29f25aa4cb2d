"""Typing scores into the admin off the straight path, with a keyboard and on a phone."""

from playwright.sync_api import expect

from tests.browser.tables import PHONE
from tests.browser.test_pages import Evening

SWISS = {"format": "swiss", "rounds": 2}


def test_no_score_is_taken_for_a_table_number(club, organise):
    evening = Evening(club, 10, SWISS).start()
    olga = organise(evening)
    olga.type(1, 100, 4)
    olga.misses(2, 3, 4, 5)
    olga.type(1, 100, 4)
    olga.is_told("Table 1 was entered already, with the same scores.")
    olga.type(1, 100, 5)
    olga.is_told("Table 1 has 100–4, and you typed 100–5.")
    olga.type(2, 100, 50)
    olga.misses(3, 4, 5)

    olga.type(33, 100, 4, 5, 100, 60)
    olga.is_told("Table 33 is not waiting for scores on this page. Press Esc to go on.")
    olga.page.keyboard.press("Escape")
    olga.type(3, 100, 4)
    olga.misses(4, 5)
    scores = [pairing["scores"] for pairing in evening.pairings]
    assert scores == [[100, 4], [100, 50], [100, 4], None, None]


def test_a_phone_enters_a_knockouts_scores_without_scrolling_or_an_enter_key(club, organise):
    olga = organise(Evening(club, 20, {"format": "single_elimination"}).start(), PHONE)
    expect(olga["[name=score]"].nth(1)).to_be_in_viewport(ratio=1)
    olga["#jump"].fill("6")
    olga["#go"].tap()
    boxes = olga.row(6).locator("[name=score]")
    expect(boxes.first).to_be_focused()
    boxes.first.fill("100")
    boxes.last.fill("40")
    olga.row(6).get_by_text("Save").tap()
    olga.is_told("Table 6: 100–40.")
    toast, bar = olga["#news .notice"].bounding_box(), olga["#missing"].bounding_box()
    assert toast["y"] + toast["height"] <= bar["y"] + bar["height"], "It lies over the rows."
    olga.misses(1, 2, 3, 4, 5, 7, 8)


def test_a_row_that_missed_a_change_while_it_was_typed_in_catches_up(club, organise):
    evening = Evening(club, 8, SWISS).start()
    olga = organise(evening)
    box = olga.row(1).locator("[name=score]").first
    box.fill("7")
    evening.score(1, 100, 4)
    olga.misses(2, 3, 4)
    expect(box).to_have_value("7")
    box.fill("")
    evening.score(2, 100, 5)
    expect(olga.row(1)).to_have_attribute("data-outcome", "100–4")
    expect(olga[".score-row"]).to_have_count(4)
    expect(olga["#people-list li"]).to_have_count(8)


def test_after_a_row_that_was_clicked_the_next_number_is_a_tables(club, organise):
    evening = Evening(club, 8, SWISS).start()
    olga = organise(evening)
    olga.row(1).locator("[name=score]").first.click()
    olga.type(100, 4, 3, 100, 5)
    olga.misses(2, 4)
    assert [pairing["scores"] for pairing in evening.pairings] == [[100, 4], None, [100, 5], None]
