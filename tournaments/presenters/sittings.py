"""Tables and scores from one player's side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.clubs.models import Player
from tournaments.models import Result
from tournaments.selectors import Entrant, Person, Table

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Badge:
    """How a match went for one side, in words. `tone` is the class of its badge."""

    text: str
    tone: str = ""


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
    def scores(self) -> list[int | str]:
        """The player's own first. There are none unless the match was played."""
        scores = self.table.played_scores
        if all(score is None for score in scores):
            return []
        return own_first(["×" if score is None else score for score in scores], self.side)

    @property
    def matches(self) -> list[list[int]]:
        return [own_first(scores, self.side) for scores in self.table.matches or ()]

    @property
    def is_ready(self) -> bool:
        return self.side in self.table.ready_sides

    @property
    def corrected_scores(self) -> list[int]:
        was = self.table.corrected
        return own_first(was.scores, self.side) if was and was.kind == Result.Kind.PLAYED else []

    @property
    def outcome(self) -> Badge:
        result = self.table.result
        absent = [entry for entry in self.table.absentees if entry in self.table.sides[self.side]]
        if self.player.id in [each.id for each in _people(absent)]:
            return Badge(_("Lost by forfeit"))
        if result and result.kind == Result.Kind.FORFEIT:
            return Badge(
                _("Partner absent: counts as a win") if absent else _("Won by forfeit"), "success"
            )
        return outcome(self.table.places, self.side)


def _people(side: Sequence[Entrant]) -> list[Person]:
    return [person for entry in side for person in entry.players]


def own_first(scores: Sequence[T], side: int) -> list[T]:
    return [*scores[side : side + 1], *scores[:side], *scores[side + 1 :]]


def outcome(places: Sequence[int] | None, side: int) -> Badge:
    if not places:
        return Badge(_("Void"))
    if places[side] == 1:
        return Badge(_("Won"), "success") if places.count(1) == 1 else Badge(_("Tied"), "warning")
    if len(places) == 2:
        return Badge(_("Lost"))
    return Badge(_("Place %(place)s of %(all)s") % {"place": places[side], "all": len(places)})
