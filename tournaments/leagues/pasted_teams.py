"""Reads teams as a secretary pastes them: a line for each, with its venue and its division."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

_DIVISION = r"(?:div(?:isi[oó]n|isjon)?\.?|group|grupo|avdeling|pulje)"
_HEADING = re.compile(rf"{_DIVISION}\s*(\d{{1,4}}):?", re.IGNORECASE)
_NUMBER = re.compile(rf"(?:{_DIVISION}\s*)?(\d{{1,4}})", re.IGNORECASE)
_TITLES = re.compile(r"teams?(?: name)?|equipos?|lag(?:navn)?|name|nombre|navn", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PastedTeam:
    """What a line leaves out is None. `row` counts from 1."""

    row: int
    name: str
    venue: str | None
    division: int | None


def read_teams(text: str) -> Iterator[PastedTeam]:
    """A line such as “Division 2” holds for the teams below it. An address may have commas."""
    below = None
    for row, line in enumerate(text.splitlines(), start=1):
        cells = [cell.strip() for cell in _cells(line) if cell.strip()]
        if not cells or _TITLES.fullmatch(cells[0]):
            continue
        if len(cells) == 1 and (heading := _HEADING.fullmatch(cells[0])):
            below = int(heading[1])
            continue
        name, *rest = cells
        numbered = next(filter(None, map(_NUMBER.fullmatch, rest[-1:] + rest[:1])), None)
        if numbered:
            rest.remove(numbered[0])
        yield PastedTeam(
            row, name, ", ".join(rest) or None, int(numbered[1]) if numbered else below
        )


def _cells(line: str) -> list[str]:
    separator = next((each for each in "\t;" if each in line), ",")
    return next(csv.reader([line[:1000]], delimiter=separator, skipinitialspace=True), [])
