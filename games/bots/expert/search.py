"""Choose a play in a line game by playing each one out in thousands of imagined deals."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.bots.expert.habits import Habits, play_out
from games.bots.expert.imagine import imagine
from games.bots.expert.plan import Branch, Plan
from games.bots.expert.scoring import settle
from games.bots.expert.table import Table, Turn
from games.bots.expert.worlds import Tally, first, share
from games.engine import MoveJson, View, parse_tile
from games.engine.rules import LineRules

HAND_BONUS = 64
MATCH_BONUS = 64
K = {}


class Budget(NamedTuple):
    """The work for one decision. It is counted, not timed, so that a seeded game repeats."""

    worlds: int
    turns: int  # after which a play-out is scored as if it were blocked
    planned: int  # how many of the bot's own later turns are searched


def budget(view: View, rules: LineRules) -> Budget:
    if K:
        return Budget(K["worlds"], 60, K["planned"])
    if rules.set > 6:
        return Budget(4096, 30, 0)
    if rules.draw and view["boneyard_count"]:
        return Budget(8192, 40, 0)
    return Budget(16384, 60, 1)


def best_play(view: View, rules: LineRules, plays: Sequence[MoveJson], rng: Random) -> MoveJson:
    assert view["you"] is not None
    me, work = view["you"]["seat"], budget(view, rules)
    table, greedy = imagine(view, rules, first(work.worlds), rng)
    branches = _try_each(table, me, plays, rng)
    plan, habits = Plan(branches, work.planned, rng), Habits(table, greedy, rng)

    def choose(turn: Turn) -> None:
        if turn.seat == me:
            plan.explore(turn)
        habits(turn)

    play_out(table, me + 1, work.turns, choose)
    outcome = _outcome(table, rules.side_of(me))
    means = [worth / max(tried, 1) for worth, tried in (b.worth(outcome) for b in branches)]
    return plays[means.index(max(means))]


def _try_each(table: Table, seat: int, plays: Sequence[MoveJson], rng: Random) -> list[Branch]:
    """Make each play in its own share of the worlds."""
    hand, branches = table.hands[seat], []
    for play, worlds in zip(plays, share(table.worlds, len(plays), rng), strict=True):
        tile = parse_tile(play["tile"])
        table.line.follow(play, worlds)
        hand[tile] ^= worlds
        branches.append(Branch(worlds, [other for other in hand if other is not tile]))
    table.credit(seat, table.worlds)
    return branches


def _outcome(table: Table, own_side: int) -> Tally:
    """What a side gains less what its rivals gain, plus a constant that keeps it above 0."""
    gains = [
        result.points
        + Tally.of([(HAND_BONUS, result.won)])
        + Tally.of([(MATCH_BONUS, side.has_enough(result.points, table.worlds))])
        for side, result in zip(table.sides, settle(table), strict=True)
    ]
    own = gains.pop(own_side)
    rivals = sum(gains, Tally())
    return own + Tally(tuple(table.worlds ^ digit for digit in rivals.digits))
