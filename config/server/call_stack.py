"""Room for a request's calls, so that a page's speed does not hang on how deep its loops are.

CPython keeps frames in chunks of 16 KiB, and frees a chunk as soon as it is empty. A loop at a
chunk's edge thus maps and unmaps memory for every call, and templates go deep enough to meet one.
So `with_room` claims a large frame. Its chunk is twice that size, and the rest holds its calls.
See https://github.com/python/cpython/issues/142183.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

FRAME_WORDS = 8192  # leaves room for about 400 ordinary frames


def with_room(job: Callable[..., T], *args: object) -> T:
    return job(*args)


# The frame is only declared this large. It uses none of the space.
with_room.__code__ = with_room.__code__.replace(co_stacksize=FRAME_WORDS)
