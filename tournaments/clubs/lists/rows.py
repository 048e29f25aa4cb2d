"""The grid of text that every kind of file is turned into, its limits, and how it is refused."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from games.base.phrases import Phrase, say
from games.base.refusals import Malformed, TooLarge

if TYPE_CHECKING:
    from tournaments.clubs.lists.columns import Layout

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 100

# Spaces, and the invisible marks that chats and web pages leave around pasted text.
PADDING = " \t\r\n\xa0\u2002\u2003\u2009\u200b\u200e\u200f\u202a\u202c\u202f\u2060\u3000\ufeff"


@dataclass(frozen=True, slots=True)
class TextRow:
    """A row that is not blank, under the number that a spreadsheet shows for it."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Expected:
    """What a kind of file may hold, and how its header is known."""

    find_header: Callable[[Sequence[TextRow]], TextRow | None]
    rows: int = MAX_ROWS
    size: int = MAX_BYTES
    # Of a workbook.
    unpacked: int = 20 * MEGABYTE
    elements: int = 1_000_000
    # Titles and a header, if they are allowed on top of `rows`.
    above: int = 0


class UnreadableList(Malformed):
    """The sentence gives the first fault; `problems` has one for each row at fault."""

    def __init__(self, causes: Mapping[int, Phrase], layout: "Layout | None" = None) -> None:
        rows, self.causes, self.layout = sorted(causes), dict(causes), layout
        self.problems = [on_row(row, causes[row]) for row in rows]
        phrase = self.problems[0]
        if len(rows) > 1:
            others = ", ".join(map(str, rows[1:11])) + (", …" if rows[11:] else "")
            phrase = say("%(first)s Other rows to mend: %(rows)s.", first=phrase, rows=others)
        super().__init__("unreadable_list", phrase, rows=rows)


class UnclearColumns(UnreadableList):
    """Nothing need be wrong with the file, but the organiser must say what its columns hold."""

    def __init__(self, row: int, cause: Phrase, layout: "Layout | None" = None) -> None:
        super().__init__({row: say("%(cause)s Choose the columns.", cause=cause)}, layout)


def on_row(row: int, cause: Phrase) -> Phrase:
    return say("Row %(row)s: %(cause)s", row=row, cause=cause)


def unreadable(phrase: Phrase) -> Malformed:
    return Malformed("unreadable_list", phrase)


def too_large(phrase: Phrase) -> TooLarge:
    return TooLarge("list_too_large", phrase)


def too_many_rows(most: int) -> TooLarge:
    return too_large(say("A list can have %(most)s rows at most. Split the file.", most=most))


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.strip(PADDING).replace("\xa0", " "))


def within_limit(rows: Iterable[TextRow], expected: Expected) -> list[TextRow]:
    most = expected.rows + expected.above
    kept = list(islice((row for row in rows if any(row.cells)), most + 1))
    if len(kept) > most:
        raise too_many_rows(expected.rows)
    return kept


def check_width(row: TextRow, header: TextRow | None) -> None:
    if header and any(row.cells[len(header.cells) :]):
        raise unreadable(
            say(
                "There are more cells here than in the header. "
                "Put quotation marks around any cell that holds the separator."
            )
        )
