"""Tables and scores from one player's side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.clubs.models import Player
from tournaments.models import Result
from tournaments.selectors import Entrant, Person, Table


@dataclass(frozen=True)
class Sitting:
    """A table as one of its players sees it."""

    table: Table
    player: Player | Person

    @cached_property
    def side(self) -> int:
        return next(side for side, own in enumerate(self.table.player_ids) if self.player.id in own)

    @property
    def partners(self) -> list[Person]:
        return [each for each in _people(self.table.sides[self.side]) if each.id != self.player.id]

    @property
    def opponents(self) -> list[tuple[Entrant, ...]]:
        return [own for side, own in enumerate(self.table.sides) if own and side != self.side]

    @property
    def scores(self) -> list[int]:
        return own_first(self.table.scores or [], self.side)

    @property
    def outcome(self) -> str:
        result = self.table.result
        if result and result.kind == Result.Kind.FORFEIT and len(self.table.sides) > 1:
            own = self.table.sides[self.side]
            came = [entry for entry in own if str(entry.id) not in result.absent]
            return "won" if self.player.id in [each.id for each in _people(came)] else "lost"
        return outcome(self.table.places, self.side)


def _people(side: Sequence[Entrant]) -> list[Person]:
    return [person for entry in side for person in entry.players]


def own_first(scores: Sequence[int], side: int) -> list[int]:
    return [*scores[side : side + 1], *scores[:side], *scores[side + 1 :]]


def outcome(places: Sequence[int] | None, side: int) -> str:
    """`won`, `tied` or `lost`, or nothing for a match without places."""
    if not places:
        return ""
    if places[side] != 1:
        return "lost"
    return "won" if places.count(1) == 1 else "tied"
