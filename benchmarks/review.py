"""Whether a review's chances come true between masters, and whether it tells bots apart.

Run with `python -m benchmarks.review [chances | bots]`. Both take about an hour of CPU.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import fmean
from typing import NamedTuple

import config  # noqa: F401 (it keeps NumPy to one thread, as in the server)

# isort: split
import numpy as np

from games import engine
from games.bots import BOTS
from games.bots.arena import has_a_choice
from games.bots.master.game import game_for
from games.bots.master.known import SEATS
from games.review import chances
from games.review.findings import review_record
from games.review.performance import performance

SEED = 1231
MATCHES = 1280
# Shares of the usual target. Short matches give more results for the time, and wider chances.
LENGTHS = (0.25, 0.25, 0.5, 0.25, 0.25, 0.5, 0.25, 1)
JUDGED = 6  # choices in a match
PAIRS = (("master", "greedy"), ("greedy", "master"), ("greedy", "random"), ("random", "greedy"))


class Played(NamedTuple):
    log: list[engine.Event]
    choices: list[tuple[engine.State, engine.MoveJson]]
    ending: engine.State


class Forecast(NamedTuple):
    match: int
    chance: float
    won: bool


def play(preset: str, length: float, bots: Sequence[str], rng: Random) -> Played:
    target = round(engine.resolve_rules({"preset": preset}).target * length)
    rules = engine.resolve_rules({"preset": preset, "target": target})
    state, log, choices = engine.new_match(rules, SEATS[preset]), [], []
    while not state.is_over:
        command = engine.Deal(rng.randbytes(32))
        if (seat := state.turn) is not None:
            move = BOTS[bots[seat % 2]].choose(seen := engine.view(state, seat), rng)
            command = engine.parse_move(move, seat)
            choices += [(state, move)] if has_a_choice(seen) else []
        for event in engine.decide(state, command):
            log.append(event)
            state = engine.evolve(state, event)
    return Played(log, choices, state)


def forecasts(match: int) -> list[tuple[Forecast, Forecast]]:
    """For a few choices: the chance of the play that was made, and the chance face up."""
    rng, sampling = Random(f"{SEED} {match}"), np.random.default_rng([SEED, match])
    preset, length = list(SEATS)[match % len(SEATS)], LENGTHS[match % len(LENGTHS)]
    played, found = play(preset, length, ["master"] * 2, rng), []
    game, places = game_for(played.ending.rules, SEATS[preset]), played.ending.places
    for state, move in rng.sample(played.choices, min(JUDGED, len(played.choices))):
        if judged := chances.judge(engine.view(state, state.turn), game, sampling):
            chance = float(judged.chances[judged.moves.index(move)])
            from_seat = Forecast(match, chance, places[state.turn % 2] == 1)
            face_up = Forecast(match, chances.face_up(state, game, sampling), places[0] == 1)
            found.append((from_seat, face_up))
    return found


def by_tenth(found: Sequence[Forecast]) -> Iterator[str]:
    """One side's 30% is the other's 70%, so the lower tenths are counted with the upper."""
    tenths = defaultdict(list)
    for match, chance, won in found:
        likely = Forecast(match, max(chance, 1 - chance), won == (chance >= 0.5))
        tenths[min(int(likely.chance * 10), 9)].append(likely)
    for tenth, each in sorted(tenths.items()):
        given, won = fmean(f.chance for f in each), fmean(f.won for f in each)
        misses = defaultdict(float)  # by match, whose positions share a result
        for forecast in each:
            misses[forecast.match] += forecast.won - forecast.chance - (won - given)
        reach = 1.96 * sum(miss**2 for miss in misses.values()) ** 0.5 / len(each)
        yield (
            f"  {10 * tenth} to {10 * tenth + 10}%: {len(each)} positions, given {given:.1%}, "
            f"won {won:.1%} ± {reach:.1%} (target: within 5 points)"
        )


def check_chances() -> None:
    with ProcessPoolExecutor(2) as pool:
        found = [pair for pairs in pool.map(forecasts, range(MATCHES)) for pair in pairs]
    for title, each in zip(("From the seat", "Face up"), zip(*found, strict=True), strict=True):
        print(f"{title}, in {MATCHES} matches:", *by_tenth(each), sep="\n", flush=True)


def compare_bots() -> None:
    choices, seconds, hands = defaultdict(list), 0.0, 0
    for preset, bots in product(SEATS, PAIRS):
        log, _, ending = play(preset, 0.5, bots, Random(f"{SEED} {preset} {bots}"))
        began = time.process_time()
        findings = review_record(engine.export_record(ending.rules, ending.seats, False, log))
        seconds, hands = seconds + time.process_time() - began, hands + len(findings["hands"])
        for choice in findings["choices"]:
            choices[bots[choice["seat"] % 2]].append(choice)
    for bot in ("master", "greedy", "random"):
        done = performance(choices[bot], [], side=0)
        print(
            f"{bot}: accuracy {done['accuracy']:.1%}, "
            f"{done['mistakes']} mistakes in {done['choices']} choices"
        )
    print(f"A review took {seconds / hands:.1f} s of CPU a hand, over {hands} hands.", flush=True)


PARTS = {"bots": compare_bots, "chances": check_chances}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. The parts are: {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
