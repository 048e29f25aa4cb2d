"""The engine follows the master's model of each game, so that the two cannot drift apart."""

from collections import defaultdict

import numpy as np
import pytest

from games.bots.master import grids
from games.bots.master.following import distinct_plays, position_of
from games.bots.master.odds import next_lead
from games.bots.master.playout import NOBODY, best_at_each, play_out
from games.bots.master.tables import Tables
from games.bots.simple import turn_moves
from games.engine import Deal, parse_move, view
from games.engine.tiles import count_pips
from tests.games.bots.master.positions import GAMES, after, game_of, states_of

HOUSE_RULES = [
    ("partnership", {"first_lead": "highest_double", "later_leads": "winner", "target": 60}),
    ("draw", {"first_lead": "free", "later_leads": "rotate"}),
    ("all-fives", {"target": 42}),
]


def play_at_random(game, states):
    """All at once, from deals with one leader. Returns the outcomes, and each table's choices."""
    hands, rng, choices = [s.hand for s in states], np.random.default_rng(1), defaultdict(list)
    racks = np.array([list(map(grids.grid_of, hand.held())) for hand in hands]).T.copy()
    needs = game.target - np.array([state.scores for state in states]).T
    forced = np.array([hand.start.lead is not None for hand in hands])
    tables = Tables.dealt(game, racks, needs, hands[0].turn, forced)
    tables.pile = np.array([grids.grid_of([tile]) for hand in hands for tile in hand.boneyard])
    tables.next_draw = tables.origin * len(hands[0].boneyard)

    def taste(after, plays):
        liking = rng.random(len(after)).astype(np.float32)
        for made in best_at_each(plays.table, liking):
            offered = np.flatnonzero(plays.table == plays.table[made])
            choices[after.origin[made]].append((listed(plays, offered), *listed(plays, [made])))
        return liking

    return play_out(tables, taste), choices


def listed(plays, which):
    return [(plays.end[n], plays.inner[n], plays.outer[n]) for n in which]


def follow(game, state, choices):
    """The state once the engine has made those choices, from just the plays that were offered."""
    while state.hand:
        seen = view(state, state.turn)
        moves = turn_moves(seen)
        move = moves[0]
        if len(moves) > 1:
            plays, which = distinct_plays(position_of(seen, game).table, moves)
            results = [after(state, parse_move(each, state.turn)) for each in moves]
            outcomes = [(s.scores, s.hand and sorted(s.hand.ends.values())) for s in results]
            assert all(outcomes[n] == outcomes[which.index(play)] for n, play in enumerate(which))
            if len(distinct := listed(plays, range(len(plays.table)))) > 1:
                offered, made = choices.pop(0)
                assert sorted(offered) == distinct
                move = moves[which.index(distinct.index(made))]
        state = after(state, parse_move(move, state.turn))
    assert choices == []
    return state


@pytest.mark.parametrize(("preset", "options"), [*((name, {}) for name in GAMES), *HOUSE_RULES])
def test_the_engine_offers_the_same_plays_and_reaches_the_same_result(preset, options):
    game, by_leader = game_of(preset, **options), defaultdict(list)
    for seed in range(8):
        for state in states_of(preset, seed, **options):
            if state.hand and not state.hand.history:
                by_leader[state.turn].append(state)
    for leader, states in by_leader.items():
        outcomes, choices = play_at_random(game, states)
        leads = next_lead(game, leader, outcomes)
        for table, dealt in enumerate(states):
            ended = follow(game, dealt, choices[table])
            winner = ended.ledger.last_hand.result.winner
            assert tuple(game.target - outcomes.needs[:, table]) == ended.scores
            assert outcomes.winner[table] == (NOBODY if winner is None else winner)
            assert (outcomes.needs[:, table].min() <= 0) == ended.is_over
            if not ended.is_over:
                start = after(ended, Deal(bytes(32))).hand.start
                assert leads[table] == (0 if start.lead else 1 - 2 * (start.leader % 2))


@pytest.mark.parametrize("preset", GAMES)
def test_a_position_is_read_from_a_view_as_the_engine_has_it(preset):
    game = game_of(preset)
    for state in list(states_of(preset, seed=3))[:-1]:
        table, held = position_of(view(state, state.turn), game).table, state.hand.held()
        assert table.turn == state.turn
        assert list(table.sizes[:, 0]) == list(map(len, held))
        assert tuple(game.target - table.needs[:, 0]) == state.scores
        assert [end for end in table.ends[:, 0] if end < 7] == list(state.hand.ends.values())
        assert grids.count_pips(table.racks[state.turn]) == count_pips(held[state.turn])
        if not table.drawn[0]:
            assert not any(map(np.bitwise_and, map(grids.grid_of, held), table.lacks[:, 0]))
