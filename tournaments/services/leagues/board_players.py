"""Stores who played each board of a card. Only `result_store` calls this."""

from collections.abc import Iterable, Iterator

from tournaments.leagues.cards import CardLine
from tournaments.models import BoardPlayer, Result
from tournaments.services.online import BATCH


def keep_board_players(results: Iterable[Result]) -> None:
    BoardPlayer.objects.bulk_create([row for each in results for row in _rows(each)], BATCH)


def _rows(result: Result) -> Iterator[BoardPlayer]:
    for board, line in enumerate(result.card, start=1):
        for side, players in enumerate(line.players):
            for position, player in enumerate(players):
                yield BoardPlayer(
                    result=result,
                    board=board,
                    side=side,
                    position=position,
                    entry_id=result.sides[side][0],
                    player_id=player,
                    players_a_side=len(players),
                    outcome=_outcome(line, side),
                )


def _outcome(line: CardLine, side: int) -> int | None:
    if not line.was_played:
        return None
    return {side: 1, None: 0}.get(line.winner, -1)
