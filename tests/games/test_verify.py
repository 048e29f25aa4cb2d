import json

import pytest
from django.core.management import call_command
from django.db import connection

from games.appendonly import lift_triggers
from games.models import Match, MatchEvent
from tests.support.matches import start


@pytest.fixture
def tamperable(cast, settle):
    bots = [cast.player(name, "greedy") for name in ("Greta", "Gus")]
    start(cast, *bots, rules={"preset": "block", "target": 60})
    settle()
    connection.check_constraints()
    lift_triggers()


def verdict(capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", "--json")
    return json.loads(capsys.readouterr().out)["differences"][0]["detail"]


def rewrite(kind, **changes):
    event = MatchEvent.objects.filter(type=kind).earliest("seq")
    event.payload = json.dumps(json.loads(event.payload) | changes)
    event.save()


def test_untouched_matches_agree(tamperable, capsys):
    call_command("verify", "--json")
    assert json.loads(capsys.readouterr().out) == {"ok": True, "matches": 1, "differences": []}


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: Match.objects.update(scores=[999, 0]), "scores is stored as [999, 0]"),
        (lambda: Match.objects.update(hand_seq=2), "before any hand"),
        (lambda: MatchEvent.objects.filter(seq=3).delete(), "not numbered"),
        (lambda: Match.objects.update(seq=2), "not numbered"),
        (lambda: MatchEvent.objects.filter(seq=2).update(payload="{"), "damaged"),
        (lambda: rewrite("hand_ended", points=[77, 77]), "not what the rules give"),
        (lambda: rewrite("hand_started", seed="00" * 32), "not what the rules give"),
        (lambda: rewrite("tile_played", tile="9-9"), "against the rules"),
    ],
)
def test_any_difference_is_found(tamperable, capsys, tamper, finding):
    tamper()
    assert finding in verdict(capsys)
