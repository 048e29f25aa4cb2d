"""Spares drawing what the organiser's browser shows already.

A page names its state in `data-shown`, and sheet.js sends that back. A long part of the page that
has not changed since is then an empty element with `data-unchanged`. If the browser's own copy
has another `data-version` after all, it asks for the whole page.
"""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import get_language

from tournaments.admin.pages import fingerprint
from tournaments.models import Tournament

HEADER = "Boneyard-Shown"


@dataclass(frozen=True, slots=True)
class Part:
    version: str
    is_unchanged: bool


@dataclass(frozen=True, slots=True)
class Shown:
    """`general` stands for all but the tables' own changes, which go by `revision`.

    `had` is the revision that the browser shows, or -1 if its `general` is another.
    """

    general: str
    revision: int
    had: int

    @classmethod
    def of(cls, tournament: Tournament, header: str) -> Self:
        state = (tournament.general_revision, tournament.club.names_revision, get_language())
        general = fingerprint(state)[:8]
        theirs, _, had = header.partition(".")
        is_usable = theirs == general and had.isascii() and had.isdecimal() and len(had) < 10
        return cls(general, tournament.revision, int(had) if is_usable else -1)

    def __str__(self) -> str:
        return f"{self.general}.{self.revision}"

    def part(self, revision: int = 0, manner: str = "") -> Part:
        """A part that last changed at `revision`, and that can be drawn in more than one manner."""
        return Part(f"{self.general}.{revision}{manner}", revision <= self.had)
