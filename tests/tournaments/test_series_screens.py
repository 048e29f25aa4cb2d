"""A series, and tables played in any order, in the admin, on phones, on paper and in commands."""

from django.test import Client
from django.urls import reverse

from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import ANY_ORDER, SINGLE, Event, seeds, swiss
from tests.tournaments.web.test_me import Pad
from tests.tournaments.web.visitors import laptop_of, phone_of, words

FINAL = SINGLE | {"best_of": 3, "rules": {"target": 150}}


def test_the_organiser_types_only_the_matches_that_were_played(cast):
    event = Event(cast, 4, swiss(2, best_of=3)).start()
    page = Organiser(cast.organiser.user).open("control", event.id)
    assert "Type a score for every side" in page.press("score", score=[100, 5, 100, "", "", ""])
    assert "Nobody has won 2" in page.press("score", score=[100, 5, "", "", "", ""])
    assert "Match 2: 1000 is more than" in page.press("score", score=[100, 5, 1000, 0, "", ""])
    assert "Table 1: 100–5, 110–0." in page.press("score", score=[100, 5, 110, 0, "", ""])
    assert "entered by someone else as 2–0 (100–5, 110–0)" in page.press(
        "score", score=[100, 5, 111, 0, "", ""]
    )


def test_a_correction_starts_from_the_matches_and_is_logged_with_them(cast):
    event = Event(cast, 2, FINAL).start()
    event.score(event.table(1), matches=[[150, 5], [160, 0]])
    page = Organiser(cast.organiser.user).open("table", event.id, event.table(1).id)
    assert page.typed("result")["score"] == ["150", "5", "160", "0", "", ""]
    asked = page.press("result", score=[150, 5, 0, 160, 20, 150])
    assert "from 2–0 (150–5, 160–0) to 1–2 (150–5, 0–160, 20–150)." in asked
    asked.agree()
    assert event.table(1).scores == [1, 2]
    assert "Round 1, table 1: corrected to 1–2 (150–5, 0–160, 20–150)." in event.log()


def test_the_pad_follows_a_series_to_its_confirmed_result(cast):
    pad = Pad(Event(cast, 2, FINAL).start())
    pad.send(pad.ada, "hand", 80, "", version=0)
    page = words(pad.send(pad.ada, "hand", 75, "", version=1))
    assert "First to 150 Match 2, best of 3 Match 1: Player 1 155–0 Player 2" in page
    assert "Take back the last hand of match 1" in page
    pad.send(pad.ada, "hand", 80, "", version=2)
    assert "Report 2–0" in words(pad.send(pad.ada, "hand", 70, "", version=3))
    assert "Type a score for every side" in words(pad.send(pad.ada, "report", 155, 0, 150))
    pad.send(pad.ada, "report", 155, 0, 150, 0)
    assert "155–0, 150–0 Confirm this result" in words(pad.ben.get("/me/"))
    assert "0–155, 0–150" in words(pad.send(pad.ben, "confirm", number=1))


def test_the_sheets_and_the_rules_speak_of_the_series_and_the_stages_target(cast):
    event = Event(cast, 2, FINAL).start()
    laptop = laptop_of(cast.organiser)
    sheets = words(laptop.get(reverse("admin:print_score_sheets", args=[event.id])))
    assert [n for n in range(5) if f"First to 150 · Match {n}, best of 3" in sheets] == [1, 2, 3]
    rules = words(Client().get(f"/tournaments/{event.id}/rules/"))
    assert "best of 3 matches" in rules
    assert "150" in rules.partition("In this stage:")[2].partition(".")[0]


def test_the_command_line_takes_and_shows_a_series(cast, capsys):
    Event(cast, 2, FINAL).start()
    boneyard = Shell(capsys)
    assert "Match 3, best of 3" in boneyard("tournament score-sheets friday")
    assert "2–1 (150–9, 3–150, 150–0)" in boneyard("tournament score friday 1 150-9 3-150 150-0")
    corrected = boneyard.json("tournament correct friday 1 0-150 0-150 --yes")
    assert corrected["table"]["matches"] == [[0, 150], [0, 150]]


def test_a_player_scores_any_of_their_open_tables(cast):
    event = Event(cast, 4, ANY_ORDER).start()
    last = event.table(1)
    phone, address = phone_of(event.player(1)), f"/me/tables/{last.id}/"
    assert "Round 1 Table" in words(phone.get("/me/"))
    assert address in phone.get("/me/").text
    body = {"do": "hand", "table": last.id, "version": 0, "side0": 12}
    page = words(phone.post(address, body, follow=True))
    assert "Round 3 Table" in page
    assert "Points in hand 2" in page


def test_players_ask_for_the_deal_from_their_phones(cast):
    event = Event(cast, 2, ANY_ORDER, play="online").start()
    (table,) = event.ready()
    ada, ben = (phone_of(event.player(seed)) for seed in seeds(table))
    body = {"do": "ready", "table": table.id, "ready": "on"}
    assert "Not now, after all" in words(ada.post("/me/", body, follow=True))
    assert "The other side is ready" in words(ben.get("/me/"))
    assert "Go to the table" in words(ben.post("/me/", body, follow=True))


def test_an_organiser_deals_a_table_without_waiting(cast, capsys):
    event = Event(cast, 4, ANY_ORDER, play="online").start()
    first, *_, last = event.ready()
    Organiser(cast.organiser.user).open("table", event.id, first.id).press("deal")
    Shell(capsys)("tournament deal friday 2 --round 3")
    assert [table.id for table in event.ready() if table.match_id] == [first.id, last.id]


def test_the_consolation_is_drawn_beside_the_bracket(cast, capsys):
    event = Event(cast, 6, SINGLE | {"consolation": True}).start()
    page = words(Client().get(f"/tournaments/{event.id}/bracket/"))
    assert "Player 1, if beaten" in page.partition("Consolation")[2]
    assert "loser of W1-2" in Shell(capsys)("tournament bracket friday").partition("Consolation")[2]
