"""Lays a knockout out as pictures, each small enough for a screen or a sheet of paper."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import Pairing
from tournaments.pairing import LoserOf, Seed, WinnerOf
from tournaments.pairing.brackets import CONSOLATION, FINAL, RESET, THIRD_PLACE
from tournaments.presenters.bracket_trees import Branch, in_parts, trees
from tournaments.selectors import Cell, Slot, Table

WIDTH, HEIGHT, GAP, ROW, HEADING = 196, 62, 22, 72, 30
MOST_COLUMNS = 8

Link = Callable[[Cell], str | None]
Part = tuple[str, list[Branch]]  # what goes in one picture, with its title


@dataclass(frozen=True, slots=True)
class Box:
    """A match. Each slot comes with what to show while it has no entry."""

    cell: Cell
    x: int
    y: int
    slots: list[tuple[Slot, str]]
    link: str | None
    width: int = WIDTH
    height: int = HEIGHT


@dataclass(frozen=True, slots=True)
class Picture:
    title: str
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[Box]
    lines: str


def bracket_pictures(
    cells: Sequence[Cell], link: Link = lambda cell: None, *, columns: int = MOST_COLUMNS
) -> list[Picture]:
    """The `figures` of web/_bracket.html, none more than `columns` rounds wide."""
    return pictures_of(bracket_parts(cells, columns), cells, link)


def bracket_parts(cells: Sequence[Cell], columns: int = MOST_COLUMNS) -> list[Part]:
    found = []
    for section, root in trees(cells).items():
        parts = list(in_parts(root, columns))
        found += [(_title(section, n, len(parts)), part) for n, part in enumerate(parts, start=1)]
    return found


def pictures_of(parts: Iterable[Part], cells: Sequence[Cell], link: Link) -> list[Picture]:
    by_key = {cell.key: cell for cell in cells}
    return [_Canvas(roots, by_key, link).figure(title) for title, roots in parts]


def _title(section: str, number: int, parts: int) -> str:
    name = {
        "knockout": _("Knockout"),
        "winners": _("Winners' bracket"),
        "losers": _("Losers' bracket"),
        "third_place": _("Third place"),
        "consolation": _("Consolation"),
    }[section]
    if parts == 1:
        return "" if section == "knockout" else name
    values = {"bracket": name, "number": number, "parts": parts}
    return _("%(bracket)s, part %(number)s of %(parts)s") % values


class _Canvas:
    def __init__(self, roots: Sequence[Branch], cells: dict[str, Cell], link: Link) -> None:
        self.cells, self.link = cells, link
        self.rounds = sorted({each.cell.round for root in roots for each in root.walk()})
        self.boxes: list[Box] = []
        self.lines: list[str] = []
        self.rows = 0
        for root in roots:
            self._place(root)

    def figure(self, title: str) -> Picture:
        boxes = sorted(self.boxes, key=lambda box: (box.x, box.y))
        return Picture(
            title,
            width=len(self.rounds) * (WIDTH + GAP) - GAP,
            height=HEADING + (self.rows - 1) * ROW + HEIGHT,
            headings=list({box.x: _heading(box.cell) for box in boxes}.items()),
            boxes=boxes,
            lines="".join(self.lines),
        )

    def _place(self, branch: Branch) -> Box:
        """A match sits midway between those that feed it, or else on a new row."""
        feeders = [self._place(feeder) for feeder in branch.feeders]
        if feeders:
            y = sum(box.y for box in feeders) // len(feeders)
        else:
            y = HEADING + self.rows * ROW
            self.rows += 1
        cell = branch.cell
        x = self.rounds.index(cell.round) * (WIDTH + GAP)
        self.lines += (_line(feeder, x, y) for feeder in feeders)
        self.boxes.append(Box(cell, x, y, list(self._slots(branch)), self.link(cell)))
        return self.boxes[-1]

    def _slots(self, branch: Branch) -> Iterator[tuple[Slot, str]]:
        for slot, feed in zip(branch.cell.slots, branch.feeds, strict=True):
            yield slot, "" if slot.entry else self._awaited(branch.cell, feed)

    def _awaited(self, cell: Cell, feed: Seed | WinnerOf | LoserOf | None) -> str:
        if feed is None or isinstance(feed, Seed) or cell.table.status != Pairing.Status.WAITING:
            return _("Bye") if cell.table.is_bye else _("Nobody")
        if cell.key == RESET:
            return _("If needed")
        earlier = self.cells[feed.key].table
        if isinstance(feed, LoserOf) and feed.side is not None:
            had_a_bye = self.cells[feed.key].slots[feed.side].entry
            return _("%(name)s, if beaten") % {"name": had_a_bye.name if had_a_bye else "?"}
        if not earlier.has_table:
            words = _("Loser of %(key)s") if isinstance(feed, LoserOf) else _("Winner of %(key)s")
            return words % {"key": earlier.key}
        where = {"round": earlier.round, "table": earlier.number}
        if isinstance(feed, LoserOf):
            return _("Loser of round %(round)s, table %(table)s") % where
        return _("Winner of round %(round)s, table %(table)s") % where


def _line(feeder: Box, x: int, y: int) -> str:
    middle = HEIGHT // 2
    return f"M{feeder.x + WIDTH} {feeder.y + middle}H{x - GAP // 2}V{y + middle}H{x}"


def _heading(cell: Cell) -> str:
    name = knockout_title(cell.table) if cell.section == "final" else ""
    return name or _("Round %(round)s") % {"round": cell.round}


def knockout_title(table: Table) -> str:
    """The name of a match that has one."""
    names = {FINAL: _("Final"), RESET: _("Second final"), THIRD_PLACE: _("Third place")}
    return _("Consolation") if table.key.startswith(CONSOLATION) else names.get(table.key, "")
