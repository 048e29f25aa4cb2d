"""Bounds the memory that uploads and answers hold while they wait for slow clients."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

MOST_BYTES = 64 * 1024 * 1024


class BuffersFull(Exception):
    """There is no room now. There will be when others finish or time out."""


class Buffers:
    """Counts the bytes held for each address. One address can have half of them."""

    def __init__(self) -> None:
        self._held: Counter[str] = Counter()
        self._total = 0

    @contextmanager
    def holding(self, address: str, size: int) -> Iterator[None]:
        own = self._held[address]
        too_much = self._total + size > MOST_BYTES or 2 * (own + size) > MOST_BYTES
        if too_much and self._total:  # an empty server has room for anything
            raise BuffersFull
        self._count(address, size)
        try:
            yield
        finally:
            self._count(address, -size)

    def _count(self, address: str, size: int) -> None:
        self._total += size
        self._held[address] += size
        if not self._held[address]:
            del self._held[address]
