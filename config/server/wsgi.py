"""Runs a request through Django to its end, so that no thread ever waits for a client."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

CHUNK_BYTES = 64 * 1024


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Sequence[tuple[str, str]]
    body: bytes

    async def send(self, send: Send) -> None:
        """A chunk at a time, so that the transport never holds a second copy of the whole."""
        headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        for start in range(0, len(self.body) or 1, CHUNK_BYTES):
            end = start + CHUNK_BYTES
            more = end < len(self.body)
            await send(
                {"type": "http.response.body", "body": self.body[start:end], "more_body": more}
            )


def answer_of(django: WSGIHandler, scope: HTTPScope, body: bytes) -> Answer:
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        started[:] = int(status[:3]), headers

    response = django(cast(Any, build_environ(scope, cast(Any, BytesIO(body)))), start_response)
    try:
        return Answer(started[0], started[1], b"".join(cast(Any, response)))
    finally:
        response.close()
