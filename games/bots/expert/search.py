"""Choose a play in a line game by playing each one out in thousands of imagined deals."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.bots.expert.habits import by_habit
from games.bots.expert.imagine import imagine
from games.bots.expert.plan import Branch, Plan
from games.bots.expert.scoring import settle
from games.bots.expert.table import Table, Turn, play_out
from games.bots.expert.worlds import Tally, first
from games.engine import MoveJson, View, parse_tile
from games.engine.rules import LineRules

# What is worth winning besides points, in points.
HAND = 100
HAND_OF_FIVES = 20  # where most points are scored in play, whoever goes out
MATCH = 100


class Budget(NamedTuple):
    """The work for one decision. It is counted, not timed, so that a seeded game repeats."""

    worlds: int
    turns: int  # after which a play-out is scored as if it were blocked
    planned: int = 0  # how many of the bot's own later turns are searched


def best_play(view: View, rules: LineRules, plays: Sequence[MoveJson], rng: Random) -> MoveJson:
    assert view["you"] is not None
    me, budget = view["you"]["seat"], budget_for(view, rules)
    table, greedy = imagine(view, rules, first(budget.worlds // len(plays) * len(plays)), rng)
    branches = _try_each(table, me, plays)
    plan = Plan(branches, budget.planned, rng)

    def choose(turn: Turn) -> None:
        if turn.seat == me:
            plan.explore(turn)
        by_habit(turn, greedy[turn.seat], rng)

    play_out(table, me + 1, budget.turns, choose)
    outcome = _outcome(table, rules.side_of(me))
    if budget.planned:  # it is added up for hundreds of branches, a digit at a time
        outcome = outcome.coarse(4, table.worlds, rng)
    means = [branch.expects(outcome)[0] for branch in branches]
    return plays[means.index(max(means))]


def budget_for(view: View, rules: LineRules) -> Budget:
    """Planning needs few enough positions that many worlds come to each, and a fixed hand."""
    drawing = rules.draw and view["boneyard_count"] > 0
    if rules.set > 9:
        return Budget(worlds=2048, turns=10 if drawing or rules.fives else 20)
    if drawing or rules.spinner:
        return Budget(worlds=4096, turns=20 if rules.set == 6 else 12)
    if rules.set > 6 or max(seat["tile_count"] for seat in view["seats"]) > 7:
        return Budget(worlds=8192, turns=40)
    if len(view["seats"]) > 2:
        return Budget(worlds=16384, turns=40, planned=1)
    return Budget(worlds=24576, turns=40, planned=2)


def _try_each(table: Table, seat: int, plays: Sequence[MoveJson]) -> list[Branch]:
    """Make each play in its own share of the worlds."""
    hand, branches = table.hands[seat], []
    size = table.worlds.bit_length() // len(plays)
    for index, play in enumerate(plays):
        tile, worlds = parse_tile(play["tile"]), first(size) << index * size
        table.line.follow(play, worlds)
        hand[tile] ^= worlds
        branches.append(Branch(worlds, [held for held in hand if held is not tile]))
    table.credit(seat, table.worlds)
    return branches


def _outcome(table: Table, own_side: int) -> Tally:
    """What a side gains on each rival, added up, plus a constant that keeps it above 0."""
    gains = [
        result.points
        + Tally.of([(HAND_OF_FIVES if table.rules.fives else HAND, result.won)])
        + Tally.of([(MATCH, side.has_enough(result.points, table.worlds))])
        for side, result in zip(table.sides, settle(table), strict=True)
    ]
    own = gains.pop(own_side)
    return sum([own] * len(gains), sum(gains, Tally()).inverted(table.worlds))
