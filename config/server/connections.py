"""Limits on one TCP connection, which uvicorn leaves to a proxy that a hall does not have."""

import time
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024
STALL_SECONDS = 30.0
UPLOAD_SECONDS = 300.0

_TOO_LONG = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
_REFUSAL = b"HTTP/1.1 %d %s\r\nconnection: close\r\ncontent-length: 0\r\n\r\n" % (
    _TOO_LONG,
    _TOO_LONG.phrase.encode(),
)


class Connection(HttpToolsProtocol):
    """Refuses an endless header, and knows when its client has stopped sending or reading."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        now = time.monotonic()
        self._header_bytes: int | None = 0  # None once the headers are in
        self._request_began: float | None = now  # None once the whole request is in
        self._last_received = self._last_sent = now
        self._unsent = 0

    def data_received(self, data: bytes) -> None:
        self._last_received = time.monotonic()
        if self._header_bytes is None:
            return super().data_received(data)
        room = MAX_HEADER_BYTES - self._header_bytes
        self._header_bytes += len(data)
        if len(data) <= room:
            return super().data_received(data)
        super().data_received(data[:room])
        if self._header_bytes is not None and self._header_bytes > MAX_HEADER_BYTES:
            self.transport.write(_REFUSAL)
            self.transport.close()
        elif not self.transport.is_closing():
            self.data_received(data[room:])
        return None

    def on_message_begin(self) -> None:
        self._request_began = time.monotonic()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._header_bytes, self._request_began = 0, None
        super().on_message_complete()

    def is_stalled(self, now: float) -> bool:
        """Ask this every second or so."""
        unsent = self.transport.get_write_buffer_size()
        if not unsent or unsent != self._unsent:
            self._unsent, self._last_sent = unsent, now
        return now - self._last_sent > STALL_SECONDS or self._is_slow_to_ask(now)

    def _is_slow_to_ask(self, now: float) -> bool:
        if self._request_began is None:
            return False
        allowed = UPLOAD_SECONDS if self._header_bytes is None else STALL_SECONDS
        return now - self._request_began > allowed or now - self._last_received > STALL_SECONDS
