"""Whatever is sent must be the same, byte for byte, when the hidden tiles are others."""

import json
import re

import pytest
from django.db import connection, transaction

from games.appendonly import lift_triggers
from games.engine.tiles import tile_set
from games.models import MatchEvent
from games.selectors import state_of
from tests.support.matches import move, row, start

ROUTES = ["", "?seq=1", "events/", "record/", "stream/"]
ENDS = ["left", "right", "up"]
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b(?<![0-9a-f]{64})")
PAGE_CLOCK = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+Z]+")


def everything_sent(cast, match):
    answers = []
    for actor in (cast.ada, cast.organiser):
        answers += [actor.get(match + route) for route in ROUTES]
        answers += [actor.get(route) for route in ("me/matches/", "me/stream/")]
        answers += [actor.client.get(f"/{match}{page}") for page in ("", "replay/")]
    return [PAGE_CLOCK.sub("", CSRF_TOKEN.sub("", answer.text)) for answer in answers]


def every_refusal(actor, match):
    """The answer to each wrong move, with any tile, and with the seat's own on any end."""
    you = actor.get(match).json()["you"]
    moves = [{"action": "draw"}, {"action": "pass"}, {"action": "muggins", "seq": row(match).seq}]
    moves += [{"action": "play", "tile": tile.name} for tile in tile_set(6)]
    moves += [{"action": "play", "tile": tile, "end": end} for tile in you["tiles"] for end in ENDS]
    answers = []
    for each in moves:
        with transaction.atomic():
            answer = actor.post(match + "moves/", each)
            transaction.set_rollback(True)
        if answer.status_code >= 400:
            answers.append(answer.json())
    return answers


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
def test_no_view_event_stream_or_page_depends_on_a_hidden_tile(cast, preset):
    match = start(cast, rules={"preset": preset, "first_lead": "free"})
    move(cast.ada, match)
    sent, bens = everything_sent(cast, match), cast.ben.get(match).json()["you"]["tiles"]
    trade_with_the_boneyard(seat=1)
    assert cast.ben.get(match).json()["you"]["tiles"] != bens
    assert everything_sent(cast, match) == sent
    assert row(match).seq == 2


@pytest.mark.parametrize("preset", ["draw", "all-fives", "muggins"])
@pytest.mark.parametrize("in_turn", [True, False], ids=["in turn", "out of turn"])
def test_no_error_depends_on_a_hidden_tile(cast, preset, in_turn):
    """Ada leads, so Ben is in turn. The third seat's tiles change, which neither may know."""
    players = (cast.ada.player, cast.ben.player, cast.player("Cai"))
    match = start(cast, *players, rules={"preset": preset, "first_lead": "free"})
    move(cast.ada, match)
    actor = cast.ben if in_turn else cast.ada
    refused, held = every_refusal(actor, match), state_of(row(match)).tiles
    codes = {each["code"] for each in refused}
    assert codes >= ({"tile_not_in_hand", "end_not_open"} if in_turn else {"not_your_turn"})
    trade_with_the_boneyard(seat=2)
    assert state_of(row(match)).tiles != held
    assert every_refusal(actor, match) == refused
