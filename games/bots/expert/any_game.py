"""Choose a play in any game, by playing each one out with the real engine in sampled deals."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.bots.expert.sampling import sample_hands
from games.bots.simple import best_scoring
from games.engine import HandEnded, Move, MoveJson, Rules, View, parse_move
from games.engine.endings import hand_result, played_out
from games.engine.hand import Hand
from games.engine.turns import take_turn, turn_moves

# The work for one decision. It is counted, not timed, so that a seeded game repeats.
MOVES = 4000
DEALS = 128
DEPTH = 24  # the moves after which a play-out is scored as if it were blocked


def best_play(view: View, rules: Rules, plays: Sequence[MoveJson], rng: Random) -> MoveJson:
    """The play that gains most. All are tried in the same deals, so that luck cancels out."""
    assert view["you"] is not None
    seat = view["you"]["seat"]
    moves = [parse_move(play, seat) for play in plays]
    totals, spent = [0.0] * len(moves), 0
    for hand in sample_hands(view, rules, DEALS, rng):
        for index, move in enumerate(moves):
            result, work = _play_out(hand, move)
            totals[index] += _worth(hand, result, rules.side_of(seat))
            spent += work
        if spent >= MOVES:
            break
    return plays[totals.index(max(totals))]


def _play_out(hand: Hand, move: Move) -> tuple[HandEnded, int]:
    """The result if after `move` every seat is greedy, and how many moves were made or weighed."""
    work = 0
    for _ in range(DEPTH):
        hand = hand.after(take_turn(hand, move))
        work += 1
        if result := hand_result(hand):
            return result, work
        moves = turn_moves(hand)
        if len(moves) > 1 and hand.rules.plays_score:
            work += len(moves)
            moves = best_scoring(hand, moves)
        move = max(moves, key=_weight)
    return played_out(hand, went_out=None), work


def _weight(move: Move) -> int:
    return move.tile.pips if move.tile else 0


def _worth(hand: Hand, result: HandEnded, side: int) -> float:
    """What a side gains on its rivals. Winning the match is worth as much as the target."""
    rules, points = hand.rules, list(result.points)
    gain = (points.pop(side) - fmean(points)) * (-1 if rules.low_wins else 1)
    sheet = (*hand.start.ledger.sheet, result.points)
    if not rules.is_complete(sheet):
        return gain
    has_won = rules.places(sheet, len(result.points))[side] == 1
    return gain + (rules.target or 1) * (1 if has_won else -1)
