"""My table says what has become of the player, in this event and in their others."""

import pytest

from tests.tournaments.services.event import (
    PARTNERSHIP,
    SINGLE,
    TRAINS,
    Event,
    seeds,
    swiss,
)
from tests.tournaments.web.visitors import phone_of, words
from tournaments import services


def page(event, seed):
    return words(phone_of(event.player(seed)).get("/me/"))


def test_a_knockout_says_who_is_out_and_who_waits(cast):
    event = Event(cast, 4, SINGLE).start()
    event.beat(1, 4)
    assert "You are out" in page(event, 4)
    assert "You are still in" in page(event, 1)
    assert "Table" not in page(event, 1)


def test_missing_the_cut_is_said(cast):
    event = Event(cast, 4, swiss(1), SINGLE | {"advance": 2}).start()
    event.play_round()
    through = seeds(event.ready()[0])
    for seed in event.entries:
        assert ("did not go on to the next stage" in page(event, seed)) == (seed not in through)


def test_being_checked_out_penalised_or_corrected_is_said(cast):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    winner, loser = seeds(event.ready()[0])
    event.beat(winner, loser)
    phone = phone_of(event.player(winner))

    def news(change):
        change()
        return words(phone.get("/me/"))

    assert "Corrected" not in page(event, winner)
    assert "Corrected from 100–40 60–100 Lost" in news(lambda: event.beat(loser, winner, (100, 60)))
    shown = news(lambda: event.do(services.give_penalty, event.entry(winner), 25, "Signals"))
    assert "You got a penalty of 25 in round 1." in shown
    assert "Signals" not in shown
    gone = [event.entries[winner]]
    shown = news(lambda: event.do(services.check_in, event.tournament, gone, present=False))
    assert "You are checked out" in shown


def test_events_are_listed_last_played_first_with_the_clubs_next(cast):
    def event_for_ada(name):
        event = Event(cast, 1, swiss(1))
        event.do(services.add_entry, event.tournament, [cast.ada.player.id], 2)
        event.do(services.change_tournament, event.tournament, name=name)
        return event

    spring, summer, autumn, running = map(event_for_ada, ["Spring", "Summer", "Autumn", "Now"])
    for event in (autumn, summer, spring):
        event.start().play_out()
    running.start()
    Event(cast, 0, swiss(1), venue="The Hall")
    shown = words(phone_of(cast.ada.player.id).get("/me/"))
    order = ["Now", "Spring The tournament has finished", "Coming up Friday The Hall"]
    order += ["Your earlier events Summer", "Autumn"]
    assert sorted(order, key=shown.index) == order


@pytest.mark.parametrize(
    ("position", "text"),
    [(0, "Lost by forfeit"), (1, "Partner absent: counts as a win"), (2, "Won by forfeit")],
)
def test_a_forfeit_is_told_in_words_and_shows_no_score(cast, client, position, text):
    event = Event(cast, 4, swiss(1), rules=PARTNERSHIP, partnering="rotating").start()
    table = event.ready()[0]
    event.score(table, absent_entries=[table.sides[0][0].id])
    assert text in page(event, seeds(table)[position])
    for shown in (
        page(event, seeds(table)[position]),
        words(client.get(f"/tournaments/{event.id}/")),
    ):
        assert "–100" not in shown
        assert " 100 " not in shown
    rules = words(client.get(f"/tournaments/{event.id}/rules/"))
    assert "A forfeit counts as 100–0 for those who came, and 0–200 for the rest." in rules


def test_second_of_four_is_a_place_and_an_absentee_has_no_score(cast):
    event = Event(cast, 4, swiss(1), rules=TRAINS, table_size=4).start()
    table = event.ready()[0]
    event.score(table, [10, 20, 30, 0], absent=[False, False, False, True])
    assert "20–10–30–× Place 2 of 4" in page(event, seeds(table)[1])


def test_standings_give_a_phone_the_reason_and_figures_of_a_knockout(cast):
    event = Event(cast, 4, swiss(1), SINGLE | {"advance": 2}).start().play_out()
    answer = phone_of(event.player(3)).get(f"/tournaments/{event.id}/standings/")
    assert [row.needs_reason for row in answer.context["rankings"][0].rows] == [
        False,
        True,
        True,
        False,
    ]
    assert "2 won, 0 lost Points 200–100" in words(answer)
    assert f'<meta name="own-entry" content="{event.entry(3).number}">' in answer.text
    assert f'<tr data-entry="{event.entry(3).number}">' in answer.text
