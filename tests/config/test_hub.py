"""The hub reads only what changed, outlives a bad topic or message, and shares its streams out."""

import asyncio
import threading
from uuid import uuid4

import pytest

from config.server.streams import hub
from config.server.streams.audience import Audience
from config.server.streams.listener import Listener, Ticket
from config.server.streams.reading import Reader
from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.callers import STRANGER, Caller
from tournaments.rest.streams import Channel, Frame, Snapshot


class Greeting(Snapshot):
    def frames(self, caller):
        return [Frame.of("greeting", 1, "hello", {})]


class Greetings(Channel):
    follows = "greeting"

    def __init__(self):
        self.changes, self.reads = {}, []

    def admit(self, caller, **route):
        return route

    def read(self, topic):
        assert topic != "broken"
        if topic == "deleted":
            raise NotFound("not_found", say("There is no such tournament."))
        self.reads.append(topic)
        return Greeting()

    def versions(self, topics):
        return self.changes


def listener(caller=STRANGER, address="", topic="fine", channel=Greetings()):  # noqa: B008
    return Listener(channel, {}, Ticket("", None, ""), caller, topic, address)


def test_one_topic_that_fails_does_not_hold_up_the_others():
    async def scene():
        audience = Audience(Greetings(), Reader())
        listeners = [listener(topic=topic) for topic in ("broken", *range(20))]
        for each in listeners:
            audience.join(each)
        await audience.catch_up()
        return [bool(each.unsent) for each in listeners]

    assert asyncio.run(scene()) == [False] + [True] * 20


def test_a_topic_that_is_gone_ends_its_streams_and_is_no_fault(caplog):
    audience, left_behind = Audience(Greetings(), Reader()), listener(topic="deleted")
    audience.join(left_behind)
    asyncio.run(audience.catch_up())
    assert (left_behind.is_open, caplog.text) == (False, "")


def test_a_topic_is_read_again_only_for_a_change_or_a_newcomer():
    channel = Greetings()

    async def read_after(step):
        channel.reads.clear()
        step()
        await audience.catch_up()
        return sorted(channel.reads)

    async def scene():
        assert await read_after(lambda: [audience.join(listener(topic=t)) for t in "ab"]) == [*"ab"]
        assert await read_after(audience.suspect_all) == []
        channel.changes["b"] = 1
        assert await read_after(audience.suspect_all) == ["b"]
        assert await read_after(lambda: audience.join(listener(topic="a"))) == ["a"]

    audience = Audience(channel, Reader())
    asyncio.run(scene())


def test_a_channel_that_is_slow_to_read_does_not_hold_up_another():
    may_finish = threading.Event()

    class Slow(Greetings):
        def read(self, topic):
            may_finish.wait(20)
            return super().read(topic)

    async def scene():
        streams, slow, quick = hub.Hub(), listener(channel=Slow()), listener()
        streams.join(slow)
        streams.join(quick)
        running = asyncio.create_task(streams.run())
        await quick.wake.wait()
        assert not slow.unsent
        may_finish.set()
        await slow.wake.wait()
        running.cancel()

    asyncio.run(scene())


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
