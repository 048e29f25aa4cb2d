"""Nothing typed is lost, and pages say so, when the connection or the sign-in goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_evening import olga as olga
from tests.browser.test_pages import Evening, following, score

KNOCKOUT = {"format": "single_elimination"}
HAND = "form[id^=hand]"


def test_a_hand_added_without_wifi_is_kept_and_arrives_once(club):
    ada = Evening(club, 2, KNOCKOUT).start().phone(1)
    ada.expected_errors.append("ERR_")
    ada[f"{HAND} [name=side0]"].fill("25")
    following(ada, ada.page.url)
    expect(ada[f"{HAND} [name=side0]"]).to_have_value("25")

    ada.context.set_offline(True)
    ada.press("text=Add this hand")
    ada.press("text=Add this hand")
    expect(ada["#pad-waiting"]).to_be_in_viewport()
    expect(ada[f"{HAND} [name=side0]"]).to_have_value("25")
    ada.context.set_offline(False)
    expect(ada["tfoot td"]).to_have_text(["25", "0"])
    expect(ada["#pad-waiting"]).to_be_hidden()
    expect(ada[f"{HAND} [name=side0]"]).to_have_value("")


def test_the_pads_refusals_and_all_four_columns_are_on_a_phones_screen(club):
    rules = {"preset": "mexican-train"}
    ada = Evening(club, 4, {"format": "swiss", "rounds": 1}, rules=rules).start().phone(1)
    for hand in range(8):
        score(ada, "hand", 100 + hand, 0, 120, 130)
    last = ada["tfoot td"].last.bounding_box()
    assert last["x"] + last["width"] <= 360
    score(ada, "hand")
    expect(ada[f"{HAND} [role=alert]"]).to_be_in_viewport()
    ada.press("text=Enter the final totals instead")
    score(ada, "totals")
    expect(ada["form[id^=totals] [role=alert]"]).to_contain_text("has 8 of the 13 hands")
    expect(ada["form[id^=totals] [role=alert]"]).to_be_in_viewport()


def test_a_search_says_when_nobody_is_found_and_follows_to_another_round(club):
    evening = Evening(club, 16, {"format": "swiss", "rounds": 2})
    club.api.patch(f"players/{evening.players[0]}/", json={"name": "Åse Sørensen"})
    for table in range(1, len(evening.start().pairings) + 1):
        evening.score(table, 100, 0)
    reader = evening.phone(1)
    following(reader, evening.url)
    reader["#find"].fill("zed")
    expect(reader["#nobody-found"]).to_have_text("Nobody on this page is called “zed”.")
    reader["#find"].fill("ase sorensen")
    expect(reader["#nobody-found"]).to_have_count(0)
    following(reader, evening.url + "?round=1")
    expect(reader["#find"]).to_have_value("ase sorensen")
    expect(reader[".pairing:visible"]).to_have_count(1)
    following(reader, evening.url + "standings/")
    expect(reader["tr[aria-current]"]).to_contain_text("Åse Sørensen")


def test_the_admin_says_when_it_is_cut_off_or_signed_out(olga):
    olga.follow("New tournament")
    olga["[name=name]"].fill("Half typed")
    olga.context.set_offline(True)
    expect(olga["#server-away"]).to_be_visible()
    cookies = olga.context.cookies()
    olga.context.clear_cookies()
    olga.context.set_offline(False)
    expect(olga["#signed-out"]).to_be_visible()
    expect(olga["#server-away"]).to_be_hidden()
    olga.context.add_cookies(cookies)
    expect(olga["#signed-out"]).to_be_hidden()
    expect(olga["[name=name]"]).to_have_value("Half typed")
    olga.errors.clear()  # the requests that failed


BROKEN_WORDS = """headings => headings.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


@pytest.mark.parametrize("sides", [4, 6])
def test_a_pad_of_many_columns_keeps_surnames_whole(club, sides):
    settings = {"rules": {"preset": "mexican-train"}, "table_size": sides}
    evening = Evening(club, sides, {"format": "swiss", "rounds": 1}, **settings)
    names = ["Ada Christophersen", "José Hernández", "Åse Gulbrandsen", "Ana Rodríguez"]
    for player, name in zip(evening.players, names, strict=False):
        club.api.patch(f"players/{player}/", json={"name": name})
    ada = evening.start().phone(1)
    score(ada, "hand", 0, *range(101, 100 + sides))
    assert ada[".pad-hands thead th + th"].evaluate_all(BROKEN_WORDS) == []
    assert ada[".pad-hands"].evaluate("pad => pad.scrollWidth <= pad.clientWidth")
