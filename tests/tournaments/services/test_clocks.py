"""Every match gets its full time, whenever it opens."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.messaging import heartbeat
from games.models import Match
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, Event, swiss
from tournaments import services
from tournaments.selectors.verdicts import slips_in

MINUTE = timedelta(minutes=1)


@pytest.fixture
def wait(db, monkeypatch, settle):
    def wait(minutes):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + minutes * MINUTE)
        monkeypatch.setattr(heartbeat, "has_reached", lambda moment: True)
        settle()

    return wait


def left(timed):
    if timed.time_called:
        return "called"
    return timed.ends_at and round((timed.ends_at - timezone.now()) / MINUTE)


def clocks(event):
    return {table.key: left(table) for table in event.ready()}


def test_all_eight_matches_of_twenty_pairs_have_a_clock(cast):
    event = Event(cast, 20, SINGLE, rules=PARTNERSHIP, round_minutes=30).start()
    assert list(clocks(event).values()) == [30] * 8
    assert [left(event.round(number)) for number in (1, 2, 3)] == [30, None, None]


def test_a_match_that_opens_later_plays_on_when_the_others_time_is_up(cast, wait):
    event = Event(cast, 5, SINGLE, round_minutes=30).start()
    wait(20)
    event.beat(4, 5)
    assert clocks(event) == {"W2-1": 30, "W2-2": 10}
    wait(11)
    assert (clocks(event), left(event.round(2))) == ({"W2-1": 19, "W2-2": "called"}, 19)
    assert event.log()[-1] == "Round 2, table 2: called time."
    assert event.tournament.log.get(action="table_time_called").public
    short = [slips_in(event.pairing(table), [20, 50]) for table in event.ready()]
    assert list(map(len, short)) == [1, 0]
    wait(20)
    assert (clocks(event)["W2-1"], left(event.round(2))) == ("called", "called")
    assert event.tournament.due_at is None


def test_time_is_not_called_on_a_round_whose_last_table_is_waiting(cast, wait):
    event = Event(cast, 5, SINGLE, round_minutes=30).start()
    wait(31)
    assert clocks(event) == {"W1-2": "called", "W2-2": "called"}
    assert [left(event.round(number)) for number in (1, 2)] == ["called", None]


def test_a_rounds_own_clock_is_the_last_to_run_out(cast):
    event = Event(cast, 5, SINGLE, round_minutes=30).start()
    event.do(services.set_clock, event.round(2), 60)
    event.beat(4, 5)
    assert (clocks(event), left(event.round(2))) == ({"W2-1": 30, "W2-2": 60}, 60)


def test_time_is_called_only_at_the_online_match_that_has_had_it(cast, wait):
    event = Event(cast, 5, SINGLE, round_minutes=30, play="online", move_seconds=None).start()
    wait(20)
    event.beat(4, 5)
    wait(11)
    matches = [Match.objects.get(id=table.match_id) for table in event.ready()]
    assert [match.events.filter(type="time_called").exists() for match in matches] == [False, True]


@pytest.mark.parametrize("minutes", [30, None])
def test_calling_time_does_not_hold_for_a_match_that_opens_afterwards(cast, minutes):
    event = Event(cast, 5, SINGLE, round_minutes=minutes).start()
    event.do(services.call_time, event.round(2))
    event.beat(4, 5)
    assert (clocks(event), left(event.round(2))) == ({"W2-1": minutes, "W2-2": "called"}, minutes)


def test_a_clock_that_was_set_by_hand_is_as_long_for_a_later_match(cast):
    event = Event(cast, 5, SINGLE).start()
    for minutes in (40, 5):
        event.do(services.set_clock, event.round(2), minutes)
    event.beat(4, 5)
    assert clocks(event) == {"W2-1": 40, "W2-2": 5}
    event.do(services.set_clock, event.round(2), None)
    assert clocks(event) == {"W2-1": None, "W2-2": None}


def test_new_opponents_after_a_correction_get_the_full_time(cast, wait):
    event = Event(cast, 5, SINGLE, round_minutes=30).start()
    event.beat(4, 5)
    wait(20)
    event.beat(5, 4)
    assert clocks(event) == {"W2-1": 30, "W2-2": 10}


def test_a_cleared_table_of_a_swiss_keeps_its_rounds_time(cast, wait):
    event = Event(cast, 4, swiss(1), round_minutes=30).start()
    event.score(event.table(1), [100, 40])
    wait(20)
    event.do(services.reopen_table, event.pairing(event.table(1)), supersedes=1)
    assert list(map(left, event.ready())) == [10, 10]
