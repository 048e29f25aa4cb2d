"""Remakes the weights of the games that are named, or of all."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from games.bots import master
from games.bots.master.game import game_for
from games.bots.master.known import SEATS
from games.bots.master.network import Learned, Network
from games.engine import load_rules
from training.match_odds import learn_odds
from training.self_play import learn_policy

WEIGHTS = Path(master.__file__).parent / "weights"
HANDS = {
    "partnership": 14_000_000,
    "block": 5_000_000,
    "draw": 3_000_000,
    "all-fives": 2_000_000,
    "fives-and-threes": 2_500_000,
}
HANDS_FOR_ODDS = 400_000


def train(name: str, share: float, seed: int, tell: Callable[[float], None]) -> Learned:
    game = game_for(load_rules({"preset": name}), SEATS[name])
    for_policy, for_odds = (np.random.default_rng([seed, *name.encode()]) for _ in range(2))
    policy = learn_policy(game, round(HANDS[name] * share), for_policy, tell)
    stored = Network([layer.astype(np.float16).astype(np.float32) for layer in policy.layers])
    return Learned(stored, learn_odds(game, stored, round(HANDS_FOR_ODDS * share), for_odds))


def main() -> None:
    parser = argparse.ArgumentParser("make train", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(SEATS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of hands")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="the folder to write to")
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(SEATS):
        parser.error(f"{min(unknown)} has no network. Choose from: {', '.join(SEATS)}.")
    asked.into.mkdir(parents=True, exist_ok=True)
    for name in asked.games or SEATS:
        began = time.process_time()
        arrays = train(name, asked.share, asked.seed, _show_progress).arrays()
        np.savez(asked.into / f"{name}.npz", allow_pickle=False, **arrays)
        print(f"{name}: {(time.process_time() - began) / 60:.1f} minutes of CPU", flush=True)


def _show_progress(done: float) -> None:
    if sys.stderr.isatty():
        print(f"{done:.0%}", end="\r", file=sys.stderr)


if __name__ == "__main__":
    main()
