"""Who played the boards of a league's card. The card's figures are in `Result.boards`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import models

from tournaments.leagues.cards import card_from
from tournaments.models.entries import Entry
from tournaments.models.results import Result

BATCH = 5_000  # SQLite limits a statement's parameters


class BoardPlayer(models.Model):
    """It stands beside the result, which is append-only, so that merging can change the player."""

    result = models.ForeignKey(Result, models.PROTECT, related_name="board_players", db_index=False)
    board = models.PositiveSmallIntegerField()  # from 1
    side = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="board_players")
    player = models.ForeignKey("clubs.Player", models.PROTECT, related_name="boards")
    # These two repeat the card, so that the database can add up the averages.
    players_a_side = models.PositiveSmallIntegerField()
    # 1 for a win, 0 for a level board and -1 for a loss. Null if a side was absent.
    outcome = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["result", "board", "side", "position"], name="one_to_a_place_on_a_card"
            )
        ]


def load_cards(results: Iterable[Result]) -> None:
    """Give these results their `card`, in one query, or none if none has boards."""
    with_boards = [result for result in results if result.boards]
    players = defaultdict(list)
    for start in range(0, len(with_boards), BATCH):
        rows = BoardPlayer.objects.filter(result__in=with_boards[start : start + BATCH])
        columns = rows.order_by("position").values_list("result", "board", "side", "player")
        for key, board, side, player in columns:
            players[key].append((board, side, player))
    for result in with_boards:
        result.card = card_from(result.boards, players[result.id])
