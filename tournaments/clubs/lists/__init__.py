"""Reads player lists as clubs save them, and finds who is already known. Pure."""

from tournaments.clubs.lists.matching import Identity, identify
from tournaments.clubs.lists.reader import ListedPlayer, PlayerList, SkippedRow, read_list
from tournaments.clubs.lists.rows import MAX_BYTES, MAX_ROWS, UnreadableList

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "Identity",
    "ListedPlayer",
    "PlayerList",
    "SkippedRow",
    "UnreadableList",
    "identify",
    "read_list",
]
