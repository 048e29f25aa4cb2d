import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from config.operations import status, workers
from config.server.background import WebHeartbeat
from games.messaging import heartbeat
from games.models import Heartbeat
from tests.support import matches
from tests.support.programs import eventually
from tests.support.stack import Stack
from tests.tournaments.services.event import Event, swiss
from tournaments import services


@pytest.fixture
def alive(db, settings):
    settings.REDIS_URL = None
    for process in ("web", "beat", "bots", "pairing"):
        heartbeat.beat(process)


def test_a_worker_that_has_fallen_silent_is_down(alive, capsys):
    call_command("status")
    Heartbeat.objects.filter(process="bots").update(seen_at=F("seen_at") - timedelta(seconds=11))
    call_command("status", "web", "pairing")
    capsys.readouterr()
    with pytest.raises(SystemExit, match="1"):
        call_command("status")
    assert re.search(r"bots +down +seen \d\d s ago", capsys.readouterr().out)


def test_the_web_server_beats_only_while_it_answers_and_owns_up_to_the_break(db):
    beating = WebHeartbeat(iter([True, True, False, True]).__next__)
    beating.failed_last = False

    def after_a_step():
        beating.step()
        return Heartbeat.objects.get(process="web")

    first, steady, deaf, back = (after_a_step() for _ in range(4))
    assert first.seen_at < steady.seen_at == deaf.seen_at < back.seen_at
    assert first.up_since == steady.up_since < back.up_since


def test_it_tells_how_far_behind_each_queue_is(alive, cast, settle):
    event = Event(cast, 4, swiss(2))
    services.start_tournament(event.caller, event.tournament)
    matches.start(cast, cast.player("Greedy", "greedy"), cast.ada.player)
    matches.wait(90)
    parts = status.parts()
    assert (parts["bots"].waiting, parts["pairing"].waiting) == (1, 1)
    assert parts["bots"].behind_seconds >= 90 > parts["pairing"].behind_seconds
    settle()
    assert {(part.waiting, part.behind_seconds) for part in status.parts().values()} == {
        (None, None),
        (0, 0),
    }


def test_a_part_that_does_not_exist_is_named(alive):
    with pytest.raises(CommandError, match=r"no part worker\. The parts are database, "):
        call_command("status", "worker")


def test_a_running_installation_is_well(stack):
    report = eventually(lambda: stack.run("status", "--json"), ignoring=AssertionError)
    assert json.loads(report.stdout)["parts"]["pairing"]["state"] == "up"


def test_a_home_with_no_data_is_down_and_stays_without(tmp_path):
    done = Stack(tmp_path).run("status", check=False)
    assert (done.returncode, done.stdout.split()[:2]) == (1, ["database", "down"])
    assert list(tmp_path.glob("*.sqlite3")) == []


def test_one_live_worker_does_not_hide_a_dead_one(alive):
    (own,) = workers.own_names(["bots"])
    for process in (own, "bots@elsewhere:7"):
        heartbeat.beat(process)
    assert status.parts()["bots"].state == "up"
    Heartbeat.objects.filter(process__contains="@").update(seen_at=F("seen_at") - workers.SILENCE)
    workers.take_over(["bots"])
    bots = status.parts()["bots"]
    assert (bots.state, bots.is_well) == ("partly", False)
    assert "silent: elsewhere:7;" in bots.detail
    Heartbeat.objects.filter(process__contains="@").update(
        seen_at=F("seen_at") - timedelta(hours=1)
    )
    assert status.parts()["bots"].state == "up"
