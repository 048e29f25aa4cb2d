"""`played_boards(pairings)`: the boards that count, for ratings and for a player's record."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from games.engine import Rules
from tournaments.models import BoardPlayer, Pairing, Stage


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    """A board at which both sides played. Everything goes by side, with the home team first.

    `matches` has each match's scores, and so just `scores` unless the board was a series.
    """

    pairing_id: UUID
    number: int
    entries: list[str]
    players: list[list[UUID]]
    scores: list[int]
    matches: list[list[int]]
    places: list[int]
    game: Rules


def played_boards(pairings: QuerySet[Pairing]) -> Iterator[PlayedBoard]:
    """The boards on these pairings' confirmed cards, by stage, round, table and board.

    It takes three queries however many there are. Leave annulled fixtures out of `pairings`.
    """
    fixtures = Pairing.objects.filter(id__in=pairings.values("id")).published()
    rows = BoardPlayer.objects.filter(result__in=fixtures.values("result")).exclude(outcome=None)
    players: defaultdict[tuple[UUID, int], list[list[UUID]]] = defaultdict(lambda: [[], []])
    for result, number, side, player in rows.order_by("position").values_list(
        "result", "board", "side", "player"
    ):
        players[result, number][side].append(player)
    if not players:
        return
    fixtures = fixtures.filter(tournament__boards__isnull=False).exclude(result=None)
    stages = Stage.objects.filter(id__in=fixtures.values("stage")).select_related("tournament")
    boards = {stage.id: stage.boards for stage in stages}
    in_order = fixtures.order_by("tournament", "stage__number", "round__number", "position")
    for pairing, stage, result, sides, card in in_order.values_list(
        "id", "stage", "result", "result__sides", "result__boards"
    ):
        for board, line in zip(boards.get(stage, ()), card, strict=False):
            if played := players.get((result, board.number)):
                yield PlayedBoard(
                    pairing,
                    board.number,
                    [entry for (entry,) in sides],
                    played,
                    line["scores"],
                    line["matches"] or [line["scores"]],
                    [1 if line["winner"] in (side, None) else 2 for side in (0, 1)],
                    board.game,
                )
