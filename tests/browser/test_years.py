"""A club brings in a year, plays a night on top of it, and corrects an old score."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.tables import PHONE, put_away
from tests.browser.test_evening import olga  # noqa: F401


def a_year():
    """Each Friday Ada wins twice, Ben and Cleo once, and Dan never."""
    rows = ["Fecha;Torneo;Ronda;Pareja A;Pareja B;Puntos A;Puntos B"]
    for week in range(52):
        day = f"{date(2025, 1, 3) + timedelta(weeks=week):%d/%m/%Y}"
        rows.append(f"{day};Viernes;1;Ada y Ben;Cleo y Dan;200;120")
        rows.append(f"{day};Viernes;2;Ada y Cleo;Ben y Dan;200;150")
    return {"name": "2025.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}


def test_a_year_a_night_and_a_correction(olga, browser):  # noqa: F811
    olga.follow("Seasons")
    olga.follow("Import past results")
    olga.page.get_by_label("Season").fill("Liga")
    olga["#file"].set_input_files(a_year())
    expect(olga["#new-players"]).to_have_text("4 new players: Ada, Ben, Cleo, Dan")
    olga.press("Import 104 results")
    olga.is_told("Imported 52 events.")

    phone = browser.new_context(**PHONE, color_scheme="dark").new_page()
    season = olga.page.get_by_role("link", name="Season table").evaluate("link => link.href")
    phone.goto(season)
    totals = phone.locator("td.total")
    expect(totals).to_have_text(["104", "52", "52", "0"])
    expect(phone.locator("thead a").last).to_be_in_viewport()
    expect(totals.first).to_be_in_viewport()

    winners = play_a_night(olga)
    phone.reload()
    before = {"Ada": 104, "Ben": 52, "Cleo": 52, "Dan": 0}
    after = {name: total + (name in winners) for name, total in before.items()}
    expect(totals).to_have_text([str(each) for each in sorted(after.values(), reverse=True)])
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("link", name="Dan").click()
    expect(phone.locator("#record dd")).to_have_text(f"{after['Dan']}–{105 - after['Dan']}")
    expect(phone.locator(".behind")).to_be_hidden()
    line = phone.locator(".chart .line").get_attribute("points")

    turn_the_first_score_round(olga, season)
    phone.reload()
    expect(phone.locator("#record dd")).to_have_text(f"{after['Dan'] + 1}–{104 - after['Dan']}")
    expect(phone.locator(".chart .line")).not_to_have_attribute("points", line)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.get_by_role("link", name="Rating").click()
    expect(phone.locator("a.player")).to_have_text(["Ada", "Ben", "Cleo", "Dan"])
    put_away(phone.context)


def play_a_night(olga):  # noqa: F811
    olga.follow("Now")
    olga.follow("New tournament")
    expect(olga.page.get_by_label("Season").locator(":checked")).to_have_text("Liga")
    olga.page.get_by_label("Rounds", exact=True).first.fill("1")
    olga.press("Create the tournament")
    olga.is_at("add_entries")
    olga.type("Ada", "Ben", "Cleo", "Dan")
    expect(olga["#here"]).to_have_text("4 of 4")
    olga.press("Draw round 1")
    olga.press("Publish")
    olga.misses(1)
    winners = olga.row(1).locator(".side").first.locator(".who").all_inner_texts()
    olga["#jump"].focus()
    olga.type(1, 200, 90)
    olga.is_at("finished")
    return winners


def turn_the_first_score_round(olga, season):  # noqa: F811
    olga.page.goto(season)
    olga["thead a"].first.click()
    olga.follow("Organise")
    olga.follow("Round 1")
    expect(olga.row(1).locator(".score")).to_have_text(["200", "120"])
    olga.row(1).get_by_text("Change").click()
    olga.page.wait_for_url("**/tables/*/")
    olga.page.wait_for_load_state()
    olga.press("Reverse the scores")
    olga.press("Correct the result")
    olga.press("Confirm the correction")
    olga.is_told("Round 1, table 1: 120–200.")
