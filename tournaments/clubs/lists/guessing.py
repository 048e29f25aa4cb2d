"""Works out what each column holds from its cells, for a list with no header that we know."""

import re
from collections.abc import Callable, Mapping, Sequence

from games.base.phrases import say
from tournaments.clubs.lists.cells import is_email, is_nothing, is_spreadsheet_error
from tournaments.clubs.lists.columns import Role
from tournaments.clubs.lists.contents import (
    SAMPLE,
    are_member_numbers,
    are_ratings,
    are_single_words,
    could_be_names,
    is_code,
    is_words,
    mostly,
    values_in,
)
from tournaments.clubs.lists.headings import MAX_TITLE_ROWS, Heading, heading_of, is_other_heading
from tournaments.clubs.lists.pairs import hold_pairs
from tournaments.clubs.lists.rows import TextRow, UnclearColumns

PHONE_DIGITS = 8

# The cells of each column that has any, by its place.
Cells = Mapping[int, Sequence[str]]


def unknown_header(rows: Sequence[TextRow]) -> TextRow | None:
    """The first full row, if it seems to head the others although its words are not ours."""
    wide = [at for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if len(row.filled) > 1]
    top = wide[0] if wide and 2 * len(wide) >= len(rows[:MAX_TITLE_ROWS]) else 0
    first, rest = rows[top], rows[top + 1 : top + SAMPLE]
    heads = any(_heads(cell, values_in(rest, at)) for at, cell in enumerate(first.cells))
    is_numbered = _numbers_its_cells(first) and not any(map(_numbers_its_cells, rest))
    return first if rest and (heads or is_numbered) else None


def _heads(cell: str, below: Sequence[str]) -> bool:
    if is_nothing(cell) or is_spreadsheet_error(cell) or cell in below or not is_words(cell):
        return False
    is_known = heading_of(cell) not in (None, Heading.NUMBER, Heading.PERSON) and cell.isascii()
    return is_known or is_other_heading(cell) or mostly(lambda each: not is_words(each), below)


def _numbers_its_cells(row: TextRow) -> bool:
    """As in “Joueur 1, Joueur 2”."""
    stems = [found[1] for cell in row.filled if (found := re.fullmatch(r"(\D+)\d", cell))]
    return len(set(stems)) < len(stems)


def guessed_roles(
    rows: Sequence[TextRow], *, pairs: bool, is_member: Callable[[str], bool]
) -> dict[int, Role]:
    """`pairs` says that the list is meant for a tournament of fixed pairs."""
    width = max(len(row.cells) for row in rows)
    cells = {at: values for at in range(width) if (values := values_in(rows, at))}
    words = {at: values for at, values in cells.items() if mostly(is_words, values)}
    if not words:
        raise UnclearColumns(rows[0].number, say("No column looks like names."))
    first, *others = words
    if (both := _pair_column(words, pairs)) is not None:
        return {both: Role.PAIR} | ({first: Role.TEAM} if pairs and both != first else {})
    roles = {first: Role.NAME}
    if first + 1 in words and are_single_words(words[first]):
        roles = {first: Role.FIRST_NAME, first + 1: Role.LAST_NAME}
    if pairs and any(could_be_names(words[at]) for at in others):
        joined = (f"{row.cell(first)} {row.cell(first + 1)}" for row in rows)
        if Role.LAST_NAME not in roles.values() or not any(map(is_member, joined)):
            return _pair_roles(rows[0], words)
    return roles | _detail_roles(cells, first)


def _pair_column(words: Cells, pairs: bool) -> int | None:
    """The second column of words before the first, which may have a team “Salt & Pepper”."""
    expected = pairs and sum(map(could_be_names, words.values())) < 3
    columns = reversed(list(words)[:2])
    return next((at for at in columns if hold_pairs(words[at], expected=expected)), None)


def _pair_roles(top: TextRow, words: Cells) -> dict[int, Role]:
    """Two columns of names that are written alike, perhaps with a team's name before them."""
    names = [at for at, cells in words.items() if could_be_names(cells)]
    if len(names) not in (2, 3) or len({are_single_words(words[at]) for at in names[-2:]}) > 1:
        raise UnclearColumns(top.number, say("It is not clear which columns hold the pairs."))
    return dict(zip(reversed(names), (Role.PARTNER, Role.NAME, Role.TEAM), strict=False))


def _detail_roles(cells: Cells, name: int) -> dict[int, Role]:
    emails = [at for at in cells if mostly(is_email, cells[at])]
    codes = [at for at in cells if mostly(is_code, cells[at])]
    ratings = [at for at in codes if at > name and are_ratings(cells[at])][-1:]
    numbers = [
        at
        for at in codes
        if at not in ratings
        and are_member_numbers(cells[at])
        and (at < name or mostly(lambda cell: len(cell) < PHONE_DIGITS, cells[at]))
    ]
    found = {Role.MEMBER_NUMBER: numbers, Role.EMAIL: emails, Role.RATING: ratings}
    return {columns[0]: role for role, columns in found.items() if columns}
