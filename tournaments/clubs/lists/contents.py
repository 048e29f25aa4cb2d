"""What the cells of a column look like."""

import re
from collections.abc import Callable, Sequence

from tournaments.clubs.lists.cells import (
    is_email,
    is_nothing,
    is_number,
    is_spreadsheet_error,
    number_in,
)
from tournaments.clubs.lists.rows import TextRow

MEMBER_CODE = re.compile(r"[A-Za-z]{0,4}[-/]?[0-9]{1,12}(?:[.,]0)?")
DATE_OR_PHONE = re.compile(r"[+(]?[0-9][0-9 ().:/–-]+")
LEAST_RATING, MOST_RATING = 500, 3_000
SAMPLE = 200


def values_in(rows: Sequence[TextRow], column: int) -> list[str]:
    cells = (row.cell(column) for row in rows)
    return [cell for cell in cells if not (is_nothing(cell) or is_spreadsheet_error(cell))]


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    sample = cells[:SAMPLE]
    return 2 * sum(bool(test(cell)) for cell in sample) > len(sample)


def is_code(cell: str) -> bool:
    return is_number(cell) or bool(MEMBER_CODE.fullmatch(cell))


def is_words(cell: str) -> bool:
    return not (is_code(cell) or is_email(cell) or DATE_OR_PHONE.fullmatch(cell))


def are_single_words(cells: Sequence[str]) -> bool:
    return mostly(lambda cell: " " not in cell, cells)


def could_be_names(cells: Sequence[str]) -> bool:
    """Words that seldom repeat, unlike a town or “paid”."""
    return mostly(is_words, cells) and 2 * len(set(cells)) > len(cells)


def are_ratings(cells: Sequence[str]) -> bool:
    return mostly(lambda cell: LEAST_RATING <= (number_in(cell) or 0) <= MOST_RATING, cells)


def are_member_numbers(cells: Sequence[str]) -> bool:
    """Positions in a list are not: taken for identities, they would rename people next week."""
    if len(set(cells)) < len(cells) or not mostly(MEMBER_CODE.fullmatch, cells):
        return False
    numbers = [int(cell) for cell in cells if MEMBER_CODE.fullmatch(cell) and cell.isdigit()]
    return not numbers or max(numbers) > 3 * len(cells)
