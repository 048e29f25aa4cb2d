"""Bots and clocks."""

from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.utils import timezone

from games import audit, autoplay
from games.bots import BOTS
from games.engine import check_record, parse_tile
from games.messaging import heartbeat, queue
from games.models import Heartbeat, Match
from games.selectors import state_of
from tests.support.matches import legal_move, move, row, start, wait
from tests.support.work import run_task, sent_tasks, sweep
from tests.tournaments.services.event import SINGLE, Event
from tournaments import services

LONG = {"preset": "draw", "first_lead": "free", "target": 1000}


def web_has_run(since_seconds, until_seconds=0):
    now = timezone.now()
    times = {
        "up_since": now - timedelta(seconds=since_seconds),
        "seen_at": now - timedelta(seconds=until_seconds),
    }
    Heartbeat.objects.update_or_create(process=heartbeat.WEB, defaults=times)


@pytest.fixture
def timed(cast):
    """A match whose clock runs, with Ada to lead."""
    match = start(cast, rules=LONG, move_seconds=60)
    cast.ada.get(match)
    cast.ben.get(match)
    return match


@pytest.fixture
def run_out(settle):
    def run_out():
        wait(61)
        web_has_run(3600)
        settle()

    return run_out


def test_a_move_sends_the_bot_its_task(cast):
    match = start(cast, cast.ada.player, cast.player("Greta", "greedy"))
    with sent_tasks() as sent:
        move(cast.ada, match)
    assert sent == [("games.act", (str(row(match).id), 2))]


def test_the_bot_that_was_named_makes_the_move(cast, settle, caplog):
    match = start(cast, cast.player("Greta", "greedy"), cast.ada.player)
    dealt = state_of(row(match)).tiles[0]
    settle()
    lead = parse_tile(cast.ada.get(match).json()["line"]["centre"])
    assert (lead.pips, caplog.text) == (max(tile.pips for tile in dealt), "")


def test_dropped_repeated_and_reordered_tasks_only_delay_play(cast):
    bots = [cast.player(name, "random") for name in ("Rae", "Rob")]
    match, rng, tasks = start(cast, *bots, rules={"preset": "draw", "target": 30}), Random(1), []
    while row(match).is_live:
        tasks += sweep()
        task = rng.choice(tasks[-5:])
        tasks += [sent for sent in run_task(*task) if rng.random() < 0.5]
    assert list(audit.differences(row(match))) == []


def test_the_sweeper_trusts_a_task_for_as_long_as_its_lease(cast, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=600))
    with sent_tasks():
        start(cast, cast.player("Greta", "greedy"), cast.ada.player)
    assert sweep() == []
    wait(601)
    assert (len(sweep()), len(sweep())) == (1, 0)


def test_a_failing_bot_does_not_stop_the_match(cast, settle, monkeypatch, caplog):
    monkeypatch.setattr(BOTS["greedy"], "choose", lambda view, rng: {"action": "pass"})
    match = start(cast, cast.player("Greta", "greedy"), cast.ada.player)
    settle()
    assert row(match).turn == 1
    assert "The greedy bot failed" in caplog.text


def test_a_bot_leaves_a_person_three_seconds_to_call_muggins(cast):
    bots = [cast.player(name, "greedy") for name in ("Greta", "Gus")]
    match = start(cast, *bots, cast.ada.player, rules={"preset": "muggins", "first_lead": "free"})
    before = timezone.now()
    assert run_task(*sweep()[0]) == []
    assert row(match).due_at - before >= timedelta(seconds=3)
    assert {"action": "muggins"} in cast.ada.get(match).json()["you"]["legal_moves"]


def test_a_friendly_match_has_no_clock_unless_asked(cast):
    match = start(cast)
    assert (cast.ada.get(match).json()["deadline"], row(match).due_at) == (None, None)


def test_the_clock_starts_once_everyone_has_opened_the_match(cast):
    match = start(cast, move_seconds=60)
    assert cast.ada.get(match).json()["deadline"] is None
    assert cast.ben.get(match).json()["deadline"] is not None


