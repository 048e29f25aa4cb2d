"""Every page, printout and export shows all that is open, its group and stage, and who has won."""

import csv
import io
import re

import pytest
from django.urls import reverse

from tests.tournaments.services.event import ROUND_ROBIN, SINGLE, Event, swiss
from tests.tournaments.web.visitors import laptop_of, phone_of, words
from tournaments import services
from tournaments.presenters.exports import export_results, export_standings

NAMING_THE_WINNER = [
    *("tournament", "tournament_bracket", "tournament_standings", "projector"),
    *("admin:control", "admin:bracket", "admin:standings"),
    *("admin:print_bracket", "admin:print_standings"),
]


@pytest.fixture
def get(cast):
    laptop = laptop_of(cast.organiser)
    return lambda name, event, **query: laptop.get(reverse(name, args=[event.id]), query)


def exported(exporter, event):
    text = exporter(event.caller, event.tournament, "csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("tournament", r"Table</span> (\d+)"),
        ("admin:control", r'class="score-row[^>]*data-table="(\d+)"'),
        ("admin:print_seating_by_table", r'<td class="key">(\d+)'),
        ("admin:print_score_sheets", r", table (\d+)"),
    ],
)
def test_all_eight_open_matches_are_shown_and_no_other_has_a_table(cast, get, name, pattern):
    page = get(name, Event(cast, 20, SINGLE).start())
    assert re.findall(pattern, page.text) == list("12345678")
    assert "Not playing" not in page.text
    assert "Bye" not in page.text


def test_a_draft_shows_all_that_will_open(cast, get):
    page = get("admin:control", Event(cast, 20, SINGLE, auto_pair=False).start())
    assert re.findall(r'aria-label="Table (\d+)"', page.text) == list("12345678")
    assert page.text.count('name="entry"') == 20


@pytest.mark.parametrize(
    ("name", "clock"),
    [("tournament", "<time"), ("projector", "<time"), ("admin:control", 'class="countdown"')],
)
def test_each_round_in_play_has_its_clock(cast, get, name, clock):
    event = Event(cast, 5, SINGLE).start()
    for number in (1, 2):
        event.do(services.set_clock, event.round(number), 10 * number)
    assert get(name, event).text.count(clock) == 2


def test_the_projector_lists_people_by_name_and_no_standings_before_a_result(cast, get):
    event = Event(cast, 5, SINGLE).start()
    wall = words(get("projector", event))
    assert "Player 1 Waiting Player 2 2 Player 3 2 Player 4 1 Player 5 1" in wall
    assert "Standings" not in wall
    event.beat(4, 5)
    wall = words(get("projector", event))
    assert "Player 1 1 Player 2 2 Player 3 2 Player 4 1 Standings Won–lost" in wall


@pytest.mark.parametrize("name", ["score_sheets", "seating_by_table", "seating_by_name"])
def test_the_last_round_is_not_printed_in_place_of_a_draft(cast, get, name):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    event.play_round()
    page = words(get(f"admin:print_{name}", event))
    assert "still a draft" in page
    assert "Player 1" not in page
    assert "Player 1" in words(get(f"admin:print_{name}", event, round=1))


def test_groups_and_stages_are_named(cast, get):
    event = Event(cast, 4, ROUND_ROBIN | {"groups": 2}, SINGLE, auto_pair=False).start()
    pages = [get("admin:control", event)]
    event.publish()
    names = [
        "tournament",
        "admin:control",
        "admin:print_seating_by_table",
        "admin:print_score_sheets",
    ]
    for page in [*pages, *(get(name, event) for name in names)]:
        assert "Stage 1" in words(page)
        assert "Group 2" in words(page)
    assert [row["Group"] for row in exported(export_results, event)] == list("1122")
    assert sorted(row["Group"] for row in exported(export_standings, event)) == list("1122")


def test_every_page_names_the_champion_and_none_after_closing_early(cast, get):
    event = Event(cast, 4, SINGLE).start()
    event.beat(1, 4)
    event.do(services.close_tournament, event.tournament, void_open=True)
    for name in NAMING_THE_WINNER:
        assert "Closed early, with no winner." in words(get(name, event)), name
    event.do(services.reopen_tournament, event.tournament)
    event.play_out()
    for name in NAMING_THE_WINNER:
        assert re.search("Winner:? Player 1", words(get(name, event))), name


def test_a_closed_knockout_does_not_read_as_if_it_went_on(cast, get):
    event = Event(cast, 4, SINGLE).start()
    event.beat(1, 4)
    event.do(services.close_tournament, event.tournament, void_open=True)
    for name in ("tournament_standings", "admin:standings", "admin:print_standings"):
        assert words(get(name, event)).count("Still in at the close") == 3, name
    assert "Still in at the close" in words(phone_of(event.player(1)).get("/me/"))
    statuses = [row["Status"] for row in exported(export_standings, event)]
    assert statuses == ["Still in at the close"] * 3 + [""]


def test_an_export_places_nobody_who_is_still_in_and_marks_who_withdrew(cast):
    event = Event(cast, 4, SINGLE).start()
    event.do(services.withdraw_entry, event.entry(4))

    def standings():
        return [(row["Place"], row["Status"]) for row in exported(export_standings, event)]

    assert standings() == [("", "Still in")] * 3 + [("3", "Withdrawn")]
    results = exported(export_results, event)
    assert [(row["Table"], row["Match"], row["Withdrawn"]) for row in results] == [
        *(("1", "W1-1", ""), ("1", "W1-1", "Player 4")),
        *(("2", "W1-2", ""), ("2", "W1-2", ""), ("", "Final", "")),
    ]
    event.play_out()
    assert standings()[:2] == [("1", "Winner"), ("2", "")]


@pytest.mark.parametrize(
    ("name", "clock", "together", "apart"),
    [
        ("tournament", "<time", 2, 1 + 5),
        ("projector", "<time", 1, 2),
        ("admin:control", 'class="countdown"', 2, 1 + 5),
    ],
)
def test_every_open_match_is_shown_with_its_clock(cast, get, name, clock, together, apart):
    event = Event(cast, 20, SINGLE, round_minutes=30).start()
    assert get(name, event).text.count(clock) == together
    assert "<time" in phone_of(event.player(5)).get("/me/").text
    event.beat(16, 17)
    assert get(name, event).text.count(clock) == apart
