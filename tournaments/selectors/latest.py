"""Remembers what is dear to work out and the same for everyone, until it changes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sized
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

V = TypeVar("V", bound=Sized)

LEAST_SIZE = 100  # what an empty value counts for, so that their number has a limit too


@dataclass(slots=True)
class _Slot(Generic[V]):
    lock: Lock = field(default_factory=Lock)
    version: object = None
    value: V | None = None

    @property
    def size(self) -> int:
        return max(len(self.value or ()), LEAST_SIZE)


class Latest(Generic[V]):
    """One version for each key. The least used go when their lengths together exceed `room`."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, Lock()
        self._slots: OrderedDict[Hashable, _Slot[V]] = OrderedDict()

    def get(self, key: Hashable, version: object, work_out: Callable[[], V]) -> V:
        """Of several threads that want the same at once, one works it out and the rest wait."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.lock:
            if slot.value is None or slot.version != version:
                slot.value, slot.version = work_out(), version
                self._make_room()
            return slot.value

    def _make_room(self) -> None:
        with self._lock:
            size = sum(slot.size for slot in self._slots.values())
            while size > self._room and len(self._slots) > 1:
                size -= self._slots.popitem(last=False)[1].size
