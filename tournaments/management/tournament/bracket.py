"""A knockout's bracket as text.

    1 Ada  100 ─┐
           W1-1 ├─ 1 Ada
    4 Ben   62 ─┘

Byes are left out. A bracket that is too wide is shown in parts, the earliest rounds first.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from rich.cells import cell_len, set_cell_size

from tournaments.management.tournament.sheets import entry_name
from tournaments.models import Pairing
from tournaments.pairing import LoserOf, Section, Seed, WinnerOf
from tournaments.pairing.brackets import FINAL, RESET
from tournaments.presenters.bracket_trees import Branch, Source, in_parts, trees
from tournaments.selectors import Cell, Slot

LONGEST_NAME = 28
JOINT = 5  # the room that " ─┐" and "─ " take between two columns


@dataclass(frozen=True, slots=True)
class Label:
    """A name in the picture, and the match that put it there, if that is shown to its left."""

    name: str
    score: str = ""
    key: str = ""
    sides: tuple["Label", ...] = ()

    @property
    def depth(self) -> int:
        return 1 + max(side.depth for side in self.sides) if self.sides else 0

    @property
    def width(self) -> int:
        """The room that the widest name or key needs, here or to the left."""
        own = cell_len(f"{self.name} {self.score}")
        return max(own, len(self.key), *(side.width for side in self.sides))


def bracket_lines(cells: Sequence[Cell], width: int) -> list[str]:
    waiting = {cell.key for cell in cells if cell.table.status == Pairing.Status.WAITING}
    lines: list[str] = []
    for title, tree in _titled_trees(cells):
        column = _label(tree, waiting).width
        columns = max(1, (width - column) // (column + JOINT))
        parts = [root for part in in_parts(tree, columns, rows=len(cells)) for root in part]
        for part in parts:
            heading = f"{title}, up to {part.cell.key}" if len(parts) > 1 else title
            lines += ["", heading, *_picture(_label(part, waiting), column)]
    return lines[1:]


def _titled_trees(cells: Sequence[Cell]) -> list[tuple[str, Branch]]:
    """The trees to show. In double elimination each final is one by itself, to save width."""
    roots = trees(cells)
    main = roots.get("knockout") or roots["winners"]
    titled: dict[str, Branch | None]
    aside = (Section.THIRD_PLACE, Section.CONSOLATION)
    if any(_takes_a_loser(cell) for cell in cells if cell.section not in aside):
        finals = {each.cell.key: each for each in main.walk() if each.cell.section == Section.FINAL}
        alone = {key: replace(final, feeders=()) for key, final in finals.items()}
        titled = {
            "Winners' bracket": finals[FINAL].feeders[0],
            "Losers' bracket": roots.get("losers"),
            "Final": alone[FINAL],
            "Second final, if the winners' champion loses the first": alone.get(RESET),
        }
    else:
        titled = {
            "Bracket": main,
            "Third place": roots.get("third_place"),
            "Consolation": roots.get("consolation"),
        }
    return [(title, tree) for title, tree in titled.items() if tree]


def _takes_a_loser(cell: Cell) -> bool:
    return any(isinstance(slot.feed, LoserOf) for slot in cell.slots)


def _label(branch: Branch, waiting: Set[str]) -> Label:
    """A match's winner, with its sides to the left. `waiting` names matches that await a side."""
    cell = branch.cell
    sides = (
        _side(branch, slot, feed, waiting)
        for slot, feed in zip(cell.slots, branch.feeds, strict=True)
    )
    winner = next((_name(slot) for slot in cell.slots if slot.won), "")
    return Label(winner, key=cell.key, sides=tuple(sides))


def _side(branch: Branch, slot: Slot, feed: Source, waiting: Set[str]) -> Label:
    shown = {WinnerOf(feeder.cell.key): feeder for feeder in branch.feeders}
    if feed is None or isinstance(feed, Seed):
        label = Label("")
    elif isinstance(feed, LoserOf):
        label = Label(f"loser of {feed.key}" + ("" if feed.side is None else ", if after a bye"))
    else:
        label = _label(shown[feed], waiting) if feed in shown else Label(f"winner of {feed.key}")
    # A side that comes by way of a bye is known to be empty as soon as that bye is.
    entered = branch.cell if feed == slot.feed or isinstance(slot.feed, Seed) else slot.feed
    nobody = slot.entry is None and entered.key not in waiting
    name = "nobody" if nobody else _name(slot) or label.name
    was_played = slot.score is not None and None not in branch.cell.table.played_scores
    return replace(label, name=name, score=str(slot.score) if was_played else "")


def _name(slot: Slot) -> str:
    if slot.entry is None:
        return ""
    name = f"{slot.seed} {entry_name(slot.entry)}"
    return name if cell_len(name) <= LONGEST_NAME else set_cell_size(name, LONGEST_NAME - 1) + "…"


def _picture(label: Label, column: int) -> list[str]:
    above, line, below = _rows(label, label.depth, column)
    return [row.rstrip() for row in (*above, line, *below)]


def _rows(label: Label, depth: int, column: int) -> tuple[list[str], str, list[str]]:
    """The rows above the label's own line, that line, and those below, all equally wide."""
    text = set_cell_size(label.name or "?", column - len(label.score)) + label.score
    if not label.sides:
        return [], " " * depth * (column + JOINT) + text, []
    (top, upper, under), (over, lower, bottom) = (
        _rows(side, depth - 1, column) for side in label.sides
    )
    gap = " " * (column + 2)
    above = [*(f"{row}   {gap}" for row in top), f"{upper} ─┐{gap}"]
    above += [f"{row}  │{gap}" for row in under]
    below = [*(f"{row}  │{gap}" for row in over), f"{lower} ─┘{gap}"]
    below += [f"{row}   {gap}" for row in bottom]
    return above, f"{label.key:>{depth * (column + JOINT) - 4}} ├─ {text}", below
