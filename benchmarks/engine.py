"""The engine and the expert's play-outs beside the `dominoes` package, on partnership hands.

Run with `python -m benchmarks.engine`. The contenders take turns and are timed in CPU time, so
a busy machine moves the ratios little.
"""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import median

import dominoes

from games.bots import BOTS
from games.bots.expert.search import budget_for
from games.engine import Deal, State, decide, evolve, legal_moves, new_match, resolve_rules, view
from games.engine.variants.classic import ClassicRules

MOVES_TARGET = 0.5
PLAY_OUTS_TARGET = 10
HANDS = 200
NEW_MATCH = new_match(resolve_rules({"preset": "partnership"}), seats=4)


@dataclass(frozen=True)
class Rates:
    """Each a second: the medians of several rounds, and the median of their ratios."""

    ours: float
    theirs: float
    ratio: float


def measure_moves(rounds: int = 15) -> Rates:
    """Plays and passes, with dealing and listing the legal moves counted in on both sides."""
    return _side_by_side(_our_moves, _their_moves, rounds)


def measure_play_outs(rounds: int = 15) -> Rates:
    """Whole hands. Ours are timed as the bot's whole decision on a lead, deals and scoring too."""
    return _side_by_side(_our_play_outs, _their_hands, rounds)


def _side_by_side(
    ours: Callable[[Random], int], theirs: Callable[[Random], int], rounds: int
) -> Rates:
    pairs = [(_rate(ours, seed), _rate(theirs, seed)) for seed in range(rounds)]
    return Rates(*map(median, zip(*pairs, strict=True)), median(a / b for a, b in pairs))


def _rate(work: Callable[[Random], int], seed: int) -> float:
    random.seed(seed)  # `dominoes` deals from the global generator
    start = time.process_time()
    return work(Random(seed)) / (time.process_time() - start)


def _dealt(rng: Random) -> State:
    (started,) = decide(NEW_MATCH, Deal(rng.randbytes(32)))
    return evolve(NEW_MATCH, started)


def _our_moves(rng: Random) -> int:
    moves = 0
    for _ in range(HANDS):
        state = _dealt(rng)
        while (seat := state.turn) is not None:
            for event in decide(state, rng.choice(legal_moves(state, seat))):
                state = evolve(state, event)
            moves += 1
    return moves


def _their_moves(rng: Random) -> int:
    moves = 0
    for _ in range(HANDS):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*rng.choice(game.valid_moves))
        moves += len(game.moves)
    return moves


def _their_hands(rng: Random) -> int:
    _their_moves(rng)
    return HANDS


def _our_play_outs(rng: Random) -> int:
    assert isinstance(NEW_MATCH.rules, ClassicRules)
    opening = view(_dealt(rng), 0)
    BOTS["expert"].choose(opening, rng)
    return budget_for(opening, NEW_MATCH.rules).worlds


def main() -> None:
    for work, unit, rates, target in (
        ("decide and evolve", "moves", measure_moves(), MOVES_TARGET),
        ("The expert's play-outs", "hands", measure_play_outs(), PLAY_OUTS_TARGET),
    ):
        print(
            f"{work}: {rates.ratio:.2f} times `dominoes` (target {target}), "
            f"{rates.ours:,.0f} {unit} a second against {rates.theirs:,.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
