"""The shape of a knockout: which matches there are and what feeds them. It names no entries."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache


class Section(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    THIRD_PLACE = "third_place"
    CONSOLATION = "consolation"


@dataclass(frozen=True, slots=True)
class Seed:
    """Counted from 1. A number beyond the field stands for a bye."""

    number: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    """With a `side`, nobody comes unless it is that side which lost."""

    key: str
    side: int | None = None


Feed = Seed | WinnerOf | LoserOf

FINAL, RESET, THIRD_PLACE = "F1", "F2", "T"
CONSOLATION = "C"  # how its keys begin


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """`round` is the earliest that the match can be played in, and `position` is unique in it.

    `place` is where an entry finishes that goes out here: the loser, unless it has another match
    to drop to, or both sides if neither wins. A consolation's matches place nobody.
    """

    key: str
    section: Section
    round: int
    position: int
    feeds: tuple[Feed, Feed]
    place: int


@dataclass(frozen=True)
class BracketShape:
    """Matches by key, in order of round and position."""

    matches: Mapping[str, BracketMatch]

    @property
    def rounds(self) -> int:
        return max((match.round for match in self.matches.values()), default=0)

    def has(self, section: Section) -> bool:
        return any(match.section is section for match in self.matches.values())

    def next_after(self, key: str) -> Sequence[str]:
        """The matches that take this one's winner or loser."""
        return self._onward.get(key, ())

    def dependants(self, key: str) -> list[str]:
        """Every match whose sides can turn on this one's result, in order."""
        reached: set[str] = set()
        frontier = {key}
        while frontier:
            frontier = {later for each in frontier for later in self.next_after(each)} - reached
            reached |= frontier
        return sorted(reached, key=lambda each: _order(self.matches[each]))

    @cached_property
    def _onward(self) -> Mapping[str, tuple[str, ...]]:
        onward: dict[str, tuple[str, ...]] = {}
        for match in self.matches.values():
            for earlier in {feed.key for feed in match.feeds if not isinstance(feed, Seed)}:
                onward[earlier] = (*onward.get(earlier, ()), match.key)
        return onward


def _order(match: BracketMatch) -> tuple[int, int]:
    return match.round, match.position


def bracket_size(entries: int) -> int:
    """The power of two that holds the field."""
    return 1 << max(entries - 1, 1).bit_length()


@lru_cache(maxsize=8)
def single_elimination(
    entries: int, *, third_place: bool = False, consolation: bool = False
) -> BracketShape:
    builder = _Builder()
    feeds: Sequence[Feed] = _first_round(entries)
    semi_finals: list[str] = []
    while len(feeds) > 2:
        plays_on = third_place and len(feeds) == 4
        place = 4 if plays_on and entries > 3 else len(feeds) // 2 + 1
        semi_finals = builder.add_round(Section.WINNERS, feeds, place)
        feeds = _winners(semi_finals)
    builder.add(FINAL, Section.FINAL, feeds, place=2)
    if third_place and semi_finals:
        builder.add(THIRD_PLACE, Section.THIRD_PLACE, _losers(semi_finals), min(4, entries))
    if consolation:
        first_losses = _first_losses(builder.bracket(), entries)
        plays_for_third = semi_finals if third_place else []
        _add_consolation(
            builder, [each for each in first_losses if each.key not in plays_for_third]
        )
    return builder.bracket()


def _first_losses(bracket: BracketShape, entries: int) -> list[LoserOf]:
    """Wherever an entry can lose the first match that it plays, the earliest first."""
    losses: list[LoserOf] = []
    byes: set[Feed] = set()
    for key, match in bracket.matches.items():
        seeds = [feed.number for feed in match.feeds if isinstance(feed, Seed)]
        fresh = [side for side, feed in enumerate(match.feeds) if seeds or feed in byes]
        if max(seeds, default=0) > entries:
            byes.add(WinnerOf(key))
        elif fresh:
            losses.append(LoserOf(key, fresh[0] if len(fresh) == 1 else None))
    return losses


