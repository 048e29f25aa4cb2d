"""One open stream, and the credentials that it was opened with."""

import asyncio
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.http import HttpRequest

from games.base.refusals import Refusal
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import PLAYER_COOKIE, identify
from tournaments.rest.streams import Channel, Frame

KEEP_ALIVE = b": keep-alive\n\n"


class Ticket(NamedTuple):
    """All that is kept of a request: enough to ask again who sent it."""

    authorization: str
    session: str | None
    player: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(
            request.META.get("HTTP_AUTHORIZATION", ""),
            request.COOKIES.get(settings.SESSION_COOKIE_NAME),
            request.COOKIES.get(PLAYER_COOKIE, ""),
        )

    def caller(self) -> Caller:
        request = HttpRequest()
        request.META["HTTP_AUTHORIZATION"] = self.authorization
        request.COOKIES[PLAYER_COOKIE] = self.player
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session)
        return identify(request)


@dataclass(eq=False, slots=True)
class Listener:
    channel: Channel
    route: dict[str, Any]
    ticket: Ticket
    caller: Caller
    topic: Hashable
    address: str = ""
    checked_at: float = field(default_factory=time.monotonic)
    doubted_at: float = 0
    is_open: bool = True
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    versions: dict[Hashable, Hashable] = field(default_factory=dict)
    # By subject, so that a slow phone gets the latest view and no backlog.
    unsent: dict[Hashable, bytes] = field(default_factory=dict)

    @classmethod
    def admit(cls, channel: Channel, route: dict[str, Any], ticket: Ticket) -> Self:
        caller = ticket.caller()
        return cls(channel, route, ticket, caller, channel.admit(caller, **route))

    @property
    def owner(self) -> str:
        """Whose share of the streams this one counts against."""
        return self.caller.name if self.caller.is_known else self.address

    def doubt(self) -> None:
        """Send nothing more until the credentials have been checked again."""
        self.doubted_at = time.monotonic()

    @property
    def is_doubted(self) -> bool:
        return self.checked_at <= self.doubted_at

    @staticmethod
    def refused_among(listeners: Iterable["Listener"]) -> set["Listener"]:
        """Check their credentials again, once for all who share them and a topic."""
        began, refused = time.monotonic(), set()
        admitted: dict[Hashable, bool] = {}
        for listener in listeners:
            key = (listener.channel, listener.topic, listener.ticket)
            if key not in admitted:
                admitted[key] = listener.still_admitted()
            if admitted[key]:
                listener.checked_at = began
            else:
                refused.add(listener)
        return refused

    def still_admitted(self) -> bool:
        try:
            again = self.admit(self.channel, self.route, self.ticket)
        except Refusal:
            return False
        return (again.caller, again.topic) == (self.caller, self.topic)

    def offer(self, frames: Iterable[Frame]) -> None:
        known, self.versions = self.versions, {}
        for frame in frames:
            self.versions[frame.subject] = frame.version
            if frame.subject not in known or known[frame.subject] != frame.version:
                self._queue(frame.subject, frame.encoded)

    def keep_alive(self) -> None:
        self._queue(None, KEEP_ALIVE)

    def close(self) -> None:
        self.is_open = False
        self.wake.set()

    async def next_chunk(self) -> bytes | None:
        """What to send next, or None once the stream is closed."""
        await self.wake.wait()
        self.wake.clear()
        chunk, self.unsent = b"".join(self.unsent.values()), {}
        return chunk if self.is_open else None

    def _queue(self, subject: Hashable, encoded: bytes) -> None:
        self.unsent[subject] = encoded
        self.wake.set()
