"""A knockout's bracket, drawn in text.

    1 Ada  100 ─┐
           W1-1 ├─ 1 Ada
    4 Ben   62 ─┘

Byes are left out. A bracket that is too wide is drawn in parts, the earliest rounds first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len, set_cell_size

from tournaments.management.tournament.sheets import entry_name
from tournaments.models import Pairing
from tournaments.pairing import LoserOf, Section, Seed, WinnerOf
from tournaments.pairing.brackets import FINAL, RESET
from tournaments.selectors import Cell, Slot

LONGEST_NAME = 28
JOINT = 5  # the room that " ─┐" and "─ " take between two columns


@dataclass(frozen=True, slots=True)
class Branch:
    """A name on a line, and the match that put it there, if that is drawn to its left."""

    name: str
    score: str = ""
    key: str = ""
    sides: tuple["Branch", ...] = ()

    @property
    def rounds(self) -> int:
        return 1 + max(side.rounds for side in self.sides) if self.sides else 0

    def all(self) -> Iterator["Branch"]:
        yield self
        for side in self.sides:
            yield from side.all()


def draw_bracket(cells: Sequence[Cell], width: int) -> list[str]:
    lines: list[str] = []
    for title, tree in _Trees(cells).titled():
        column = max(cell_len(f"{each.name} {each.score}") for each in tree.all())
        column = max(column, *(len(each.key) for each in tree.all()))
        parts = list(_parts(tree, most=max(1, (width - column) // (column + JOINT))))
        for part in parts:
            heading = f"{title}, up to {part.key}" if len(parts) > 1 else title
            lines += ["", heading, *_draw(part, part.rounds, column)]
    return lines[1:]


class _Trees:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = {cell.key: cell for cell in cells}
        feeds = [
            slot.feed
            for cell in cells
            if cell.section != Section.THIRD_PLACE
            for slot in cell.slots
        ]
        self.is_double = any(isinstance(feed, LoserOf) for feed in feeds)
        # The sides of each match that anybody can ever reach. Cells come after their feeders.
        self.real: dict[str, list[Slot]] = {}
        for cell in cells:
            self.real[cell.key] = [slot for slot in cell.slots if self._is_real(slot)]

    def titled(self) -> Iterator[tuple[str, Branch]]:
        last = {cell.section: cell for cell in self.cells.values()}
        if self.is_double:
            roots = {
                "Winners' bracket": last.get(Section.WINNERS),
                "Losers' bracket": last.get(Section.LOSERS),
                "Final": self.cells[FINAL],
                "Second final, if the winners' champion loses the first": self._reset(),
            }
        else:
            roots = {"Bracket": self.cells[FINAL], "Third place": last.get(Section.THIRD_PLACE)}
        for title, cell in roots.items():
            if cell and (tree := self._match(cell)).sides:
                yield title, tree

    def _reset(self) -> Cell | None:
        reset = self.cells.get(RESET)
        return reset if reset and reset.table.status != Pairing.Status.UNUSED else None

    def _is_real(self, slot: Slot) -> bool:
        if isinstance(slot.feed, Seed):
            return slot.entry is not None
        return len(self.real[slot.feed.key]) >= (1 if isinstance(slot.feed, WinnerOf) else 2)

    def _match(self, cell: Cell) -> Branch:
        sides = tuple(self._side(cell, slot) for slot in self.real[cell.key])
        if len(sides) < 2:
            return sides[0] if sides else Branch("")
        winner = next((_name(slot) for slot in cell.slots if slot.won), "")
        return Branch(winner, key=cell.key, sides=sides)

    def _side(self, cell: Cell, slot: Slot) -> Branch:
        score = "" if slot.score is None else str(slot.score)
        if isinstance(slot.feed, Seed):
            return Branch(_name(slot), score)
        feeder = self.cells[slot.feed.key]
        is_winner = isinstance(slot.feed, WinnerOf)
        if is_winner and not (self.is_double and cell.section == Section.FINAL):
            branch = self._match(feeder)
        else:
            branch = Branch(f"{'winner' if is_winner else 'loser'} of {feeder.key}")
        nobody = slot.entry is None and cell.table.status != Pairing.Status.WAITING
        return replace(branch, name="nobody" if nobody else _name(slot) or branch.name, score=score)


def _name(slot: Slot) -> str:
    if slot.entry is None:
        return ""
    name = f"{slot.seed} {entry_name(slot.entry)}"
    return name if cell_len(name) <= LONGEST_NAME else set_cell_size(name, LONGEST_NAME - 1) + "…"


def _parts(tree: Branch, most: int) -> Iterator[Branch]:
    """Trees of at most `most` rounds. The last has the odd rounds, so the early ones are full."""
    earlier: list[Branch] = []
    last = _cut(tree, tree.rounds % most or most, earlier)
    for branch in earlier:
        yield from _parts(branch, most)
    yield last


def _cut(branch: Branch, rounds: int, earlier: list[Branch]) -> Branch:
    if rounds or not branch.sides:
        return replace(
            branch, sides=tuple(_cut(side, rounds - 1, earlier) for side in branch.sides)
        )
    earlier.append(replace(branch, score=""))
    return Branch(branch.name or f"winner of {branch.key}", branch.score)


def _draw(branch: Branch, depth: int, column: int) -> list[str]:
    above, line, below = _rows(branch, depth, column)
    return [row.rstrip() for row in (*above, line, *below)]


def _rows(branch: Branch, depth: int, column: int) -> tuple[list[str], str, list[str]]:
    """The rows above the branch's own line, that line, and those below, all equally wide."""
    label = set_cell_size(branch.name or "?", column - len(branch.score)) + branch.score
    if not branch.sides:
        return [], " " * depth * (column + JOINT) + label, []
    (top, upper, under), (over, lower, bottom) = (
        _rows(side, depth - 1, column) for side in branch.sides
    )
    gap = " " * (column + 2)
    above = [*(f"{row}   {gap}" for row in top), f"{upper} ─┐{gap}"]
    above += [f"{row}  │{gap}" for row in under]
    below = [*(f"{row}  │{gap}" for row in over), f"{lower} ─┘{gap}"]
    below += [f"{row}   {gap}" for row in bottom]
    return above, f"{branch.key:>{depth * (column + JOINT) - 4}} ├─ {label}", below
