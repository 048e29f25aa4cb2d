"""Works out what each column holds: from the header, or else from the cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from games.base.phrases import say
from tournaments.clubs.lists.cells import is_email, is_nothing, is_number, number_in
from tournaments.clubs.lists.headings import Heading, heading_of
from tournaments.clubs.lists.rows import TextRow, UnreadableList

MEMBER_CODE = re.compile(r"[A-Za-z]{0,4}[-/]?[0-9]{1,12}(?:[.,]0)?")
LEAST_RATING, MOST_RATING = 500, 3_000
PHONE_DIGITS = 8
SAMPLE = 200


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things are. The cells of `name` are joined in this order."""

    name: Sequence[int]
    member_number: int | None
    email: int | None
    rating: int | None


def headed_columns(header: TextRow, rows: Sequence[TextRow]) -> Columns:
    found: defaultdict[Heading | None, list[int]] = defaultdict(list)
    for column, cell in enumerate(header.cells):
        heading = heading_of(cell)
        if heading is Heading.PERSON and _mostly(_is_code, _values(rows, column)):
            heading = Heading.NUMBER
        found[heading].append(column)
    numbers = [at for at in found[Heading.NUMBER] if _are_member_numbers(_values(rows, at))]
    return Columns(
        name=_name_columns(header, found),
        member_number=_first(found[Heading.MEMBER_NUMBER] or numbers),
        email=_first(found[Heading.EMAIL]),
        rating=_first(found[Heading.RATING]),
    )


def _name_columns(header: TextRow, found: Mapping[Heading | None, list[int]]) -> list[int]:
    first, middle, last = (
        found[heading] for heading in (Heading.FIRST_NAME, Heading.MIDDLE_NAME, Heading.LAST_NAME)
    )
    if last and not found[Heading.FULL_NAME] and (first or found[Heading.NAME]):
        given, rest = first or found[Heading.NAME], middle + last
    else:
        whole = found[Heading.FULL_NAME] or found[Heading.NAME] or found[Heading.PERSON]
        given, rest = whole or first or last, []
    if not given:
        cause = say("No column is headed as the name. Put “Name” over the one that is.")
        raise UnreadableList({header.number: cause})
    if len(given) > 1:
        cause = say("More than one column holds names. Give each player a row of their own.")
        raise UnreadableList({header.number: cause})
    return given + rest


def guessed_columns(rows: Sequence[TextRow]) -> Columns:
    """With no header, the first column of words is the name, and one beside it the last name."""
    width = max(len(row.cells) for row in rows)
    values = {at: cells for at in range(width) if (cells := _values(rows, at))}
    emails = [at for at in values if _mostly(is_email, values[at])]
    codes = [at for at in values if _mostly(_is_code, values[at])]
    words = [at for at in values if at not in emails and at not in codes]
    if not words:
        raise UnreadableList({rows[0].number: say("There is no name here. Add a column of names.")})
    name = words[:1]
    single_words = _mostly(lambda cell: " " not in cell, values[name[0]])
    if name[0] + 1 in words and single_words:
        name.append(name[0] + 1)
    rating = _first([at for at in reversed(codes) if at > name[0] and _are_ratings(values[at])])
    numbers = [
        at
        for at in codes
        if at != rating
        and _are_member_numbers(values[at])
        and (at < name[0] or _mostly(lambda cell: len(cell) < PHONE_DIGITS, values[at]))
    ]
    return Columns(name, _first(numbers), _first(emails), rating)


def _values(rows: Sequence[TextRow], column: int) -> list[str]:
    return [cell for row in rows if not is_nothing(cell := row.cell(column))]


def _first(columns: Sequence[int]) -> int | None:
    return columns[0] if columns else None


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    sample = cells[:SAMPLE]
    return 2 * sum(map(test, sample)) > len(sample)


def _is_code(cell: str) -> bool:
    return is_number(cell) or bool(MEMBER_CODE.fullmatch(cell))


def _are_ratings(cells: Sequence[str]) -> bool:
    return _mostly(lambda cell: LEAST_RATING <= (number_in(cell) or 0) <= MOST_RATING, cells)


def _are_member_numbers(cells: Sequence[str]) -> bool:
    """Positions in a list are not: taken for identities, they would rename people next week."""
    if len(set(cells)) < len(cells) or not _mostly(lambda c: bool(MEMBER_CODE.fullmatch(c)), cells):
        return False
    numbers = [int(cell) for cell in cells if MEMBER_CODE.fullmatch(cell) and cell.isdigit()]
    return not numbers or max(numbers) > 3 * len(cells)
