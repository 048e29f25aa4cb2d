"""Whatever is sent must be the same, byte for byte, when the hidden tiles are others."""

import json
import re

import pytest
from django.db import connection

from games.appendonly import lift_triggers
from games.models import MatchEvent
from tests.support.matches import move, row, start

ROUTES = ["", "?seq=1", "events/", "record/", "stream/"]
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b(?<![0-9a-f]{64})")
PAGE_CLOCK = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z]+")


def everything_sent(cast, match):
    answers = []
    for actor in (cast.ada, cast.organiser):
        answers += [actor.get(match + route) for route in ROUTES]
        answers += [actor.get(route) for route in ("me/matches/", "me/stream/")]
        answers += [actor.client.get(f"/{match}{page}") for page in ("", "replay/")]
    tiles = [f"{low}-{high}" for low in range(7) for high in range(low, 7)]
    answers += [cast.ada.post(match + "moves/", {"action": "play", "tile": each}) for each in tiles]
    return [PAGE_CLOCK.sub("", CSRF_TOKEN.sub("", answer.text)) for answer in answers]


def trade_with_the_boneyard(seat):
    connection.check_constraints()
    lift_triggers()
    event = MatchEvent.objects.get(seq=1)
    hand = json.loads(event.payload)
    held = hand["deal"][seat]
    hand["deal"][seat], hand["boneyard"][: len(held)] = hand["boneyard"][: len(held)], held
    event.payload = json.dumps(hand)
    event.save()


@pytest.mark.parametrize("preset", ["draw", "all-fives", "muggins"])
def test_no_view_event_stream_page_or_error_depends_on_a_hidden_tile(cast, preset):
    match = start(cast, rules={"preset": preset, "first_lead": "free"})
    move(cast.ada, match)
    sent, bens = everything_sent(cast, match), cast.ben.get(match).json()["you"]["tiles"]
    trade_with_the_boneyard(seat=1)
    assert cast.ben.get(match).json()["you"]["tiles"] != bens
    assert everything_sent(cast, match) == sent
    assert row(match).seq == 2
