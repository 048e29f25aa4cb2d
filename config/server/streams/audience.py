"""Those who listen to one channel. A topic is read once for each change, however many follow it."""

import asyncio
import logging
from collections.abc import Hashable, Iterator
from uuid import UUID

from config.server.streams.listener import Listener
from config.server.streams.reading import OUTAGES, Reader
from games.base.refusals import Refusal
from tournaments.rest.streams import Channel, Frame

log = logging.getLogger(__name__)


class Audience:
    """Lives on the event loop. `work` is set while there is something to `catch_up` on."""

    def __init__(self, channel: Channel, reader: Reader) -> None:
        self.channel, self.work = channel, asyncio.Event()
        self._reader = reader
        self._topics: dict[Hashable, set[Listener]] = {}
        self._versions: dict[Hashable, object] = {}  # that all a topic's listeners have had
        self._suspects: set[Hashable] = set()
        self._announced: set[UUID] = set()

    def __iter__(self) -> Iterator[Listener]:
        for listeners in self._topics.values():
            yield from listeners

    def join(self, listener: Listener) -> None:
        self._topics.setdefault(listener.topic, set()).add(listener)
        self._versions.pop(listener.topic, None)
        self._suspects.add(listener.topic)
        self.work.set()

    def leave(self, listener: Listener) -> None:
        self._topics[listener.topic].remove(listener)
        if not self._topics[listener.topic]:
            del self._topics[listener.topic]
            self._versions.pop(listener.topic, None)

    def hear(self, key: UUID) -> None:
        if self._topics:
            self._announced.add(key)
            self.work.set()

    def suspect_all(self) -> None:
        if self._topics:
            self._suspects.update(self._topics)
            self.work.set()

    async def catch_up(self) -> None:
        """Whatever fails here is found again by the next poll."""
        await asyncio.sleep(self.channel.gathers_seconds)
        self.work.clear()
        suspects, self._suspects = self._suspects, set()
        announced, self._announced = self._announced, set()
        versions = await self._reader.run(self._look, suspects, announced, set(self._topics))
        for topic, version in versions.items():
            if topic in self._versions and self._versions[topic] == version:
                continue
            try:
                await self._refresh(topic, version)
            except OUTAGES:
                raise  # the others would fail too
            except Exception:
                log.exception("One stream's topic could not be read.")

    def _look(
        self, suspects: set[Hashable], announced: set[UUID], topics: set[Hashable]
    ) -> dict[Hashable, object]:
        if announced:
            suspects.update(self.channel.touched(announced, topics))
        versions = self.channel.versions(suspects) if suspects else {}
        return {topic: versions.get(topic) for topic in suspects}

    async def _refresh(self, topic: Hashable, version: object) -> None:
        listeners = list(self._topics.get(topic, ()))
        if not listeners:
            return
        self._versions[topic] = version  # first, so that one who joins meanwhile takes it away
        try:
            news = await self._reader.run(self._news, topic, listeners)
        except Exception:
            self._versions.pop(topic, None)
            raise
        for listener, frames in zip(listeners, news, strict=True):
            if frames is None:
                listener.close()
            else:
                listener.offer(frames)

    def _news(self, topic: Hashable, listeners: list[Listener]) -> list[list[Frame] | None]:
        """Each listener's frames, or None for one who has lost the right to them."""
        # Read first and check after, so that a revoked token never sees what followed its end.
        try:
            snapshot = self.channel.read(topic)
        except Refusal:  # it has been deleted
            return [None] * len(listeners)
        refused = Listener.refused_among(
            each for each in listeners if each.is_doubted or snapshot.is_secret_for(each.caller)
        )
        return [None if each in refused else snapshot.frames(each.caller) for each in listeners]
