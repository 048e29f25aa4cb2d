"""The built-in bots. Each chooses a move from its seat's view and nothing else."""

from random import Random
from typing import Protocol

from games.bots.expert import ExpertBot
from games.bots.master import MasterBot
from games.bots.simple import GreedyBot, RandomBot
from games.engine import MoveJson, View

__all__ = ["BOTS", "Bot"]


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> MoveJson | None:
        """A move for the seat in `view["you"]`.

        Out of turn, that is a Muggins call or None. In turn it is never None; if it is a call,
        the seat is still in turn and the bot is asked again.
        """


BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "greedy": GreedyBot(),
    "expert": ExpertBot(),
    "master": MasterBot(),
}
