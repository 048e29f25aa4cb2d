"""A fixture's card with names on it: to read, and to fill in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from uuid import UUID

from django.utils.translation import gettext

from tournaments.clubs.models import Player
from tournaments.leagues.boards import Board
from tournaments.leagues.cards import Card, CardLine, gist
from tournaments.models import Result
from tournaments.selectors import Person
from tournaments.selectors.leagues.fixtures import Fixture
from tournaments.selectors.leagues.teams import Team


@dataclass(frozen=True, slots=True)
class ShownLine:
    """`differs` says that the other captain's card has something else on this board."""

    number: int
    sides: list[list[Person]]  # empty where a side is absent
    line: CardLine
    differs: bool

    @property
    def names(self) -> list[str]:
        return [" & ".join(each.name for each in side) or gettext("Absent") for side in self.sides]


@dataclass(frozen=True, slots=True)
class ShownCard:
    """A result or a report. It has no `lines` if only the scores were sent."""

    result: Result
    sender: Team | None
    absent: list[str]  # the names of the teams that gave a walkover
    lines: list[ShownLine]


@dataclass(frozen=True, slots=True)
class SideToFill:
    """`players` and `scores` have a value for each box, which is None where it is empty."""

    team: Team | None
    squad: Sequence[tuple[UUID, str]]
    players: list[UUID | None]
    scores: list[int | None]
    absent: bool


def names_on(cards: Iterable[Card]) -> dict[UUID, str]:
    ids = {each for card in cards for line in card for side in line.players for each in side}
    return {player.id: player.label for player in Player.objects.filter(id__in=ids)}


def shown_cards(fixture: Fixture, results: Sequence[Result]) -> list[ShownCard]:
    """Where two are given, each marks the boards on which they disagree."""
    names = names_on(result.card for result in results)
    boards = zip(*(gist(result.card) for result in results if result.card), strict=True)
    disputed = {number for number, each in enumerate(boards, start=1) if len(set(each)) > 1}
    return [
        ShownCard(
            result,
            None if result.reporting_side is None else fixture.teams[result.reporting_side],
            [team.name for team in fixture.teams if team and str(team.id) in result.absent],
            [
                ShownLine(number, _sides(line, names), line, number in disputed)
                for number, line in enumerate(result.card, start=1)
            ],
        )
        for result in results
    ]


def _sides(line: CardLine, names: Mapping[UUID, str]) -> list[list[Person]]:
    return [
        [] if is_absent else [Person(player, names[player], None) for player in players]
        for players, is_absent in zip(line.players, line.absent, strict=True)
    ]


def boards_to_fill(
    fixture: Fixture,
    boards: Sequence[Board],
    squads: Sequence[Mapping[UUID, str]],
    card: Card,
) -> list[tuple[Board, list[SideToFill]]]:
    """Each board with its two sides, as `card` has them, or empty."""
    names = names_on([card])
    choices = [
        sorted(
            ({key: names[key] for line in card for key in line.players[side]} | {**squad}).items(),
            key=lambda each: each[1].casefold(),
        )
        for side, squad in enumerate(squads)
    ]
    return [
        (board, [_side(board, line, side, fixture.teams[side], choices[side]) for side in (0, 1)])
        for board, line in zip_longest(boards, card)
    ]


def _side(
    board: Board,
    line: CardLine | None,
    side: int,
    team: Team | None,
    squad: Sequence[tuple[UUID, str]],
) -> SideToFill:
    players: list[UUID | None] = list(line.players[side]) if line else []
    matches = (line.matches or [line.scores]) if line and line.was_played else []
    scores: list[int | None] = [match[side] for match in matches]
    return SideToFill(
        team,
        squad,
        players + [None] * (board.players - len(players)),
        scores + [None] * (board.best_of - len(scores)),
        absent=bool(line and line.absent[side]),
    )
