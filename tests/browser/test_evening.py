"""A club night from signing in to the export, as an ordinary organiser runs it."""

import re
from uuid import uuid4

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.tables import LAPTOP, put_away

FIRST = ["Ana", "Bjørn", "Carmen", "Diego", "Elin", "Félix", "Gunn", "Hugo", "Inés", "Jon", "Kari"]
MEMBERS = [f"{first} {last}" for last in ("Berg", "Núñez") for first in FIRST]
SPREADSHEET = "Nombre;Socio\r\n" + "".join(f"{n};{i}\r\n" for i, n in enumerate(MEMBERS, 1))


class Organiser:
    def __init__(self, browser, device=LAPTOP):
        self.errors = []
        self.context = browser.new_context(**device)
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", lambda said: said.type == "error" and self.errors.append(said))
        self.page = self.context.new_page()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.page.wait_for_load_state()

    def type(self, *values):
        self.page.wait_for_load_state()  # a page's scripts place the cursor
        for value in values:
            self.page.keyboard.type(f"{value}\n")

    def is_told(self, sentence):
        expect(self["#news"]).to_contain_text(sentence)

    def is_at(self, step):
        expect(self["#next"]).to_have_attribute("data-step", step)

    def row(self, table):
        return self[f".score-row[data-table='{table}']"]

    def misses(self, *tables):
        expect(self["#missing [data-table]"]).to_have_text([str(table) for table in tables])


@pytest.fixture
def olga(stack, browser):
    name, password = f"olga-{uuid4().hex[:6]}", "double-six-66"
    stack.run("user", "add", name)
    stack.run("user", "password", name, input=password)
    olga = Organiser(browser)
    olga.page.goto(f"{stack.url}/admin/")
    olga["[name=username]"].fill(name)
    olga["[name=password]"].fill(password)
    olga.press("Sign in")
    olga.page.get_by_label("Name of the club").fill("Harbour Dominoes")
    olga.press("Start the club")
    yield olga
    put_away(olga.context)
    assert olga.errors == []


def test_the_evening(olga):
    copy_last_weeks_event(olga)
    import_the_spreadsheet(olga)
    check_in_23(olga)
    swap_two_and_publish(olga)
    print_the_seating_and_sheets(olga)
    absentee = seat_a_bye_for_an_absentee(olga)
    replace_a_dead_phone(olga)
    type_five_sheets(olga)
    admit_a_latecomer(olga)
    backwards = correct_table_four(olga)
    send_two_home(olga)
    standings = close_and_export(olga)

    assert len(standings) == 24
    assert standings[absentee]["Won"] <= 1 <= standings[absentee]["Lost"]
    assert standings["Lars Late"]["Won"] + standings["Lars Late"]["Lost"] == 1
    assert all(standings[name]["Won"] >= 1 for name in backwards)
    assert sum(row["Won"] for row in standings.values()) == (10 + 2) + 12


def copy_last_weeks_event(olga):
    olga.follow("New tournament")
    olga.page.get_by_label("Name", exact=True).fill("Last week")
    expect(olga.page.get_by_label("Groups").first).to_be_hidden()
    olga.press("Create the tournament")
    olga.press("Close the tournament")
    olga["dialog .primary"].click()
    olga.is_at("finished")
    olga.follow("Boneyard")
    olga.follow("Copy “Last week”")
    olga.page.get_by_label("Name", exact=True).fill("Friday")
    olga.page.get_by_role("button", name="Create the tournament").dblclick()
    olga.is_at("add_entries")


def import_the_spreadsheet(olga):
    olga.follow("Import a list")
    olga.page.wait_for_url("**/import/*")
    file = {"name": "socios.csv", "mimeType": "text/csv", "buffer": SPREADSHEET.encode("cp1252")}
    olga["#file"].set_input_files(file)
    expect(olga["#preview"]).to_contain_text("Bjørn Núñez")
    olga.press("Import 22 players")
    expect(olga["#here"]).to_have_text("0 of 22")


def check_in_23(olga):
    olga.type("ana berg", "=La Mula=")
    olga.press("Kari Berg")
    expect(olga["#here"]).to_have_text("3 of 23")
    olga.press("Check in everyone")
    expect(olga["#left-over"]).to_contain_text("Full tables: 5. Left over, with a bye: 3.")


def swap_two_and_publish(olga):
    olga.press("Draw round 1")
    seats = olga[".draft label"]
    expect(seats).to_have_count(23)
    first, resting = seats.first.inner_text(), seats.last.inner_text()
    seats.first.click()
    seats.last.click()
    expect(seats.first).to_have_text(resting)
    olga.press("Publish")
    expect(olga["#byes"]).to_contain_text(first)


