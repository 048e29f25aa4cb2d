"""The two ways to say who is winning: from one seat, and with all the tiles face up."""

from typing import NamedTuple

import numpy as np

from games.bots.master import search
from games.bots.master.belief import believe
from games.bots.master.following import distinct_plays, position_of
from games.bots.master.game import Game
from games.bots.master.grids import Floats, grid_of
from games.bots.master.network import learned
from games.bots.master.odds import chances_after, match_chances
from games.bots.master.playout import NOBODY, Outcomes, play_out
from games.bots.simple import turn_moves
from games.engine import MoveJson, State, View, view

RACKS = 10_000  # that the network judges, to weigh the deals of one choice
TILES = 50_000  # still to be played, in all the play-outs of one choice
FEWEST_DEALS, MOST_DEALS = 400, 1500
STANDARD_ERRORS = 2.5  # more than the usual 2, since the best of several plays was picked out

FACE_UP_PLAY_OUTS = 400
# With the deal fixed, the network would repeat one game and be sure of its result.
FACE_UP_WHIM = 2.0


class Judgement(NamedTuple):
    """Each of a seat's legal plays, in the order of `moves`."""

    moves: list[MoveJson]
    chances: Floats
    hand_chances: Floats
    margins: Floats  # the gap to the best play that sampling alone could explain


def judge(seen: View, game: Game, rng: np.random.Generator) -> Judgement | None:
    """What the seat in turn may hope for, if all play well. None if it has no real choice."""
    if len(moves := turn_moves(seen)) < 2:
        return None
    position = position_of(seen, game)
    plays, which = distinct_plays(position.table, moves)
    if len(plays.table) == 1:
        return None
    belief = believe(position, RACKS, greed=0, rng=rng)
    deals = TILES // (len(plays.table) * search.tiles_to_come(position.table))
    deals = min(max(deals, FEWEST_DEALS), MOST_DEALS)
    match, hand = search.try_plays(position, belief, plays, deals, rng)
    chances = match.mean(axis=1)
    # The deals are a sample of those that were weighed, and those a sample of all that fit.
    error = (match - match[chances.argmax()]).std(axis=1) * np.sqrt(
        1 / deals + 1 / belief.effective_deals
    )
    hand_chances = (1 + hand.mean(axis=1)) / 2
    return Judgement(moves, chances[which], hand_chances[which], STANDARD_ERRORS * error[which])


def at_the_start(game: Game) -> float:
    needs, lead = np.full((2, 1), game.target), np.array([0 if game.lead_is_forced(0) else 1])
    return float(match_chances(learned(game.name).odds, game, needs, lead)[0])


def face_up(state: State, game: Game, rng: np.random.Generator) -> float:
    """Side 0's chance in a hand in play. Each seat plays on without seeing the others' tiles."""
    position = position_of(view(state, None), game)
    position.table.racks[:, 0] = [grid_of(held) for held in state.tiles]
    tables = position.table.afresh(np.zeros(FACE_UP_PLAY_OUTS, np.intp))
    tables.stack(rng)
    taste = search.taste_of(np.zeros(tables.racks.shape, np.bool_), FACE_UP_WHIM, rng)
    outcomes = play_out(tables, taste)
    return float(chances_after(game, position.table.leader, position.is_last_hand, outcomes).mean())


def between_hands(state: State, game: Game) -> float:
    """Side 0's chance once a hand has ended."""
    if state.places:
        return 0.5 + 0.5 * (state.places[1] - state.places[0])
    last = state.ledger.last_hand
    assert last is not None
    winner = NOBODY if last.result.winner is None else last.result.winner
    ended = Outcomes(game.target - np.array(state.scores)[:, None], np.array([winner]))
    return float(chances_after(game, last.leader, state.ledger.time_called, ended)[0])
