"""What a server-sent stream is made of. `config.server.streams` keeps the connections."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from tournaments.accounts.callers import Caller
from tournaments.rest.endpoint import Endpoint

EVENT = {
    "type": "object",
    "description": "Each server-sent event. Its `data` is JSON.",
    "required": ["event", "data"],
    "properties": {name: {"type": "string"} for name in ("event", "id", "data")},
}
EVENT_STREAM = {(200, "text/event-stream"): EVENT}


@dataclass(frozen=True, slots=True)
class Frame:
    """One event. A listener gets it unless they have had this `version` of this `subject`."""

    subject: Hashable
    version: Hashable
    encoded: bytes

    @classmethod
    def of(
        cls, subject: Hashable, version: Hashable, event: str, data: object, seq: int | None = None
    ) -> "Frame":
        head = f"event: {event}\n" if seq is None else f"event: {event}\nid: {seq}\n"
        return cls(subject, version, b"%sdata: %s\n\n" % (head.encode(), msgspec.json.encode(data)))


class Snapshot(ABC):
    """A topic as it is now, read once however many listen."""

    @abstractmethod
    def frames(self, caller: Caller) -> list[Frame]: ...

    def is_secret_for(self, caller: Caller) -> bool:
        """Whether these frames must wait for a fresh check of the caller's credentials."""
        return False


class Channel(ABC):
    """A kind of stream. A topic is one of its kind, such as one match."""

    follows: str  # the kind of announcement in `games.messaging.feed` that wakes it
    gathers_seconds = 0.0  # how long it lets changes gather before it reads

    @abstractmethod
    def admit(self, caller: Caller, **route: Any) -> Hashable:
        """The topic that the caller asks for, or a refusal."""

    @abstractmethod
    def read(self, topic: Any) -> Snapshot: ...

    @abstractmethod
    def versions(self, topics: Collection[Any]) -> Mapping[Any, object]:
        """Something cheap to read for each. A topic is read again only when this changes."""

    def touched(self, announced: Collection[UUID], topics: Collection[Any]) -> Iterable[Any]:
        """Those of the topics that these announcements may concern."""
        return [topic for topic in announced if topic in topics]

    def first_events(self, caller: Caller, **route: Any) -> HttpResponse:
        frames = self.read(self.admit(caller, **route)).frames(caller)
        events = b"".join(frame.encoded for frame in frames)
        return HttpResponse(events, content_type="text/event-stream")


class StreamEndpoint(Endpoint):
    """Gives a stream its route and its refusals.

    The ASGI application takes over whoever is admitted. Under plain WSGI the answer is the
    first events alone, and clients fall back to reconnecting.
    """

    channel: Channel

    @extend_schema(responses=EVENT_STREAM)
    def get(self, request: Request, **route: Any) -> HttpResponse:
        return self.channel.first_events(self.caller, **route)
