"""Brings every open stream of this process up to date, reading each topic once for a change."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from config.operations.logs import first_line
from config.server.streams.listener import Listener, Ticket
from tournaments.clubs.selectors import access_version
from tournaments.rest.streams import Channel, Frame

log = logging.getLogger(__name__)
T = TypeVar("T")

KEEP_ALIVE_SECONDS = 15
MAX_STREAMS = 5000
MAX_STRANGERS_STREAMS = 3500  # which leaves room for those who play
MAX_ADDRESS_STREAMS = 2000  # of strangers: a whole hall may share an address
MAX_CALLER_STREAMS = 500


class Hub:
    """Lives on the event loop. Only `read` leaves it, for one of two shared threads."""

    def __init__(self) -> None:
        self.count = self._strangers = 0
        self._by_owner: Counter[str] = Counter()
        self._topics: dict[Channel, dict[Hashable, set[Listener]]] = defaultdict(dict)
        self._versions: dict[Channel, dict[Hashable, object]] = defaultdict(dict)
        self._outdated: set[tuple[Channel, Hashable]] = set()
        self._announced: dict[str, set[UUID]] = defaultdict(set)
        self._access: object = None
        self._doubt_before = 0.0  # credentials checked before this moment are checked again
        self._work = asyncio.Event()
        self._threads = ThreadPoolExecutor(2, "streams")

    async def read(self, job: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, _reading, job, *args)

    def has_room_for(self, listener: Listener) -> bool:
        own = self._by_owner[listener.owner]
        if listener.caller.is_known:
            has_share = own < MAX_CALLER_STREAMS
        else:
            has_share = own < MAX_ADDRESS_STREAMS and self._strangers < MAX_STRANGERS_STREAMS
        return has_share and self.count < MAX_STREAMS

    def join(self, listener: Listener) -> None:
        self._tally(listener, 1)
        self._topics[listener.channel].setdefault(listener.topic, set()).add(listener)
        self._outdate(listener.channel, listener.topic)

    def leave(self, listener: Listener) -> None:
        self._tally(listener, -1)
        topics = self._topics[listener.channel]
        topics[listener.topic].remove(listener)
        if not topics[listener.topic]:
            del topics[listener.topic]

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
        if self.count:
            self._announced[kind].add(key)
            self._work.set()

    def close_all(self) -> None:
        for listener in self._listeners():
            listener.close()

    async def run(self) -> None:
        # The poll finds what Redis lost, or what another process did where there is no Redis.
        poll_seconds = 2 if settings.REDIS_URL else 0.5
        await asyncio.gather(
            _repeat(self._work.wait, self._catch_up),
            _repeat(lambda: asyncio.sleep(poll_seconds), self._poll),
            _repeat(lambda: asyncio.sleep(KEEP_ALIVE_SECONDS), self._keep_alive),
        )

    async def _catch_up(self) -> None:
        self._work.clear()
        announced, self._announced = self._announced, defaultdict(set)
        for channel, topics in list(self._topics.items()):
            if topics and (keys := announced[channel.follows]):
                for topic in await self.read(channel.touched, keys, set(topics)):
                    self._outdated.add((channel, topic))
        for channel, topic in list(self._outdated):
            try:
                await self._refresh(channel, topic)
            except (DatabaseError, InterfaceError):
                raise  # the others would fail too, and the poll comes back for them
            except Exception:
                log.exception("One stream's topic could not be read.")

    async def _refresh(self, channel: Channel, topic: Hashable) -> None:
        self._outdated.remove((channel, topic))
        listeners = list(self._topics[channel].get(topic, ()))
        if not listeners:
            return
        try:
            news = await self.read(_news, channel, topic, listeners, self._doubt_before)
        except Exception:
            self._versions[channel][topic] = object()  # so that the next poll tries again
            raise
        for listener, frames in zip(listeners, news, strict=True):
            if frames is None:
                listener.close()
            else:
                listener.offer(frames)

    async def _poll(self) -> None:
        if not self.count:
            return
        access = await self.read(access_version)
        if access != self._access:
            self._access = access
            self._doubt_everyone()
        for channel, topics in list(self._topics.items()):
            versions = dict(await self.read(channel.versions, set(topics))) if topics else {}
            before, self._versions[channel] = self._versions[channel], versions
            for topic in topics:
                if versions.get(topic) != before.get(topic):
                    self._outdate(channel, topic)
        if self._outdated:
            self._work.set()

    async def _keep_alive(self) -> None:
        for listener in self._listeners():
            listener.keep_alive()
        self._doubt_everyone()  # signing out leaves no mark in `access_version`

    def _doubt_everyone(self) -> None:
        self._doubt_before = time.monotonic()
        for channel, topics in self._topics.items():
            for topic in topics:
                self._outdate(channel, topic)

    def _outdate(self, channel: Channel, topic: Hashable) -> None:
        self._outdated.add((channel, topic))
        self._work.set()

    def _listeners(self) -> Iterator[Listener]:
        for topics in self._topics.values():
            for listeners in topics.values():
                yield from listeners


def _news(
    channel: Channel, topic: Hashable, listeners: list[Listener], doubt_before: float
) -> list[list[Frame] | None]:
    """Each listener's frames, or None for one who has lost the right to them."""
    # Read first and check after, so that a revoked token never sees what followed its end.
    snapshot = channel.read(topic)
    admitted: dict[Ticket, bool] = {}
    for listener in listeners:
        if listener.checked_at < doubt_before or snapshot.is_secret_for(listener.caller):
            if listener.ticket not in admitted:
                admitted[listener.ticket] = listener.still_admitted()
            listener.checked_at = time.monotonic()
    return [
        snapshot.frames(listener.caller) if admitted.get(listener.ticket, True) else None
        for listener in listeners
    ]


def _reading(job: Callable[..., T], *args: object) -> T:
    try:
        return job(*args)
    except (DatabaseError, InterfaceError):
        connection.close()  # the next job connects anew
        raise


async def _repeat(
    wait: Callable[[], Awaitable[object]], step: Callable[[], Awaitable[None]]
) -> None:
    while True:
        await wait()
        try:
            await step()
        except (DatabaseError, InterfaceError) as error:
            log.warning("Streams wait for the database: %s", first_line(error))
        except Exception:
            log.exception("Streams could not be brought up to date.")
