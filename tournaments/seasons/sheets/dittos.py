"""Fills in the date, event and round where a sheet writes each once for many rows."""

from collections.abc import Sequence
from itertools import pairwise

from tournaments.clubs.lists.rows import TextRow

DITTOS = frozenset(
    {'"', "''", "“", "”", "„", "″", "〃", "»", '-"-', "-«-", "ditto", "idem", "ídem"}
)


def filled_down(rows: Sequence[TextRow], columns: Sequence[int]) -> list[TextRow]:
    """`columns` go from the widest to the narrowest: a new date ends the event above it.

    A blank means “as above” only in a column that never repeats itself. Elsewhere it is a slip.
    """
    filled = list(rows)
    for depth, column in enumerate(columns):
        if not all((cell := row.cell(column)) and cell.lower() not in DITTOS for row in rows):
            _fill(filled, column, columns[:depth])
    return filled


def _fill(rows: list[TextRow], column: int, wider: Sequence[int]) -> None:
    cells = [row.cell(column) for row in rows]
    if not any(cells):
        return
    within = [[row.cell(at) for at in wider] for row in rows]
    is_written_once = not any(
        one == other and one[0] and one[0].lower() not in DITTOS
        for one, other in pairwise(zip(cells, within, strict=True))
    )
    for at in range(1, len(rows)):
        above, row = rows[at - 1].cell(column), rows[at]
        is_left_out = is_written_once and not cells[at] and within[at] == within[at - 1]
        if above and (is_left_out or cells[at].lower() in DITTOS):
            own = [*row.cells, *[""] * (column + 1 - len(row.cells))]
            own[column] = above
            rows[at] = TextRow(row.number, own)
