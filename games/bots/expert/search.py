"""Choose a play in a line game by playing each one out in thousands of imagined deals."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.bots.expert.habits import by_habit
from games.bots.expert.imagine import imagine
from games.bots.expert.kernel import ImaginedHand, Turn, play_out
from games.bots.expert.plan import Plan, PlanNode
from games.bots.expert.scoring import settle
from games.bots.expert.worlds import Tally, first
from games.engine import MoveJson, View, parse_tile
from games.engine.variants.classic import ClassicRules

# What is worth winning besides points, in points.
HAND = 100
HAND_OF_FIVES = 20  # where most points are scored in play, whoever goes out
MATCH = 100


class Budget(NamedTuple):
    """The work for one decision. It is counted, not timed, so that a seeded game repeats."""

    worlds: int
    turns: int  # after which a play-out is scored as if it were blocked
    planned: int = 0  # how many of the bot's own later turns are searched


def best_play(view: View, rules: ClassicRules, plays: Sequence[MoveJson], rng: Random) -> MoveJson:
    assert view["you"] is not None
    me, budget = view["you"]["seat"], budget_for(view, rules)
    imagined, greedy = imagine(view, rules, first(budget.worlds // len(plays) * len(plays)), rng)
    nodes = _try_each(imagined, me, plays)
    plan = Plan(nodes, budget.planned, rng)

    def choose(turn: Turn) -> None:
        if turn.seat == me:
            plan.explore(turn)
        by_habit(turn, greedy[turn.seat], rng)

    play_out(imagined, me + 1, budget.turns, choose)
    outcome = _outcome(imagined, rules.side_of(me))
    if budget.planned:  # it is added up for hundreds of nodes, a digit at a time
        outcome = outcome.coarse(4, imagined.worlds, rng)
    means = [node.expects(outcome)[0] for node in nodes]
    return plays[means.index(max(means))]


def budget_for(view: View, rules: ClassicRules) -> Budget:
    """The work to spend. Later turns are planned only with few tiles and no drawing left.

    Otherwise too few worlds would reach each position for its mean to be trusted.
    """
    drawing = rules.draw and view["boneyard_count"] > rules.reserve
    if rules.set > 9:
        return Budget(worlds=2048, turns=10 if drawing or rules.fives else 20)
    if drawing or rules.spinner:
        return Budget(worlds=4096, turns=20 if rules.set == 6 else 12)
    if rules.set > 6 or max(seat["tile_count"] for seat in view["seats"]) > 7:
        return Budget(worlds=8192, turns=40)
    if len(view["seats"]) > 2:
        return Budget(worlds=16384, turns=40, planned=1)
    return Budget(worlds=24576, turns=40, planned=2)


def _try_each(imagined: ImaginedHand, seat: int, plays: Sequence[MoveJson]) -> list[PlanNode]:
    """Make each play in its own share of the worlds."""
    holding, nodes = imagined.holdings[seat], []
    size = imagined.worlds.bit_length() // len(plays)
    for index, play in enumerate(plays):
        tile, worlds = parse_tile(play["tile"]), first(size) << index * size
        imagined.line.follow(play, worlds)
        holding[tile] ^= worlds
        nodes.append(PlanNode(worlds, [held for held in holding if held is not tile]))
    imagined.credit(seat, imagined.worlds)
    return nodes


def _outcome(imagined: ImaginedHand, own_side: int) -> Tally:
    """What a side gains on each rival, added up, plus a constant that keeps it above 0."""
    gains = [
        winnings.points
        + Tally.of([(HAND_OF_FIVES if imagined.rules.fives else HAND, winnings.won)])
        + Tally.of([(MATCH, side.has_enough(winnings.points, imagined.worlds))])
        for side, winnings in zip(imagined.sides, settle(imagined), strict=True)
    ]
    own = gains.pop(own_side)
    return sum([own] * len(gains), sum(gains, Tally()).inverted(imagined.worlds))
