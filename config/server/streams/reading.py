"""The two threads on which all the streams of a process read the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, connection

from config.server.call_stack import with_room

T = TypeVar("T")

OUTAGES = (DatabaseError, InterfaceError)


class Reader:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "streams")

    async def run(self, job: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, _reading, job, *args)


def _reading(job: Callable[..., T], *args: object) -> T:
    try:
        return with_room(job, *args)
    except OUTAGES:
        connection.close()  # the next job connects anew
        raise
