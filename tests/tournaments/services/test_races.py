"""Real connections at once. On PostgreSQL this tries the row lock, and on SQLite the file's."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection
from django.urls import reverse

from games import services as games
from games.base.refusals import Refusal
from tests.tournaments.services.event import SINGLE, Event, swiss
from tests.tournaments.web.visitors import laptop_of
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.matches.services.refereeing import forfeit_seat

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    """Each action's refusal code, or None."""
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            action()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def test_two_pairing_tasks_at_once_draw_one_round(cast):
    event = Event(cast, 16, swiss(3), play="online")
    services.start_tournament(event.caller, event.tournament)
    assert at_once(*[lambda: services.catch_up(event.id)] * 2) == [None, None]
    assert (event.tournament.rounds.count(), len(event.ready())) == (1, 8)


def test_of_two_organisers_at_once_one_is_told_and_nothing_is_lost(cast):
    event = Event(cast, 4, SINGLE, auto_pair=False).start()
    caller, tournament = event.caller, event.tournament
    codes = at_once(*[lambda: services.publish_draft(caller, tournament, 1)] * 2)
    assert set(codes) == {None, "stale"}
    upper, lower = map(event.pairing, event.ready())
    codes = at_once(
        lambda: services.enter_result(caller, upper, [100, 1]),
        lambda: services.enter_result(caller, upper, [100, 2]),
        lambda: services.enter_result(caller, lower, [100, 3]),
    )
    assert (set(codes[:2]), codes[2]) == ({None, "stale"}, None)
    assert event.meetings(status="ready") == [(1, 2)]


def test_matches_that_end_while_time_is_called_are_all_collected(cast):
    event = Event(cast, 6, swiss(1), play="online").start()
    round = event.round(1)

    def end(match):
        forfeit_seat(OPERATOR, match, 0)
        services.catch_up(event.id, match)

    endings = [lambda match=table.match_id: end(match) for table in event.ready()]
    assert at_once(lambda: services.call_time(event.caller, round), *endings) == [None] * 4
    assert event.status == "finished"


def test_cards_printed_while_time_is_called_do_not_deadlock(cast, monkeypatch):
    """Each waits after its first match until the other has one too, or is held up elsewhere."""
    event = Event(cast, 24, swiss(1), play="online").start()
    laptop, round = laptop_of(cast.organiser), event.round(1)
    address = reverse("admin:print_cards", args=[event.id])
    both, command = Barrier(2), games.command

    def command_and_wait(*arguments):
        command(*arguments)
        with suppress(BrokenBarrierError):
            both.wait(timeout=1)
        both.abort()

    def print_cards():
        cards = laptop.post(address, {"key": "k" * 32, "everyone": True}).context["cards"]
        assert len(cards) == 24

    monkeypatch.setattr(games, "command", command_and_wait)
    assert at_once(print_cards, lambda: services.call_time(event.caller, round)) == [None, None]
