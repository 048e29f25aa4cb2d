"""Two clubmates find each other, and play again."""

from playwright.sync_api import expect

from tests.browser.test_pages import Evening, following


def test_an_offer_is_taken_and_then_played_again(club):
    ada, ben = (following(club.visitor(club.player(name)), f"{club.url}/me/") for name in "AB")
    ada.page.get_by_role("link", name="Play a clubmate").click()
    ada.page.get_by_role("button", name="Offer the table").click()
    ada.page.wait_for_url("**/offers/**")
    ben.page.goto(f"{club.url}/clubs/{club.slug}/")
    ben.page.get_by_role("link", name="See the table").click()
    ben.page.get_by_role("button", name="Sit here").click()
    for phone in (ada, ben):
        phone.page.wait_for_url("**/matches/**")
    first = ada.page.url

    ben.page.goto(f"{club.url}/me/")
    expect(ben["#friendlies time"]).to_contain_text(":")
    club.api.create(first.removeprefix(f"{club.url}/") + "seats/1/forfeit/")
    ben.page.goto(first)
    ada.press("button[form=rematch]")
    expect(ben["#rematch-asked"]).to_have_text("A wants a rematch.")
    ben.press("button[form=rematch]")
    for phone in (ada, ben):
        phone.page.wait_for_url(lambda url: "/matches/" in url and url != first)
    assert ada.page.url == ben.page.url


def test_phones_that_follow_a_tournament_see_a_challenge_come_and_go(club):
    evening = Evening(club, 2, {"format": "single_elimination"}).start()
    ada, ben = evening.phone(1), evening.phone(2)
    table = {"rules": {"preset": "draw"}, "seats": evening.players}
    for answer in ("leave/", "take/"):
        offer = ada.call(f"clubs/{club.slug}/offers/", table)
        for phone in (ada, ben):
            expect(phone["#offers li"]).to_have_count(1)
        ben.call(f"offers/{offer['id']}/{answer}", {})
        for phone in (ada, ben):
            expect(phone["#offers"]).to_have_count(0)
    expect(ada["#friendlies"]).to_contain_text("Player 2")
