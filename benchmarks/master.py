"""How often the master wins, on duplicate deals.

Run with `python -m benchmarks.master [ROW ...]`. All the rows take about an hour.
"""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev

import config  # noqa: F401 (it keeps NumPy to one thread, as in the server)
from benchmarks.alphabeta import AlphaBetaBot
from benchmarks.strength import Timed
from games.bots import BOTS, Bot
from games.bots.arena import Contest, Trial, report
from games.engine import MoveJson, View, resolve_rules

SEED = 1232
"""Kept for these figures. Tune the bot on other seeds."""

MASTER, EXPERT, GREEDY = BOTS["master"], BOTS["expert"], BOTS["greedy"]
ROWS = {
    "partnership": ("partnership", EXPERT, 2000),
    "greedy": ("partnership", GREEDY, 800),
    "alphabeta": ("partnership", AlphaBetaBot(effort=100, doubles_first=True), 400),
    "block": ("block", EXPERT, 5000),
    "draw": ("draw", EXPERT, 1000),
    "all-fives": ("all-fives", EXPERT, 600),
    "fives-and-threes": ("fives-and-threes", EXPERT, 500),
}
WITH_PARTNER = "partner"
PARTNERED_HANDS = 1000


@dataclass(frozen=True)
class WithGreedyPartner:
    """Plays one seat of its side, which the deal's commitment picks."""

    bot: Bot

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        is_own_seat = view["you"]["seat"] // 2 == int(view["commitment"], 16) % 2
        return (self.bot if is_own_seat else GREEDY).choose(view, rng)


def play(preset: str, bots: Sequence[Bot], hands: int) -> list[list[Trial]]:
    contest = Contest(resolve_rules({"preset": preset}), bots, SEED, time.process_time)
    return list(map(contest.play, contest.deals_for(hands)))


def worded(deals: list[list[Trial]], bot: Timed) -> str:
    result = report(deals)
    low, high = result.interval
    return (
        f"{result.win_rate:.1%} ({low:.1%} to {high:.1%}) of {result.games:,} hands, "
        f"{result.margin:+.1f} points a hand, {1000 * fmean(bot.seconds):.0f} ms a choice "
        f"and at most {1000 * max(bot.seconds):.0f}"
    )


def against_a_rival(name: str) -> str:
    preset, rival, hands = ROWS[name]
    master, rival = Timed(MASTER), Timed(rival)
    told = worded(play(preset, [master, rival], hands), master)
    return f"{told}; its rival {1000 * fmean(rival.seconds):.0f} ms"


def with_a_greedy_partner() -> str:
    """The master and the expert, each with that partner against two experts, in the same deals."""
    bots = Timed(MASTER), Timed(EXPERT)
    runs = [play("partnership", [WithGreedyPartner(bot), EXPERT], PARTNERED_HANDS) for bot in bots]
    gains = [
        fmean(game.share for game in masters) - fmean(game.share for game in experts)
        for masters, experts in zip(*runs, strict=True)
    ]
    reach = 1.96 * stdev(gains) / len(gains) ** 0.5
    master, expert = map(worded, runs, bots)
    return f"{master}; the expert {expert}; the difference {fmean(gains):+.1%} ± {reach:.1%}"


def main(names: Sequence[str] = ()) -> None:
    rows = [*ROWS, WITH_PARTNER]
    if unknown := set(names) - set(rows):
        sys.exit(f"There is no row {', '.join(sorted(unknown))}. The rows are: {', '.join(rows)}.")
    for name in names or rows:
        told = with_a_greedy_partner() if name == WITH_PARTNER else against_a_rival(name)
        print(f"{name}: {told}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
