"""A knockout's matches as trees, without the byes that only fill the bracket out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tournaments.models import Pairing
from tournaments.pairing import LoserOf, Seed, WinnerOf
from tournaments.pairing.brackets import RESET
from tournaments.selectors import Cell, Slot

MAX_ROWS = 16

# Where a side comes from, looking back through any byes. None means that nobody can come.
Source = Seed | WinnerOf | LoserOf | None


@dataclass(frozen=True, slots=True)
class Branch:
    """A match, where its sides come from, and the matches of its own tree that feed it."""

    cell: Cell
    feeds: tuple[Source, ...]
    feeders: tuple["Branch", ...]

    def walk(self) -> Iterator["Branch"]:
        yield self
        for feeder in self.feeders:
            yield from feeder.walk()


def trees(cells: Sequence[Cell]) -> dict[str, Branch]:
    """A bracket's trees by name: `knockout` and `third_place`, or `winners` and `losers`,
    and any `consolation`.

    `cells` must be in order of round. The finals are at the root of `knockout` or `winners`.
    """
    sources: dict[str, tuple[Source, ...]] = {}
    loose: dict[str, Branch] = {}
    for cell in cells:
        feeds = sources[cell.key] = tuple(_source(slot, sources) for slot in cell.slots)
        if None in feeds or (cell.key == RESET and cell.table.status == Pairing.Status.UNUSED):
            continue
        won = (feed.key for feed in feeds if isinstance(feed, WinnerOf))
        feeders = tuple(loose.pop(key) for key in won if _adjoins(loose[key].cell, cell))
        loose[cell.key] = Branch(cell, feeds, feeders)
    roots = {root.cell.section: root for root in loose.values()}
    names = {"final": "winners" if "losers" in roots else "knockout"}
    order = ("final", "losers", "third_place", "consolation")
    return {names.get(section, section): roots[section] for section in order if section in roots}


def _source(slot: Slot, sources: dict[str, tuple[Source, ...]]) -> Source:
    if isinstance(slot.feed, Seed):
        return slot.feed if slot.seed else None
    upper, lower = sources[slot.feed.key]
    if upper and lower:
        return slot.feed
    return (upper or lower) if isinstance(slot.feed, WinnerOf) else None


def _adjoins(feeder: Cell, cell: Cell) -> bool:
    return (feeder.section == "losers") == (cell.section == "losers")


def in_parts(root: Branch, columns: int, rows: int = MAX_ROWS) -> Iterator[list[Branch]]:
    """Cut the tree into pictures of this size, early rounds first. Small branches share one."""
    while not _fits([root], columns, rows):
        branches = list(_largest_that_fit(root, columns, rows))
        part: list[Branch] = []
        for branch in branches:
            if not _fits([*part, branch], columns, rows):
                yield part
                part = []
            part.append(branch)
        yield part
        root = _without(root, {branch.cell.key for branch in branches})
    yield [root]


def _fits(roots: Sequence[Branch], columns: int, rows: int) -> bool:
    branches = [branch for root in roots for branch in root.walk()]
    leaves = sum(not branch.feeders for branch in branches)
    return leaves <= rows and len({branch.cell.round for branch in branches}) <= columns


def _largest_that_fit(branch: Branch, columns: int, rows: int) -> Iterator[Branch]:
    if _fits([branch], columns, rows):
        yield branch
    else:
        for feeder in branch.feeders:
            yield from _largest_that_fit(feeder, columns, rows)


def _without(branch: Branch, keys: set[str]) -> Branch:
    kept = (_without(feeder, keys) for feeder in branch.feeders if feeder.cell.key not in keys)
    return replace(branch, feeders=tuple(kept))
