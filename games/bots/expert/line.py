"""The open ends of the line of play, in every world."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.bots.expert.worlds import Tally, Worlds, union, without
from games.engine import MoveJson, Tile, parse_tile

END_NAMES = ("left", "right", "up", "down")


@dataclass(slots=True, eq=False)
class ImaginedEnd:
    shows: list[Worlds]  # by number; an arm of the spinner shows none until it opens
    once: Worlds = 0  # where its number counts once towards fives
    twice: Worlds = 0  # where it counts twice, as a double; a bare arm is in neither
    on_spinner: Worlds = 0  # where it is a long side of the spinner

    def count(self) -> Tally:
        shown = Tally.of(enumerate(self.shows))
        return shown.within(self.once | self.twice) + shown.within(self.twice)


class ImaginedLine:
    def __init__(self, top: int, *, spinner: bool) -> None:
        self.numbers = range(top + 1)
        self.ends = [ImaginedEnd([0] * (top + 1)) for _ in END_NAMES[: 4 if spinner else 2]]
        self._spinner = [0] * (top + 1) if spinner else None  # by number
        self.lone_lead: Worlds = 0  # where the lead is the only tile
        self.lone_double: Worlds = 0

    def showing(self) -> list[Worlds]:
        """For each number, the worlds in which some end shows it."""
        return [union(column) for column in zip(*(end.shows for end in self.ends), strict=True)]

    def fits_both_ends(self, tile: Tile) -> Worlds:
        left, right = (end.shows[tile.low] | end.shows[tile.high] for end in self.ends[:2])
        return left & right

    def count(self) -> Tally:
        """The total that fives are scored on."""
        return sum((end.count() for end in self.ends), Tally())

    def positions(self, worlds: Worlds) -> list[tuple[dict[ImaginedEnd, int], Worlds]]:
        """`worlds` sorted by what the open ends show."""
        positions: list[tuple[dict[ImaginedEnd, int], Worlds]] = [({}, worlds)]
        for end in self.ends:
            split = []
            for shown, rest in positions:
                for number, shows in enumerate(end.shows):
                    if where := rest & shows:
                        split.append(({**shown, end: number}, where))
                        rest ^= where
                if rest:
                    split.append((shown, rest))
            positions = split
        return positions

    def follow(self, play: MoveJson, worlds: Worlds) -> None:
        """Make one play in all of `worlds`, where the line must so far be the same."""
        tile = parse_tile(play["tile"])
        if "end" not in play:
            self._lead(tile, worlds)
            return
        end = self.ends[END_NAMES.index(play["end"])]
        outer = tile.high if end.shows[tile.low] & worlds else tile.low
        self.extend(end, {outer: worlds}, worlds if tile.is_double else 0)

    def extend(self, end: ImaginedEnd, outer: Mapping[int, Worlds], doubles: Worlds) -> None:
        """Lay a tile on `end` in some worlds. `outer` says where it leaves each number showing."""
        laid = union(outer.values())
        self.lone_lead = without(self.lone_lead, laid)
        self._join_lone_double(laid)
        end.shows = [without(worlds, laid) for worlds in end.shows]
        for number, worlds in outer.items():
            end.shows[number] |= worlds
        end.once = (end.once | laid) ^ doubles
        end.twice = without(end.twice, laid) | doubles
        self._cover_spinner(end, laid)
        self._note_spinner(end, doubles)

    def _lead(self, tile: Tile, worlds: Worlds) -> None:
        self.lone_lead |= worlds
        left, right = self.ends[:2]
        for end, number in ((left, tile.low), (right, tile.high)):
            end.shows[number] |= worlds
            end.once |= worlds
        if tile.is_double:
            self.lone_double |= worlds
            self._note_spinner(left, worlds)
            right.on_spinner |= left.on_spinner & worlds

    def _join_lone_double(self, laid: Worlds) -> None:
        """A led double counts a half at each end, until a second tile leaves it at one of them."""
        if joined := self.lone_double & laid:
            self.lone_double ^= joined
            for end in self.ends[:2]:
                end.once ^= joined
                end.twice |= joined

    def _note_spinner(self, end: ImaginedEnd, doubles: Worlds) -> None:
        if self._spinner and (first_double := without(doubles, union(self._spinner))):
            end.on_spinner |= first_double
            for number in self.numbers:
                self._spinner[number] |= end.shows[number] & first_double

    def _cover_spinner(self, end: ImaginedEnd, laid: Worlds) -> None:
        if self._spinner and (covered := end.on_spinner & laid):
            end.on_spinner ^= covered
            left, right, *arms = self.ends
            opened = without(covered, left.on_spinner | right.on_spinner)
            for arm in arms:
                for number in self.numbers:
                    arm.shows[number] |= self._spinner[number] & opened
