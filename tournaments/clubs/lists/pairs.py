"""Reads two players from one cell: “Ada & Ben”, or “The Spinners: Ada and Ben”."""

import re
from collections.abc import Sequence

from games.base.phrases import say
from tournaments.clubs.lists.contents import mostly
from tournaments.clubs.lists.rows import tidy, unreadable

SIGN = re.compile(r"[&+/]")
WORD = re.compile(r"\s(?:and|with|con|og|med)\s", re.IGNORECASE)
# These are in names too. Spanish has “e” only before an i, so “Mary E Smith” is one person.
LETTER = re.compile(r"\s(?:[yYe]|E(?=\s+(?:[IÍ]|H[iIíÍ])))\s")
DASH = re.compile(r"\s[-–—]\s")
# The first that splits a cell in two is used, so “Ortega y Gasset & Ben” keeps its “y”.
JOINS = (SIGN, WORD, LETTER, DASH, re.compile("[,;]"))
TEAM_FIRST = re.compile(r"([^:]+):(.+)|([^(]+)\(((?:[^()]|\([^()]*\))+)\)|(.+?)\s[-–—]\s(.+)")
LONGEST = 400


def hold_pairs(cells: Sequence[str], *, expected: bool) -> bool:
    """Whether a column of names has two in a cell. Unless that is `expected`, only signs count."""
    if not expected:
        return mostly(lambda cell: re.search(r"\w\W* [&+/] \W*\w", cell[:LONGEST]), cells)
    joined = mostly(lambda cell: any(join.search(cell) for join in (WORD, LETTER, DASH)), cells)
    return joined or any(SIGN.search(cell) and _halves(cell, [SIGN]) for cell in cells)


def read_pair(cell: str) -> tuple[str, list[str]]:
    """The team's name, if the cell gives one, and the names of its one or two players."""
    found = TEAM_FIRST.fullmatch(cell[:LONGEST])
    if found and len(cell) <= LONGEST:
        team, players = filter(None, found.groups())
        if names := _halves(players, JOINS):
            return tidy(team), names
    if len(SIGN.findall(cell)) > 1:
        raise unreadable(say("There are more than two players here. Put “&” between just two."))
    if names := _halves(cell, JOINS):
        return "", names
    return "", [tidy(SIGN.sub("", cell))]


def _halves(text: str, joins: Sequence[re.Pattern[str]]) -> list[str]:
    for join in joins:
        names = [tidy(name) for name in join.split(text)]
        if len(names) == 2 and all(names):
            return names
    return []
