"""Holds every open stream of this process, and has each channel's audience kept up to date."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from itertools import chain
from uuid import UUID

from django.conf import settings

from config.operations.logs import first_line
from config.server.streams.audience import Audience
from config.server.streams.listener import Listener
from config.server.streams.reading import OUTAGES, Reader
from tournaments.clubs.selectors import access_version
from tournaments.rest.streams import Channel

log = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 15
CHECKED_AT_ONCE = 50  # so that checking a hall's credentials never holds a thread for long
MAX_STREAMS = 5000
MAX_STRANGERS_STREAMS = 3500  # which leaves room for those who play
MAX_ADDRESS_STREAMS = 2000  # of strangers: a whole hall may share an address
MAX_CALLER_STREAMS = 500


class Hub:
    """Lives on the event loop. Each channel has its own task, so that a slow one delays no move."""

    def __init__(self) -> None:
        self.reader = Reader()
        self.count = self._strangers = 0
        self._by_owner: Counter[str] = Counter()
        self._audiences: dict[Channel, Audience] = {}
        self._unserved: asyncio.Queue[Audience] = asyncio.Queue()
        self._access: object = None
        self._has_doubts = asyncio.Event()

    def has_room_for(self, listener: Listener) -> bool:
        own = self._by_owner[listener.owner]
        if listener.caller.is_known:
            has_share = own < MAX_CALLER_STREAMS
        else:
            has_share = own < MAX_ADDRESS_STREAMS and self._strangers < MAX_STRANGERS_STREAMS
        return has_share and self.count < MAX_STREAMS

    def join(self, listener: Listener) -> None:
        self._tally(listener, 1)
        if listener.channel not in self._audiences:
            self._audiences[listener.channel] = Audience(listener.channel, self.reader)
            self._unserved.put_nowait(self._audiences[listener.channel])
        self._audiences[listener.channel].join(listener)

    def leave(self, listener: Listener) -> None:
        self._tally(listener, -1)
        self._audiences[listener.channel].leave(listener)

    def _tally(self, listener: Listener, change: int) -> None:
        self.count += change
        self._strangers += 0 if listener.caller.is_known else change
        self._by_owner[listener.owner] += change
        if not self._by_owner[listener.owner]:
            del self._by_owner[listener.owner]

    def hear(self, announcement: str) -> None:
        try:
            kind, text, _ = announcement.split()
            key = UUID(text)
        except ValueError:
            log.warning("The feed carried a message that is not ours: %.80a", announcement)
            return
        for channel, audience in self._audiences.items():
            if channel.follows == kind:
                audience.hear(key)

    def close_all(self) -> None:
        for listener in self._listeners():
            listener.close()

    async def run(self) -> None:
        # The poll finds what Redis lost, or what another process did where there is no Redis.
        poll_seconds = 2 if settings.REDIS_URL else 0.5
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_repeat(lambda: asyncio.sleep(poll_seconds), self._poll))
            tasks.create_task(_repeat(lambda: asyncio.sleep(KEEP_ALIVE_SECONDS), self._keep_alive))
            tasks.create_task(_repeat(self._has_doubts.wait, self._check_doubted))
            while True:
                audience = await self._unserved.get()
                tasks.create_task(_repeat(audience.work.wait, audience.catch_up))

    async def _poll(self) -> None:
        if not self.count:
            return
        access = await self.reader.run(access_version)
        if access != self._access:
            self._access = access
            self._doubt_everyone()
        for audience in self._audiences.values():
            audience.suspect_all()

    async def _keep_alive(self) -> None:
        for listener in self._listeners():
            listener.keep_alive()
        self._doubt_everyone()  # signing out leaves no mark in `access_version`

    def _doubt_everyone(self) -> None:
        for listener in self._listeners():
            listener.doubt()
        self._has_doubts.set()

    async def _check_doubted(self) -> None:
        self._has_doubts.clear()
        doubted = [listener for listener in self._listeners() if listener.is_doubted]
        for start in range(0, len(doubted), CHECKED_AT_ONCE):
            some = doubted[start : start + CHECKED_AT_ONCE]
            for listener in await self.reader.run(Listener.refused_among, some):
                listener.close()

    def _listeners(self) -> list[Listener]:
        return list(chain.from_iterable(self._audiences.values()))


async def _repeat(
    wait: Callable[[], Awaitable[object]], step: Callable[[], Awaitable[None]]
) -> None:
    while True:
        await wait()
        try:
            await step()
        except OUTAGES as error:
            log.warning("Streams wait for the database: %s", first_line(error))
        except Exception:
            log.exception("Streams could not be brought up to date.")
