"""The strongest built-in bot. docs/bots.md tells how it plays."""

from random import Random

from games.bots.expert import search, trains
from games.bots.simple import announced, call_would_succeed, turn_moves
from games.engine import MoveJson, View, resolve_rules
from games.engine.rules import TrainRules

__all__ = ["ExpertBot"]


class ExpertBot:
    """Looks ahead. In Muggins it announces its points and catches missed ones."""

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        if call_would_succeed(view):
            return {"action": "muggins"}
        moves = _distinct(view, turn_moves(view))
        if not moves:
            return None
        return announced(view, moves[0] if len(moves) == 1 else _best(view, moves, rng))


def _best(view: View, plays: list[MoveJson], rng: Random) -> MoveJson:
    rules = resolve_rules(view["rules"], len(view["seats"]))
    if isinstance(rules, TrainRules):
        return trains.best_play(view, rules, plays)
    return search.best_play(view, rules, plays, rng)


def _distinct(view: View, moves: list[MoveJson]) -> list[MoveJson]:
    """Where the two ends of a plain line show the same number, either will do."""
    ends, rules = view["ends"], view["rules"]
    is_plain_line = "left" in ends and not (rules["fives"] or rules["spinner"])
    if is_plain_line and ends["left"] == ends["right"]:
        return [move for move in moves if move.get("end") != "right"]
    return moves
