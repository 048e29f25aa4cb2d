"""The strongest built-in bot. docs/master.md tells how it plays, and how it learned to."""

from random import Random

from games.bots.expert import ExpertBot
from games.bots.master.known import network_for
from games.bots.simple import turn_moves
from games.engine import MoveJson, View, load_rules

__all__ = ["MasterBot"]


class MasterBot(ExpertBot):
    """Searches with a network that has learned the game. In any other it plays as the expert."""

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        rules, moves = load_rules(view["rules"]), turn_moves(view)
        if len(moves) < 2 or network_for(rules, len(view["seats"])) is None:
            return super().choose(view, rng)
        from games.bots.master.search import best_move  # only now does a process load NumPy

        return best_move(view, moves, rng)
