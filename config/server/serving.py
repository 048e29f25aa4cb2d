"""Starts the web server, for `serve` and `demo`."""

import asyncio
import logging
import multiprocessing
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from django.conf import settings

from config.server import background, site_address
from config.server.claims import sole_embedded_server
from config.server.connections import Connection
from config.server.gateway import Gateway
from config.server.streams.hub import MAX_STREAMS
from games.base.phrases import say
from games.base.refusals import Conflict

log = logging.getLogger(__name__)

BACKLOG = 2048
TICKS_A_SECOND = 10


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """Claim the data and the port, and settle the address that links will carry."""
    with sole_embedded_server(), _bind(host, port) as listener:
        if not settings.BONEYARD_URL:
            site_address.adopt(host, listener.getsockname()[1])
        yield listener


def serve(listener: socket.socket) -> None:
    """Serve until interrupted."""
    _allow_many_sockets()
    host, port = listener.getsockname()[:2]
    if host in site_address.EVERYWHERE and not settings.BONEYARD_URL:
        site_address.AddressWatch(port).start()
    if not settings.REDIS_URL:
        background.start_embedded_worker()
    with suppress(KeyboardInterrupt):
        Server(Gateway(), listener).run([listener.dup()])


class Server(uvicorn.Server):
    """Serves on a copy of `listener`, so that it can listen again if asyncio closes the copy."""

    def __init__(self, gateway: Gateway, listener: socket.socket) -> None:
        self.gateway, self.listener = gateway, listener
        gateway.is_listening = self._is_listening
        config = uvicorn.Config(
            gateway,
            http=Connection,
            backlog=BACKLOG,
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            lifespan="on",
            ws="none",
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_SECOND == 0:
            self._drop_stalled_connections()
            if not self._is_listening():
                await self._listen_again()
        supervisor = multiprocessing.parent_process()
        is_orphan = supervisor is not None and not supervisor.is_alive()
        return is_orphan or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.listener.close()
        self.gateway.hub.close_all()  # uvicorn waits for every answer to end
        await super().shutdown(sockets)

    def _drop_stalled_connections(self) -> None:
        now = time.monotonic()
        for connection in list(self.server_state.connections):
            if isinstance(connection, Connection) and connection.is_stalled(now):
                connection.transport.abort()

    def _is_listening(self) -> bool:
        return self.started and any(each.fileno() >= 0 for each in self.servers[0].sockets)

    async def _listen_again(self) -> None:
        """On Windows, asyncio closes its socket for good after one accept has failed."""
        log.warning("The server had stopped listening, and listens again.")
        self.servers[0] = await asyncio.get_running_loop().create_server(
            lambda: Connection(self.config, self.server_state, self.lifespan.state),
            sock=self.listener.dup(),
            backlog=BACKLOG,
        )


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise Conflict(
            "cannot_listen", say("%(why)s", why=f"Cannot listen on {host}:{port}: {reason}.")
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MAX_STREAMS if hard == resource.RLIM_INFINITY else min(4 * MAX_STREAMS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
