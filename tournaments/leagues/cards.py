"""A fixture's card: who played each board, and what it came to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias
from uuid import UUID


@dataclass(frozen=True, slots=True)
class CardLine:
    """One board of a card. Everything goes by side, with the home team first.

    In a series `scores` are the matches won. Where a side is absent there are no scores.
    """

    players: list[list[UUID]]
    scores: list[int]
    matches: list[list[int]]
    absent: list[bool]
    winner: int | None

    @property
    def was_played(self) -> bool:
        return not any(self.absent)

    @property
    def figures(self) -> dict[str, Any]:
        """All but the players, as a result stores it."""
        return {name: getattr(self, name) for name in ("scores", "matches", "absent", "winner")}


Card: TypeAlias = Sequence[CardLine]
# A card as it is sent: for each board its `players`, and its `scores`, `matches` or `absent`.
SentCard: TypeAlias = Sequence[Mapping[str, Any]]


def card_from(
    figures: Iterable[Mapping[str, Any]], players: Iterable[tuple[int, int, UUID]]
) -> Card:
    """A card as it was stored. Each of its `players` comes with their board's number and side."""
    card = [CardLine([[], []], **each) for each in figures]
    for board, side, player in players:
        card[board - 1].players[side].append(player)
    return card


def boards_won(card: Card) -> list[int]:
    return [sum(line.winner == side for line in card) for side in (0, 1)]


def gist(card: Card) -> tuple[object, ...]:
    """What two cards must share to agree. The order within a pair is no part of it."""
    return tuple((tuple(map(frozenset, line.players)), repr(line.figures)) for line in card)


def as_sent(card: Card) -> list[dict[str, Any]]:
    return [{"players": line.players, **line.figures} for line in card]


def players_on(card: Card, side: int) -> list[UUID]:
    """Those who were there for one team, once each."""
    present = (line.players[side] for line in card if not line.absent[side])
    return list(dict.fromkeys(player for own in present for player in own))
