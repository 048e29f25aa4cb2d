"""Plays the bots in this process, for when no worker is running. Beside one it does no harm."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.models import Match, Status


def play_due_bots(matches: QuerySet[Match], tell: Callable[[int], None] = lambda _: None) -> int:
    """Play until every match has ended or waits for a person. Returns the number of moves."""
    from games import autoplay

    due = matches.filter(status=Status.PLAYING, due_at__isnull=False, turn__isnull=False)
    moves = 0
    while turns := [
        (match_id, seq)
        for match_id, seq, bots, turn in due.values_list("id", "seq", "bots", "turn")
        if bots[turn]
    ]:
        for match_id, seq in turns:
            autoplay.act(match_id, seq)
            moves += 1
        tell(moves)
    return moves
