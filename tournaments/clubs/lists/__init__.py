"""Reads player lists as clubs save them, and finds who is already known. Pure."""

from tournaments.clubs.lists.columns import Choice, Layout, Role
from tournaments.clubs.lists.entries import ListedEntry, ListedPlayer
from tournaments.clubs.lists.matching import Identity, identify
from tournaments.clubs.lists.reader import PlayerList, SkippedRow, read_list
from tournaments.clubs.lists.rows import MAX_BYTES, MAX_ROWS, UnclearColumns, UnreadableList

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Choice",
    "Identity",
    "Layout",
    "ListedEntry",
    "ListedPlayer",
    "PlayerList",
    "Role",
    "SkippedRow",
    "UnclearColumns",
    "UnreadableList",
    "identify",
    "read_list",
]
