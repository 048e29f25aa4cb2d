"""The ASGI side of a stream."""

import asyncio
from io import BytesIO
from typing import Any

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve

from config.http.cors import ALLOW_ORIGIN
from config.server.streams.hub import Hub
from config.server.streams.listener import Listener, Ticket
from config.server.streams.reading import OUTAGES
from games.base.refusals import Refusal

HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (ALLOW_ORIGIN[0].lower().encode(), ALLOW_ORIGIN[1].encode()),
    (b"x-accel-buffering", b"no"),  # or nginx holds the events back
]


def asks_for_stream(scope: HTTPScope) -> bool:
    return scope["method"] == "GET" and scope["path"].endswith("/stream/")


async def admit(hub: Hub, scope: HTTPScope) -> Listener | None:
    """A listener, or None for a request that Django should refuse in its usual words."""
    request = ASGIRequest(scope, BytesIO())
    try:
        request.get_host()
        route = resolve(request.path_info)
        view: Any = getattr(route.func, "view_class", None)
        if not hasattr(view, "channel"):
            return None
        ticket = Ticket.of(request)
        listener = await hub.reader.run(Listener.admit, view.channel, route.kwargs, ticket)
    except (DisallowedHost, Resolver404, Refusal, *OUTAGES):
        return None
    listener.address = request.META.get("REMOTE_ADDR", "")
    return listener


async def stream(hub: Hub, listener: Listener, receive: Receive, send: Send) -> None:
    hub.join(listener)
    watcher = asyncio.create_task(_close_on_disconnect(listener, receive))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        while (chunk := await listener.next_chunk()) is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        watcher.cancel()
        hub.leave(listener)


async def _close_on_disconnect(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.close()