def test_the_clock_starts_without_them_after_the_grace(cast, settle):
    match = start(cast, move_seconds=60)
    wait(9 * 60)
    settle()
    assert row(match).deadline is None
    wait(61)
    settle()
    assert row(match).deadline > timezone.now()


def test_a_time_out_makes_a_legal_move_and_says_so(cast, timed, run_out):
    run_out()
    view = cast.ben.get(timed).json()
    assert [(each["action"], each["by"]) for each in view["history"]] == [("play", "timeout")]
    assert (view["turn"], row(timed).deadline > timezone.now()) == (1, True)


def test_three_turns_timed_out_in_a_row_forfeit(cast, timed, run_out):
    turns = []
    while row(timed).is_live:
        if row(timed).turn == 1:
            move(cast.ben, timed)
        else:
            turns.append(row(timed).seq)
            run_out()
    assert (len(turns), row(timed).places, row(timed).forfeits) == (3, [2, 1], [0])
    assert check_record(cast.ben.get(timed + "record/").json())["places"] == [2, 1]
    assert list(audit.differences(row(timed))) == []


def test_a_move_of_ones_own_starts_the_count_again(cast, timed, run_out):
    run_out()
    while row(timed).turn == 1:
        move(cast.ben, timed)
    assert row(timed).timeouts == [1, 0]
    move(cast.ada, timed)
    assert row(timed).timeouts == [0, 0]


@pytest.mark.parametrize("uptime", [(30, 0), (3600, 30)], ids=["came back", "still away"])
def test_an_outage_restarts_the_clock(timed, settle, uptime):
    wait(61)
    web_has_run(*uptime)
    settle()
    assert (row(timed).seq, row(timed).deadline > timezone.now()) == (1, True)


def test_a_gap_in_the_heartbeat_is_an_outage(db):
    web_has_run(3600, until_seconds=10)
    heartbeat.beat(heartbeat.WEB)
    a_minute_ago = timezone.now() - timedelta(minutes=1)
    assert heartbeat.was_up(a_minute_ago, a_minute_ago + timedelta(seconds=55)) is False


def test_a_pause_stops_the_clock(cast, timed, run_out):
    assert cast.organiser.post(timed + "pause/").json()["deadline"] is None
    run_out()
    view = cast.organiser.post(timed + "resume/").json()
    assert (view["history"], row(timed).deadline > timezone.now()) == ([], True)


def test_a_call_or_a_notice_moves_neither_the_turn_nor_the_clock(cast):
    match = start(cast, rules={"preset": "muggins", "first_lead": "free"}, move_seconds=60)
    cast.ben.get(match)
    before = move(cast.ada, match)
    called = cast.ben.post(match + "moves/", {"action": "muggins", "seq": before["seq"]}).json()
    cast.organiser.post(f"players/{cast.ada.player.id}/token/")
    after = cast.ben.get(match).json()
    assert called["seq"] < after["seq"]
    assert (after["turn"], after["deadline"]) == (before["turn"], before["deadline"])
    assert legal_move(cast.ben, match)["action"] in ("play", "draw")


def test_a_friendlys_bots_give_way_while_a_tournaments_wait(cast, monkeypatch):
    monkeypatch.setattr(autoplay, "REST_PER_WORK", 10**9)
    monkeypatch.setattr(autoplay, "_low_priority", autoplay._Share())
    greta = cast.player("Greta", "greedy")
    first, second = (row(start(cast, greta, cast.ada.player)) for _ in range(2))
    event = Event(cast, 2, SINGLE, bot="greedy", play="online")
    services.start_tournament(event.caller, event.tournament)
    services.catch_up(event.id)
    cup = event.table(1).match_id
    assert UUID(sweep()[0][1][0]) == cup

    def has_moved(match):
        run_task("games.act", (str(match.id), match.seq))
        return Match.objects.get(id=match.id).seq > match.seq

    assert (has_moved(first), has_moved(second)) == (True, False)
    cast.organiser.post(f"matches/{cup}/pause/")
    assert has_moved(second)
