"""A laptop sleeps, or its clock is set, and the clocks keep the time that they had left."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.messaging import heartbeat
from games.models import Match
from tests.support import matches
from tests.support.work import run_task, sweep
from tests.tournaments.services.event import Event, swiss

MINUTE = timedelta(minutes=1)


@pytest.fixture
def jump(db, monkeypatch):
    """Sets the machine's clock on by so many minutes, just after a beat."""

    def jump(minutes):
        heartbeat.beat(heartbeat.WEB)
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + minutes * MINUTE)

    return jump


def minutes_until(moment):
    return round((moment - timezone.now()) / MINUTE)


def test_after_sleep_an_online_round_has_its_grace_and_its_time(cast, jump):
    event = Event(cast, 2, swiss(1), play="online", round_minutes=30).start()
    jump(60)
    for _ in range(2):  # the sweeper may wake before the heartbeat does
        for task in sweep():
            run_task(*task)
        heartbeat.beat(heartbeat.WEB)
    match, round = Match.objects.get(), event.round(1)
    assert (minutes_until(match.grace_ends_at), minutes_until(match.due_at)) == (10, 10)
    assert (match.deadline, round.time_called, minutes_until(round.ends_at)) == (None, False, 30)


def test_a_round_with_real_tiles_was_played_on_meanwhile(cast, jump, settle):
    event = Event(cast, 2, swiss(1), round_minutes=30).start()
    jump(60)
    heartbeat.beat(heartbeat.WEB)
    settle()
    assert event.round(1).time_called


def test_a_clock_that_is_set_back_stops_nothing(cast, jump, settle):
    event = Event(cast, 2, swiss(1), round_minutes=30).start()
    match = matches.start(cast, move_seconds=120)
    cast.ada.get(match)
    cast.ben.get(match)
    jump(-60)
    heartbeat.beat(heartbeat.WEB)
    settle()
    assert minutes_until(matches.row(match).deadline) == 2
    assert minutes_until(event.round(1).ends_at) == minutes_until(event.tournament.due_at) == 30
    start = timezone.now()
    heartbeat.beat(heartbeat.WEB)
    assert heartbeat.was_up(start, start) is True