def _add_consolation(builder: "_Builder", losses: Sequence[LoserOf]) -> None:
    """The earliest losers play first, so that any byes go to those who come last."""
    if len(losses) < 2:
        return
    playing = 2 * len(losses) - bracket_size(len(losses))
    feeds = _winners(builder.add_round(Section.CONSOLATION, losses[:playing], place=0))
    feeds += losses[playing:]
    # Folded, so that a latecomer meets a winner where it can, and not another latecomer.
    feeds = [feeds[seed.number - 1] for seed in _first_round(len(feeds))] if feeds[1:] else feeds
    while len(feeds) > 1:
        feeds = _winners(builder.add_round(Section.CONSOLATION, feeds, place=0))


@lru_cache(maxsize=8)
def double_elimination(entries: int, *, reset: bool = True) -> BracketShape:
    builder = _Builder()
    size = bracket_size(entries)
    winners = [builder.add_round(Section.WINNERS, _first_round(entries), size * 3 // 4 + 1)]
    while len(latest := winners[-1]) > 1:
        winners.append(builder.add_round(Section.WINNERS, _winners(latest), len(latest) + 1))

    # The losers play among themselves, then against those who drop from the next winners' round.
    survivors = _losers(winners[0])
    for drop, dropping in enumerate(map(_losers, winners[1:]), start=1):
        losers = builder.add_round(Section.LOSERS, survivors, 3 * len(dropping) + 1)
        meetings = zip(_crossed(dropping, drop), _winners(losers), strict=True)
        feeds = [feed for meeting in meetings for feed in meeting]
        survivors = _winners(builder.add_round(Section.LOSERS, feeds, 2 * len(dropping) + 1))
    builder.add(FINAL, Section.FINAL, [*_winners(winners[-1]), *survivors], place=2)
    if reset:
        builder.add(RESET, Section.FINAL, [LoserOf(FINAL), WinnerOf(FINAL)], place=2)
    return builder.bracket()


def _first_round(entries: int) -> list[Seed]:
    """Standard seeding, such as 1–8, 4–5, 2–7, 3–6: the best meet as late as they can."""
    seeds = [1]
    while len(seeds) < bracket_size(entries):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return [Seed(number) for number in seeds]


def _crossed(dropping: Sequence[Feed], drop: int) -> list[Feed]:
    """Send each drop to a part of the losers' bracket away from the earlier drops of its part.

    The first changes halves, the second quarters, the third both, and so on: the number of the
    drop, read backwards in binary. Old opponents then meet only once those parts have merged.
    """
    bits = len(dropping).bit_length() - 1
    crossing = sum(1 << (bits - 1 - bit) for bit in range(bits) if drop >> bit & 1)
    return [dropping[place ^ crossing] for place in range(len(dropping))]


def _winners(keys: Sequence[str]) -> list[Feed]:
    return [WinnerOf(key) for key in keys]


def _losers(keys: Sequence[str]) -> list[Feed]:
    return [LoserOf(key) for key in keys]


class _Builder:
    def __init__(self) -> None:
        self._matches: dict[str, BracketMatch] = {}
        self._rounds_in: Counter[Section] = Counter()
        self._matches_in: Counter[int] = Counter()

    def add(self, key: str, section: Section, feeds: Sequence[Feed], place: int) -> None:
        earlier = (self._matches[feed.key].round for feed in feeds if not isinstance(feed, Seed))
        number = max(earlier, default=0) + 1
        self._matches_in[number] += 1
        position = self._matches_in[number]
        upper, lower = feeds
        self._matches[key] = BracketMatch(key, section, number, position, (upper, lower), place)

    def add_round(self, section: Section, feeds: Sequence[Feed], place: int) -> list[str]:
        """Match the feeds two by two, under keys such as `W1-3`: winners, round 1, match 3."""
        self._rounds_in[section] += 1
        prefix = f"{section.name[0]}{self._rounds_in[section]}"
        keys = [f"{prefix}-{number + 1}" for number in range(len(feeds) // 2)]
        for number, key in enumerate(keys):
            self.add(key, section, feeds[2 * number : 2 * number + 2], place)
        return keys

    def bracket(self) -> BracketShape:
        in_order = sorted(self._matches.values(), key=_order)
        return BracketShape({match.key: match for match in in_order})
