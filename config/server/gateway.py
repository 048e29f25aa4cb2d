"""The ASGI application: streams stay on the event loop, and the rest goes to Django's WSGI.

Django's own ASGI handler costs about twice the CPU for each request, and holds a thread and a
database connection for each open stream.
"""

import asyncio
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from config.http.problems import Problem
from config.operations.milestones import announce
from config.server.background import ExpiredRowRemover, RedisWatch, WebHeartbeat
from config.server.rates import BURST_SECONDS, Allowance
from config.server.streams import handler
from config.server.streams.hub import Hub
from config.server.streams.subscription import follow_feed

THREADS = 4
MAX_STREAMS = 5000
MAX_UPLOAD_BYTES = 6 * 1024 * 1024

TOO_MANY_STREAMS = Problem(429, "too_many_streams", "This server has no room for another stream.")
TOO_FAST = Problem(429, "too_many_requests", "Too many requests from this address. Slow down.")
TOO_LARGE = Problem(413, "too_large", "A request's body is at most 1 MiB, or 6 MiB with a file.")


class Gateway:
    def __init__(self) -> None:
        self.hub = Hub()
        self.allowance = Allowance(settings.RATE_LIMIT, settings.RATE_LIMIT * BURST_SECONDS)
        self.django = WSGIMiddleware(cast(WSGIApp, WSGIHandler()), workers=THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] != "http":
            await self.django(scope, receive, send)
        elif not self.allowance.take((scope.get("client") or [""])[0]):
            await _refuse(TOO_FAST, send)
        elif not handler.asks_for_stream(scope):
            await self._request(scope, receive, send)
        elif self.hub.count >= MAX_STREAMS:
            await _refuse(TOO_MANY_STREAMS, send)
        elif listener := await handler.admit(self.hub, scope):
            await handler.stream(self.hub, listener, receive, send)
        else:
            await self._request(scope, receive, send)

    async def _request(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        """Take the whole body first, so that a phone with a poor signal holds no thread."""
        headers = dict(scope["headers"])
        if int(headers.get(b"content-length", 0)) > MAX_UPLOAD_BYTES:
            return await _refuse(TOO_LARGE, send)
        body, more = bytearray(), True
        while more:
            event = await receive()
            if event["type"] != "http.request":
                return None
            body += event["body"]
            more = event.get("more_body", False)
            if len(body) > MAX_UPLOAD_BYTES:
                return await _refuse(TOO_LARGE, send)
        if body and b"content-length" not in headers:
            scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % len(body))]

        async def whole_body() -> ReceiveEvent:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        return await self.django(scope, whole_body, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        announce(f"the web server for {settings.SITE_URL}")
        threads = [WebHeartbeat(), RedisWatch(), ExpiredRowRemover()]
        for thread in threads:
            thread.start()
        streaming = asyncio.gather(self.hub.run(), follow_feed(self.hub.hear))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for thread in threads:
            thread.stop()
        streaming.cancel()
        await asyncio.gather(streaming, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})


async def _refuse(problem: Problem, send: Send) -> None:
    response = problem.document()
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
