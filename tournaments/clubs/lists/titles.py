"""What is on a list besides its players: titles, totals, bullets and list numbers."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tournaments.clubs.lists.cells import is_number
from tournaments.clubs.lists.headings import MAX_TITLE_ROWS
from tournaments.clubs.lists.rows import TextRow, tidy

LIST_NUMBER = re.compile(r"\(?\d{1,5}(?:\.-|[.)])(?!\d)|\d{1,5}$|[•·◦▪]")
# These may begin a name too ("50 Cent"), so they are marks only where most rows have one.
LIST_MARK = re.compile(rf"{LIST_NUMBER.pattern}|#?\d{{1,5}}(?:\s*[-–:]|\s)|[-–*](?:\s|$)")
TITLE = re.compile(
    r"\b(?:club|\w*klubb\w*|domin[oó](?:e?s)?|lista?|\w*liste|players|members|participants|tournament"
    r"|jugadores|socios|participantes|inscritos|torneo|spillere|medlemmer|deltakere|\w*turnering\w*"
    r"|påmeldte|(?:19|20)\d\d)\b",
    re.IGNORECASE,
)
TOTAL = re.compile(r"(?:total|totalt|totales|sum|antall)(?:\s*:.*|[\s\d]*)", re.IGNORECASE)


def title_count(rows: Sequence[TextRow]) -> int:
    """How many rows at the top of a list with no header are titles."""
    top = rows[:MAX_TITLE_ROWS]
    marked = [at for at, row in enumerate(top) if LIST_MARK.match(row.filled[0])]
    if 2 * len(marked) > len(top) and re.match(r"\W*0?1\b", top[marked[0]].filled[0]):
        return marked[0]
    return min(len(list(takewhile(_is_title, top))), len(rows) - 1) if rows else 0


def _is_title(row: TextRow) -> bool:
    text, *others = row.filled
    return not others and bool(text.startswith("# ") or TITLE.search(text[:200]))


def without_asides(rows: Sequence[TextRow], header: TextRow | None) -> list[TextRow]:
    """Less subheadings such as "Reserves:", the header again on a new page, and a total below."""
    kept = [row for row in rows if not _is_subheading(row, header)]
    while kept and _is_total(kept[-1]):
        kept.pop()
    return kept


def _is_subheading(row: TextRow, header: TextRow | None) -> bool:
    first, *others = row.filled
    if header and len(header.filled) > 1:
        return row.filled == header.filled
    return not others and (first.endswith(":") or not first.strip("-=_ "))


def _is_total(row: TextRow) -> bool:
    first, *others = row.filled
    return bool(TOTAL.fullmatch(first)) and all(map(is_number, others))


def without_list_numbers(
    rows: Sequence[TextRow], column: int, *, headed: bool
) -> Sequence[TextRow]:
    marked = sum(bool(LIST_MARK.match(row.cell(column))) for row in rows)
    if marked > 1 and 2 * marked > len(rows):
        return [_unmarked(row, column, LIST_MARK) for row in rows]
    return rows if headed else [_unmarked(row, column, LIST_NUMBER) for row in rows]


def _unmarked(row: TextRow, column: int, mark: re.Pattern[str]) -> TextRow:
    found = mark.match(row.cell(column))
    if found is None:
        return row
    name = tidy(row.cells[column][found.end() :])
    return TextRow(row.number, [*row.cells[:column], name, *row.cells[column + 1 :]])
