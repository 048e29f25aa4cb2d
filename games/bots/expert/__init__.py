"""A bot that searches by rules of thumb, in every game. docs/bots.md tells how it plays."""

from random import Random

from games.bots.expert import any_game, search, trains
from games.bots.expert.modelled import is_modelled, same_hand
from games.bots.simple import announced, call_would_succeed, turn_moves
from games.engine import MoveJson, View, load_rules
from games.engine.variants.classic import ClassicRules
from games.engine.variants.mexican_train import TrainRules

__all__ = ["ExpertBot"]


class ExpertBot:
    """Looks ahead. In Muggins it announces its points and catches missed ones."""

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        if call_would_succeed(view):
            return {"action": "muggins"}
        moves = turn_moves(view)
        if not moves:
            return None
        return announced(view, moves[0] if len(moves) == 1 else _best(view, moves, rng))


def _best(view: View, plays: list[MoveJson], rng: Random) -> MoveJson:
    rules = same_hand(view, load_rules(view["rules"]).for_seats(len(view["seats"])))
    if isinstance(rules, ClassicRules) and is_modelled(rules):
        plays = _distinct(view, rules, plays)
        return plays[0] if len(plays) == 1 else search.best_play(view, rules, plays, rng)
    if isinstance(rules, TrainRules) and is_modelled(rules):
        return trains.best_play(view, rules, plays)
    return any_game.best_play(view, rules, plays, rng)


def _distinct(view: View, rules: ClassicRules, plays: list[MoveJson]) -> list[MoveJson]:
    """Drop the plays on the right of a plain line whose two ends show the same number."""
    ends = view["ends"]
    if ends and not (rules.fives or rules.spinner) and ends["left"] == ends["right"]:
        return [play for play in plays if play.get("end") != "right"]
    return plays
