"""The hub outlives a bad topic or message, and shares its streams out."""

import asyncio
from uuid import uuid4

import pytest

from config.server.streams import hub
from config.server.streams.listener import Listener, Ticket
from tournaments.accounts.callers import STRANGER, Caller
from tournaments.rest.streams import Channel, Frame, Snapshot


class Greeting(Snapshot):
    def frames(self, caller):
        return [Frame.of("greeting", 1, "hello", {})]


class Greetings(Channel):
    follows = "greeting"

    def admit(self, caller, **route):
        return route

    def read(self, topic):
        assert topic != "broken"
        return Greeting()

    def versions(self, topics):
        return {}


def listener(caller=STRANGER, address="", topic="fine", channel=Greetings()):  # noqa: B008
    return Listener(channel, {}, Ticket("", None, ""), caller, topic, address)


def test_one_topic_that_fails_does_not_hold_up_the_others():
    async def scene():
        streams = hub.Hub()
        listeners = [listener(topic=topic) for topic in ("broken", *range(20))]
        for each in listeners:
            streams.join(each)
        await streams._catch_up()
        return [bool(each.unsent) for each in listeners]

    assert asyncio.run(scene()) == [False] + [True] * 20


@pytest.mark.parametrize("message", ["", "match not-an-id 1", "far too many words"])
def test_a_message_that_is_not_ours_is_logged_and_passed_over(caplog, message):
    hub.Hub().hear(message)
    assert "not ours" in caplog.text


def test_strangers_leave_room_for_players_and_nobody_takes_all():
    streams = hub.Hub()

    def fill(**who):
        joined = []
        while streams.has_room_for(another := listener(**who)):
            streams.join(another)
            joined.append(another)
        return joined

    strangers = [fill(address=address) for address in "abc"]
    assert list(map(len, strangers)) == [2000, 1500, 0]
    players = [len(fill(caller=Caller(player_id=uuid4()), address="a")) for _ in range(4)]
    assert players == [500, 500, 500, 0]
    streams.leave(strangers[0][0])
    assert len(fill(address="c")) == 1
