"""A series typed in by keyboard, kept on a phone, and dealt on request."""

from playwright.sync_api import expect

from tests.browser.test_pages import Evening, score


def test_enter_in_the_first_spare_box_saves_a_series(club, organise):
    evening = Evening(club, 6, {"format": "swiss", "rounds": 2, "best_of": 3}).start()
    olga = organise(evening)
    olga.type(2, 100, 40, 105, 0, "")
    olga.misses(1, 3)
    olga.type(3, 100, 40, 5, 100, 0, 110)
    olga.misses(1)
    assert [table["scores"] for table in evening.pairings] == [None, [2, 0], [1, 2]]


def test_a_chosen_table_stays_on_the_phone_while_others_are_settled(club):
    evening = Evening(club, 4, {"format": "round_robin", "all_at_once": True}).start()
    phone = evening.phone(1)
    phone.page.get_by_role("link", name="Round 3").click()
    phone.page.wait_for_selector("body[data-connection=live]")
    score(phone, "hand", 25, 0)
    evening.score(1, 100, 0)
    expect(phone["[id^=also] li"]).to_have_count(1)
    expect(phone[".seat .eyebrow"]).to_contain_text("Round 3")
    expect(phone[".pad tfoot"]).to_contain_text("25")


def test_both_phones_go_to_the_table_once_both_are_ready(club):
    stage = {"format": "round_robin", "all_at_once": True}
    evening = Evening(club, 2, stage, play="online").start()
    ada, ben = evening.phone(1), evening.phone(2)
    ada.press("form[id^=ready] button")
    expect(ben[".pad .notice"]).to_have_text("The other side is ready.")
    ben.press("form[id^=ready] button")
    for phone in (ada, ben):
        phone.page.wait_for_url("**/matches/**")
