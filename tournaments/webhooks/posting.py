"""Posts to a stranger's server: only to an allowed address, within a time, with no redirect.

An HTTP library would look the name up again after the check, so the socket is opened here.
"""

import socket
import ssl
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Timer
from urllib.parse import SplitResult, urlsplit

from tournaments.webhooks.addresses import is_allowed
from tournaments.webhooks.models import Attempt

Outcome = Attempt.Outcome

CONNECT_SECONDS = 4
ANSWER_SECONDS = 15
ADDRESSES_TRIED = 2
PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Attempt.Outcome
    status: int | None = None
    retry_after: int = 0  # seconds


def post(url: str, body: bytes, headers: Mapping[str, str], networks: Iterable[str]) -> Answer:
    parts = urlsplit(url)
    try:
        found = _look_up(parts.hostname or "")
    except (OSError, UnicodeError):
        return Answer(Outcome.UNKNOWN_HOST)
    if not (allowed := [address for address in found if is_allowed(address, networks)]):
        return Answer(Outcome.NOT_ALLOWED)
    try:
        with _connect(allowed, parts.port or PORTS[parts.scheme]) as link, _deadline(link):
            return _answer_in(_exchange(link, parts, body, headers))
    except ssl.SSLCertVerificationError:
        return Answer(Outcome.BAD_CERTIFICATE)
    except (OSError, HTTPException):
        return Answer(Outcome.NO_ANSWER)


def literal_addresses(host: str) -> list[str]:
    """The addresses that a host stands for without asking a name server, in any spelling."""
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return ["127.0.0.1", "::1"]
    try:
        return _look_up(host, socket.AI_NUMERICHOST)
    except (OSError, UnicodeError):
        return []


def _look_up(host: str, flags: int = 0) -> list[str]:
    """One of each family comes first, since either may have no route."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=flags)
    firsts = {family: address for family, *_, address in reversed(found)}
    ordered = sorted(found, key=lambda each: each[4] not in firsts.values())
    return [str(address[0]) for *_, address in ordered]


def _connect(addresses: list[str], port: int) -> socket.socket:
    *earlier, last = addresses[:ADDRESSES_TRIED]
    for address in earlier:
        with suppress(OSError):
            return socket.create_connection((address, port), CONNECT_SECONDS)
    return socket.create_connection((last, port), CONNECT_SECONDS)


@contextmanager
def _deadline(link: socket.socket) -> Iterator[None]:
    """A socket's own time-out starts afresh with each byte, which a receiver could drip."""

    def hang_up() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    link.settimeout(ANSWER_SECONDS)
    with link.dup() as handle:  # TLS takes `link` over
        timer = Timer(ANSWER_SECONDS, hang_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _exchange(
    link: socket.socket, parts: SplitResult, body: bytes, headers: Mapping[str, str]
) -> HTTPResponse:
    """The status and the headers. The body is never read."""
    if parts.scheme == "https":
        link = ssl.create_default_context().wrap_socket(link, server_hostname=parts.hostname)
    connection = HTTPConnection(parts.netloc)
    connection.sock, connection.auto_open = link, False
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    with link:
        connection.request("POST", target, body, {"Host": parts.netloc, **headers})
        with connection.getresponse() as response:
            return response


def _answer_in(response: HTTPResponse) -> Answer:
    outcomes = {2: Outcome.DELIVERED, 3: Outcome.REDIRECTED}
    wait = response.headers.get("Retry-After", "")
    seconds = int(wait) if wait.isascii() and wait.isdecimal() and len(wait) < 10 else 0
    return Answer(outcomes.get(response.status // 100, Outcome.REFUSED), response.status, seconds)
