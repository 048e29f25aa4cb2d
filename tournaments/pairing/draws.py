"""What a draw is made from, and what comes out of it."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

MAX_ENTRIES = 10_000

E = TypeVar("E", bound=Hashable)

TableSides = tuple[tuple[E, ...], ...]
"""The sides at one table. A side is one entry, or two when partners rotate."""


@dataclass(frozen=True)
class Contender(Generic[E]):
    """An entry and its record so far. A tie counts as half a win."""

    id: E
    wins: float = 0
    byes: int = 0
    seed: int | None = None


@dataclass(frozen=True)
class Field(Generic[E]):
    """The entries to draw, best first, with the tables that the stage has already had.

    `table_size` is the most sides at a table. Volunteers take byes in the order given, as far as
    there are byes to take. Entries that are named but not `ranked` have left, and are ignored.
    """

    ranked: Sequence[Contender[E]]
    played: Sequence[TableSides[E]] = ()
    apart: Sequence[Collection[E]] = ()
    volunteers: Sequence[E] = ()
    table_size: int = 2
    rotating: bool = False


class NoteCode(StrEnum):
    """The compromises that a draw can make. The values are stored."""

    REMATCH = "rematch"
    REPEATED_PARTNERS = "repeated_partners"
    REPEATED_OPPONENTS = "repeated_opponents"
    NOT_KEPT_APART = "not_kept_apart"
    UNEQUAL_RECORDS = "unequal_records"
    UNEVEN_SIDES = "uneven_sides"
    REPEATED_BYE = "repeated_bye"
    BYE_OUT_OF_TURN = "bye_out_of_turn"
    SAME_GROUP = "same_group"
    CUT_BY_LOT = "cut_by_lot"
    CUT_BY_PLAY_OFF = "cut_by_play_off"
    VENUE_CLASH = "venue_clash"


@dataclass(frozen=True)
class Note(Generic[E]):
    """One compromise: whom it concerns, and the number of their table if it is about one.

    In a note on a cut, `entries` went through and those `left_out` were level with them.
    """

    code: NoteCode
    entries: tuple[E, ...]
    table: int | None = None
    left_out: tuple[E, ...] = ()


@dataclass(frozen=True)
class Draw(Generic[E]):
    """One round. Tables are numbered from 1 in this order."""

    tables: tuple[TableSides[E], ...] = ()
    byes: tuple[E, ...] = ()
    notes: tuple[Note[E], ...] = ()
