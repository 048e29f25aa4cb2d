from itertools import combinations

import pytest

from tests.tournaments.services.event import DOUBLE, SINGLE, Event
from tournaments import selectors, services
from tournaments.presenters.bracket_pictures import GAP, HEIGHT, WIDTH, bracket_pictures

THIRD = SINGLE | {"third_place": True}


def drawn(event, **options):
    return bracket_pictures(selectors.bracket(selectors.get_stage(event.tournament, 1)), **options)


def labels(figures):
    return {
        box.cell.key: [slot.seed or awaited for slot, awaited in box.slots]
        for figure in figures
        for box in figure.boxes
    }


@pytest.mark.parametrize(
    ("entries", "stage", "matches"),
    [
        (2, THIRD, 1),
        (3, THIRD, 2),
        (23, THIRD, 23),
        (200, SINGLE, 199),
        (2, DOUBLE, 3),
        (3, DOUBLE, 5),
        (5, DOUBLE, 9),
        (23, DOUBLE | {"reset": False}, 44),
        (70, DOUBLE, 139),
    ],
)
def test_every_real_match_is_drawn_once_on_a_page_with_no_overlap(cast, entries, stage, matches):
    figures = drawn(Event(cast, entries, stage).start(), columns=5)
    assert sum(len(figure.boxes) for figure in figures) == len(labels(figures)) == matches
    for figure in figures:
        assert figure.width <= 5 * (WIDTH + GAP)
        assert figure.height <= 1200
        assert all(b.x + WIDTH <= figure.width for b in figure.boxes)
        assert all(b.y + HEIGHT <= figure.height for b in figure.boxes)
        for one, other in combinations(figure.boxes, 2):
            assert abs(one.x - other.x) >= WIDTH or abs(one.y - other.y) >= HEIGHT


def test_a_line_runs_from_each_match_to_the_one_that_takes_its_winner(cast):
    (figure,) = drawn(Event(cast, 4, SINGLE).start(), link=lambda cell: f"#{cell.key}")
    assert [(box.link, box.x, box.y) for box in figure.boxes] == [
        ("#W1-1", 0, 30),
        ("#W1-2", 0, 102),
        ("#F1", 218, 66),
    ]
    assert figure.lines == "M196 61H207V97H218M196 133H207V97H218"


def test_an_empty_slot_names_the_match_it_waits_for_past_any_bye(cast):
    assert labels(drawn(Event(cast, 3, DOUBLE).start())) == {
        "W1-2": [2, 3],
        "W2-1": [1, "Winner of round 1, table 1"],
        "L2-1": ["Loser of W2-1", "Loser of round 1, table 1"],
        "F1": ["Winner of W2-1", "Winner of L2-1"],
        "F2": ["If needed", "If needed"],
    }


def test_a_second_final_that_was_not_needed_is_left_out(cast):
    assert "F2" not in labels(drawn(Event(cast, 4, DOUBLE).start().play_out()))


def test_a_void_match_gives_the_next_opponent_a_bye(cast):
    event = Event(cast, 4, SINGLE).start()
    event.do(services.void_table, event.pairing(event.table(2, 3)))
    event.beat(1, 4)
    assert labels(drawn(event))["F1"] == [1, "Bye"]


def test_a_large_bracket_is_shown_some_parts_at_a_time(cast, client, monkeypatch):
    monkeypatch.setattr("tournaments.web.events.PARTS_OF_A_BRACKET", 2)
    url = f"/tournaments/{Event(cast, 64, SINGLE).start().id}/bracket/"
    first, second = client.get(url).text, client.get(f"{url}?page=2").text
    assert [page.count("data-key=") for page in (first, second)] == [62, 1]
    assert "page=2" in first