def print_the_seating_and_sheets(olga):
    name = olga.row(1).locator(".who").first.inner_text()
    for printout in ("Seating by name", "Score sheets"):
        with olga.context.expect_page() as opened:
            olga["#prints"].get_by_text(printout).click()
        expect(opened.value.locator("body")).to_contain_text(name)
        opened.value.close()
    olga.press("Start the clock")
    expect(olga[".countdown"]).to_have_text(re.compile(r"29:\d\d|30:00"))


def seat_a_bye_for_an_absentee(olga):
    absentee = olga.row(2).locator(".who").first.inner_text()
    olga.row(2).get_by_text("More").click()
    olga.page.get_by_label("Who is absent").select_option(label=absentee)
    olga.press("Take the seat")
    olga.is_told(f"takes the seat of {absentee}")
    olga.follow("← Back")
    expect(olga["#byes"]).to_contain_text(f"{absentee} Forfeit")
    return absentee


def replace_a_dead_phone(olga):
    """A bot minds the seat, until the table carries on with real tiles."""
    olga.row(3).get_by_text("More").click()
    olga.press("Move online")
    olga.press("Pause")
    olga.press("Hand to a bot")
    expect(olga["#play .bot"]).to_have_count(1)
    olga.press("Move to real tiles")
    expect(olga["#play h3"]).to_have_text("With real tiles")
    olga.follow("← Back")


def type_five_sheets(olga):
    olga.press("Call time")
    expect(olga["#clock"]).to_contain_text("Time has been called")
    expect(olga["#jump"]).to_be_focused()
    olga.type(4, 120, 205, 1, 200, 90, 5, 60, 200)
    olga.misses(2, 3)

    olga.type(2, 2100, 130)
    expect(olga.row(2)).to_contain_text("2100 is more than twice the target of 200.")
    olga.is_told("Table 2 is not saved yet.")
    olga.type(2, 210, "")
    olga.misses(3)
    olga.type("", 175, 160)
    olga.is_at("publish")


def admit_a_latecomer(olga):
    olga["#arrive-1"].fill("Lars Late")
    olga.type("")
    expect(olga[".draft label"]).to_have_count(24)
    olga.press("Publish")
    olga.misses(1, 2, 3, 4, 5, 6)


def correct_table_four(olga):
    """In a second tab, while half a score is typed in the first."""
    first, second = olga.page, olga.context.new_page()
    olga.type(1, 200)
    first.keyboard.type("1")
    olga.page = second
    second.goto(first.url)
    olga.type(6, 200, 10)
    olga.misses(1, 2, 3, 4, 5)
    olga.follow("Round 1")
    expect(olga.row(4).locator(".score")).to_have_text(["120", "205"])
    wronged = olga.row(4).locator(".side").first.locator(".who").all_inner_texts()
    olga.row(4).get_by_text("Change").click()
    second.wait_for_url("**/tables/**")
    olga.press("Reverse the scores")
    olga.press("Correct the result")
    expect(olga["dialog"]).to_contain_text("changes from 120–205 to 205–120")
    expect(olga["dialog"]).to_contain_text(f"{wronged[0]} moves from place")
    olga.press("Confirm the correction")
    olga.is_told("Round 1, table 4: 205–120.")
    second.close()

    olga.page = first
    olga.misses(1, 2, 3, 4, 5)
    olga.type(50)
    expect(olga.row(1).locator(".score")).to_have_text(["200", "150"])
    olga.type("", 200, 20, 200, 30, 200, 40, 200, 50)
    olga.is_at("publish")
    return wronged


def send_two_home(olga):
    for name, left in (("Gunn Berg", 23), ("Jon Núñez", 22)):
        olga.follow(f"More about {name}")
        olga.press("Withdraw")
        expect(olga[".draft label"]).to_have_count(left)


def close_and_export(olga):
    olga.press("Close the tournament")
    olga["dialog .primary"].click()
    olga.follow("See the standings")
    expect(olga[".standings tbody .why"].nth(3)).to_contain_text("the row above")
    olga.page.get_by_text("Export").click()
    with olga.page.expect_download() as download:
        olga.follow("Standings (Excel)")
    with download.value.path().open("rb") as file:
        header, *rows = load_workbook(file).active.values

    olga.follow("Log")
    expect(olga["#log"]).to_contain_text("Round 1, table 4: corrected to 205–120.")
    olga.follow("Boneyard")
    expect(olga[".rows a[href$='standings/']"]).to_have_text(["Friday", "Last week"])
    records = [dict(zip(header, row, strict=True)) for row in rows]
    return {record["Name"]: record for record in records}
