"""The threads that answer requests, in lanes, so that a crowd of readers never delays a move."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from config.server.call_stack import with_room

T = TypeVar("T")


class LaneFull(Exception):
    """Too many requests are waiting already."""


class Abandoned(Exception):
    """The client went away before its turn came."""


class Lane:
    """A few threads and the queue for them, in which addresses take turns.

    It lives on the event loop. One address can fill half the queue.
    """

    def __init__(self, name: str, threads: int, most_waiting: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)
        self._free, self._most_waiting = threads, most_waiting
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}
        self._count = 0

    async def run(
        self,
        address: str,
        job: Callable[[], T],
        gone: Callable[[], Awaitable[object]] | None = None,
    ) -> T:
        """The job's result. It is dropped if `gone` returns while it still waits."""
        if self._free:
            self._free -= 1
        else:
            await self._wait(address, gone)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, with_room, job)
        finally:
            self._pass_on()

    async def _wait(self, address: str, gone: Callable[[], Awaitable[object]] | None) -> None:
        own = len(self._waiting.get(address, ()))
        if self._count >= self._most_waiting or 2 * own >= self._most_waiting:
            raise LaneFull
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(address, deque()).append(turn)
        self._count += 1
        leaving = asyncio.ensure_future(gone() if gone else asyncio.Future())
        try:
            await asyncio.wait([turn, leaving], return_when=asyncio.FIRST_COMPLETED)
            if leaving.done():
                raise Abandoned
        except BaseException:
            self._give_up(address, turn)
            raise
        finally:
            leaving.cancel()

    def _give_up(self, address: str, turn: asyncio.Future[None]) -> None:
        if turn.done():
            return self._pass_on()
        self._waiting[address].remove(turn)
        self._count -= 1
        if not self._waiting[address]:
            del self._waiting[address]
        return None

    def _pass_on(self) -> None:
        """Give a thread to the address that has waited longest, which then goes to the back."""
        if not self._waiting:
            self._free += 1
            return
        address = next(iter(self._waiting))
        turns = self._waiting.pop(address)
        turns.popleft().set_result(None)
        self._count -= 1
        if turns:
            self._waiting[address] = turns
