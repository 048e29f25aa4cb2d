"""The ASGI application: streams stay on the event loop, and the rest goes to Django's WSGI.

Django's own ASGI handler costs about twice the CPU for each request, and holds a thread and a
database connection for each open stream.
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from config.http.problems import Problem
from config.operations.milestones import announce
from config.server.background import ExpiredRowRemover, RedisWatch, WebHeartbeat, fold_in_wal
from config.server.buffers import Buffers, BuffersFull
from config.server.lanes import Abandoned, Lane, LaneFull
from config.server.rates import BURST_SECONDS, SIGN_IN_PATH, SIGN_UP_PATHS, Allowance
from config.server.streams import handler
from config.server.streams.hub import Hub
from config.server.streams.subscription import follow_feed
from config.server.wsgi import CHUNK_BYTES, Answer, answer_of
from games.messaging.heartbeat import OUTAGE
from tournaments.clubs.identity import PLAYER_COOKIE

MAX_UPLOAD_BYTES = 6 * 1024 * 1024
SMALL_UPLOAD_BYTES = 16 * 1024  # no move or result is larger, so these never wait for room
MAX_WAITING = 4000
MAX_WAITING_SIGN_INS = 16
READS = ("GET", "HEAD", "OPTIONS")

TOO_MANY_STREAMS = Problem(429, "too_many_streams", "This server has no room for another stream.")
TOO_FAST = Problem(429, "too_many_requests", "Too many requests from this address. Slow down.")
TOO_BUSY = Problem(429, "server_busy", "The server is busy with other requests. Try again shortly.")
TOO_LARGE = Problem(413, "too_large", "A request's body is at most 1 MiB, or 6 MiB with a file.")


class Gateway:
    def __init__(self) -> None:
        self.hub = Hub()
        self.allowance = Allowance(settings.RATE_LIMIT, settings.RATE_LIMIT * BURST_SECONDS)
        self.django, self.buffers = WSGIHandler(), Buffers()
        self.urgent = Lane("urgent", 3, MAX_WAITING)
        self.readers = Lane("readers", 2, MAX_WAITING)
        self.sign_ins = Lane("sign-ins", 1, MAX_WAITING_SIGN_INS)  # a password takes long to check
        # The server that owns the socket replaces this.
        self.is_listening: Callable[[], bool] = lambda: True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] != "http":
            await send({"type": "websocket.close", "code": 1000})
        elif not self.allowance.take(address_of(scope)):
            await _refuse(TOO_FAST, send)
        elif not handler.asks_for_stream(scope) or not (
            listener := await handler.admit(self.hub, scope)
        ):
            await self._request(scope, receive, send)
        elif self.hub.has_room_for(listener):
            await handler.stream(self.hub, listener, receive, send)
        else:
            await _refuse(TOO_MANY_STREAMS, send)

    async def _request(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        size = _stated_size(scope)
        if size > MAX_UPLOAD_BYTES:
            return await _refuse(TOO_LARGE, send)
        is_read = scope["method"] in READS
        try:
            with self._holding(scope, size if size > SMALL_UPLOAD_BYTES else 0):
                answer = await self._answer(scope, receive)
            # The answer to a write is always sent, since the write has been made.
            held = len(answer.body) if is_read and len(answer.body) > CHUNK_BYTES else 0
            with self._holding(scope, held):
                await answer.send(send)
        except (LaneFull, BuffersFull):
            await _refuse(TOO_BUSY, send)
        except Abandoned:
            pass
        return None

    async def _answer(self, scope: HTTPScope, receive: Receive) -> Answer:
        """Take the whole body first, so that a phone with a poor signal holds no thread."""
        body = await _body(receive)
        if len(body) > MAX_UPLOAD_BYTES:
            return _answer_to(TOO_LARGE)
        if body and b"content-length" not in dict(scope["headers"]):
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]
        # Once the body is in, all that `receive` can still tell of is a disconnection.
        gone = receive if scope["method"] in READS else None
        job = partial(answer_of, self.django, scope, body)
        return await self._lane(scope).run(address_of(scope), job, gone)

    def _holding(self, scope: HTTPScope, size: int) -> AbstractContextManager[None]:
        return self.buffers.holding(address_of(scope), size) if size else nullcontext()

    def _lane(self, scope: HTTPScope) -> Lane:
        """Credentials are not checked here. A false one is refused at the cost of one query."""
        path, is_read = scope["path"], scope["method"] in READS
        if path == SIGN_IN_PATH:
            return self.readers if is_read else self.sign_ins
        if path == "/healthz":
            return self.urgent
        may_be_urgent = (
            path.startswith("/admin/") if is_read else not path.startswith(SIGN_UP_PATHS)
        )
        return self.urgent if may_be_urgent and _has_credentials(scope) else self.readers

    def _is_answering(self, loop: asyncio.AbstractEventLoop) -> bool:
        """From another thread: whether a move that was sent now would be taken."""
        trial = asyncio.run_coroutine_threadsafe(self.urgent.run("", self.is_listening), loop)
        with suppress(TimeoutError, LaneFull):
            return trial.result(OUTAGE.total_seconds())
        trial.cancel()
        return False

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        announce(f"the web server for {settings.SITE_URL}")
        is_answering = partial(self._is_answering, asyncio.get_running_loop())
        threads = [WebHeartbeat(is_answering), RedisWatch(), ExpiredRowRemover()]
        for thread in threads:
            thread.start()
        streaming = asyncio.gather(self.hub.run(), follow_feed(self.hub.hear))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for thread in threads:
            thread.stop()
        streaming.cancel()
        await asyncio.gather(streaming, return_exceptions=True)
        await asyncio.to_thread(fold_in_wal)
        await send({"type": "lifespan.shutdown.complete"})


def address_of(scope: HTTPScope) -> str:
    return str((scope.get("client") or [""])[0])


def _stated_size(scope: HTTPScope) -> int:
    """A body that comes in chunks, with no length, may be as large as any."""
    headers = dict(scope["headers"])
    if b"transfer-encoding" in headers:
        return MAX_UPLOAD_BYTES
    return int(headers.get(b"content-length", 0))


def _has_credentials(scope: HTTPScope) -> bool:
    cookies = (settings.SESSION_COOKIE_NAME.encode(), PLAYER_COOKIE.encode())
    return any(
        name == b"authorization" or (name == b"cookie" and any(each in value for each in cookies))
        for name, value in scope["headers"]
    )


async def _body(receive: Receive) -> bytes:
    """The body, or enough of it to show that it is too large."""
    body, more = bytearray(), True
    while more and len(body) <= MAX_UPLOAD_BYTES:
        event = await receive()
        if event["type"] != "http.request":
            raise Abandoned
        body += event["body"]
        more = event.get("more_body", False)
    return bytes(body)


def _answer_to(problem: Problem) -> Answer:
    response = problem.document()
    return Answer(problem.status, list(response.items()), response.content)


async def _refuse(problem: Problem, send: Send) -> None:
    await _answer_to(problem).send(send)
