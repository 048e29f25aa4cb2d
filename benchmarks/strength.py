"""How often the expert wins, on duplicate deals.

Run with `python -m benchmarks.strength [ROW ...]`. All the rows take about half an hour.
"""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from benchmarks.alphabeta import AlphaBetaBot
from games.bots import BOTS, Bot
from games.bots.arena import ArenaReport, Contest, has_a_choice, report
from games.engine import MoveJson, View, resolve_rules

SEED = 2026
"""Kept for these figures. Tune the bot on other seeds."""

GREEDY = BOTS["greedy"]


@dataclass(frozen=True)
class Row:
    preset: str
    rivals: Sequence[Bot]
    games: int
    target: float
    whole_matches: bool = False


ROWS = {
    "partnership": Row("partnership", [GREEDY], 2000, 0.80),
    # At this effort it takes at least as long over a choice as the expert; the row prints both.
    "alphabeta": Row("partnership", [AlphaBetaBot(effort=100)], 400, 0.68),
    "alphabeta-doubles": Row("partnership", [AlphaBetaBot(100, doubles_first=True)], 400, 0.68),
    "block": Row("block", [GREEDY], 2000, 0.66),
    "draw": Row("draw", [GREEDY], 2000, 0.65),
    "all-fives": Row("all-fives", [GREEDY], 2000, 0.65),
    "mexican-train": Row("mexican-train", [GREEDY] * 3, 200, 0.50, whole_matches=True),
}


@dataclass
class Timed:
    """A rival whose choices are timed as the arena times the expert's."""

    bot: Bot
    seconds: list[float] = field(default_factory=list)

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        start = time.process_time()
        move = self.bot.choose(view, rng)
        if has_a_choice(view):
            self.seconds.append(time.process_time() - start)
        return move


def measure(row: Row) -> tuple[ArenaReport, float]:
    """The expert's report, and its first rival's milliseconds for a choice."""
    rules, rival = resolve_rules({"preset": row.preset}), Timed(row.rivals[0])
    bots = [BOTS["expert"], rival, *row.rivals[1:]]
    contest = Contest(rules, bots, SEED, time.process_time, row.whole_matches)
    return report(map(contest.play, contest.deals_for(row.games))), 1000 * fmean(rival.seconds)


def main(names: Sequence[str] = ()) -> None:
    if unknown := set(names) - set(ROWS):
        sys.exit(f"There is no row {', '.join(sorted(unknown))}. The rows are: {', '.join(ROWS)}.")
    for name in names or ROWS:
        row = ROWS[name]
        result, rival_ms = measure(row)
        low, high = result.interval
        print(
            f"{name}: {result.win_rate:.1%} ({low:.1%} to {high:.1%}) of {result.games:,} "
            f"{'matches' if row.whole_matches else 'hands'} (target {row.target:.0%}), "
            f"{result.ms_per_move:.1f} ms a choice and at most {result.slowest_ms:.0f}; "
            f"its rival {rival_ms:.1f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
