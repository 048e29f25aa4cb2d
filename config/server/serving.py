"""Starts the web server, for `serve` and `demo`."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

import ifaddr
import uvicorn
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from config import home
from config.server import background
from config.server.gateway import MAX_STREAMS, Gateway
from games.base.phrases import say
from games.base.refusals import Conflict

EVERYWHERE = ("0.0.0.0", "::")
SERVING_EMBEDDED = 0x626F6E02  # a PostgreSQL advisory lock


@contextmanager
def listening(host: str, port: int) -> Iterator[socket.socket]:
    """Claim the data and the port, and settle the address that links will carry."""
    with _sole_embedded_server(), _bind(host, port) as listener:
        if not settings.BONEYARD_URL:
            _adopt_address(host, listener.getsockname()[1])
        yield listener


def serve(listener: socket.socket) -> None:
    """Serve until interrupted."""
    _allow_many_sockets()
    if not settings.REDIS_URL:
        background.start_embedded_worker()
    with suppress(KeyboardInterrupt):
        Server(Gateway()).run([listener])


class Server(uvicorn.Server):
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway
        config = uvicorn.Config(
            gateway,
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            lifespan="on",
            ws="none",
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.gateway.hub.close_all()  # uvicorn waits for every answer to end
        await super().shutdown(sockets)


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise Conflict(
            "cannot_listen", say("%(why)s", why=f"Cannot listen on {host}:{port}: {reason}.")
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _adopt_address(host: str, port: int) -> None:
    hosts = _own_addresses() if host in EVERYWHERE else [f"[{host}]" if ":" in host else host]
    settings.SITE_URL = f"http://{hosts[0]}:{port}"
    settings.ALLOWED_HOSTS += hosts
    with suppress(OSError):  # a server on PostgreSQL may have no home to write to
        home.remember_address(settings.BONEYARD_HOME, settings.SITE_URL)


def _own_addresses() -> list[str]:
    """This machine's addresses and names, the likeliest to be on the hall's network first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = sorted((str(ip) for ip in found), key=_unlikeliness)
    name = socket.gethostname()
    return [*addresses, "127.0.0.1", name, f"{name}.local"]


def _unlikeliness(text: str) -> tuple[bool, ...]:
    address = ip_address(text)
    # Docker's bridges are in 172.16.0.0/12, and home routers in 192.168.0.0/16.
    return (
        address.is_loopback,
        address.is_link_local,
        text.startswith("172."),
        not text.startswith("192.168."),
    )


@contextmanager
def _sole_embedded_server() -> Iterator[None]:
    """Refuse a second server on this data. Without Redis it would not hear of the first's moves."""
    taken = Conflict(
        "already_serving",
        say("Another server is using this data. Stop it, or set REDIS_URL to run several."),
    )
    if settings.REDIS_URL:
        yield
    elif connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [SERVING_EMBEDDED])
            if not cursor.fetchone()[0]:
                raise taken
        yield
    else:
        try:
            held = FileLock(settings.BONEYARD_HOME / "serve.lock").acquire(blocking=False)
        except Timeout:
            raise taken from None
        with held:
            yield


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MAX_STREAMS if hard == resource.RLIM_INFINITY else min(2 * MAX_STREAMS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
