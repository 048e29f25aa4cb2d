from collections import Counter
from itertools import chain, permutations

import numpy as np
import pytest

from games.bots.master import grids
from games.bots.master.belief import believe
from games.bots.master.deals import fitting_deals
from games.bots.master.following import position_of
from games.engine import parse_tile, view
from tests.games.bots.master.positions import GAMES, game_of, states_of
from tests.games.engine.tables import Table, tiles


def position_at(table, preset, **options):
    return position_of(table.view(table.state.turn), game_of(preset, **options))


def chance_of_holding(racks, weights, tile):
    return weights[racks & grids.grid_of([parse_tile(tile)]) > 0].sum() / weights.sum()


@pytest.mark.parametrize("preset", GAMES)
def test_every_deal_shares_out_the_unseen_tiles_and_the_true_one_is_among_them(preset):
    game, rng, found = game_of(preset), np.random.default_rng(0), 0
    for state in list(states_of(preset, seed=5))[:-1][:120]:
        held = np.array(list(map(grids.grid_of, state.tiles)))[:, None]
        position = position_of(view(state, state.turn), game)
        racks = fitting_deals(position, 600, rng).racks
        assert (grids.count_tiles(racks) == grids.count_tiles(held)).all()
        assert (racks.sum(axis=0) == grids.union(racks)).all()
        assert not (racks & position.table.laid).any()
        assert (racks[state.turn] == held[state.turn]).all()
        if len(np.unique(racks, axis=1).T) < 30:
            assert (racks == held).all(axis=0).any()
            found += 1
    assert found


def test_nobody_holds_a_double_above_a_forced_lead_or_a_number_that_they_passed_on():
    table = Table("block").deal("4-4 1-4 0-0 0-1 0-2 1-1 1-2", "2-3 3-3 3-5 2-5 0-5 0-6 3-6")
    table.play("4-4", "pass")
    deals = fitting_deals(position_at(table, "block"), 2000, np.random.default_rng(0))
    possible = grids.union(deals.racks[1])
    assert possible == grids.grid_of(
        tiles("0-3 0-5 0-6 1-3 1-5 1-6 2-2 2-3 2-5 2-6 3-3 3-5 3-6 5-6")
    )


def test_a_tile_drawn_later_is_as_likely_as_counting_every_deal_makes_it():
    """Seat 1 was dealt no 6, 1 or 2, and has since kept one tile that is no 1 or 2.

    Its 5-5 was one of the seven in 49 deals of 52. Then seven tiles could be the one that it kept.
    """
    mine, theirs = "6-6 2-6 1-2 1-3 2-4 2-5 1-5", "0-0 0-3 0-4 0-5 3-3 3-4 5-5"
    table = Table("draw").deal(mine, theirs, boneyard="1-6 0-6 1-4 2-2")
    table.play("6-6", "draw", "1-6 left", "2-6 right", "draw", "draw", "1-4 left")
    table.play("2-5 right", "5-5 right")
    deals = fitting_deals(position_at(table, "draw"), 60_000, np.random.default_rng(0))
    six, one = (chance_of_holding(deals.racks[1], deals.weights, tile) for tile in ("0-6", "0-1"))
    assert (six, one) == (pytest.approx(7 / 52, abs=0.004), 0)


def late_positions_with_two_seats_restricted():
    game = game_of("partnership")
    for state in chain.from_iterable(states_of("partnership", seed) for seed in range(20)):
        hidden = [tile for n, held in enumerate(state.tiles) if n != state.turn for tile in held]
        if state.hand and len(hidden) == 7:
            position = position_of(view(state, state.turn), game)
            lacks = np.delete(position.table.lacks[:, 0], state.turn) & grids.grid_of(hidden)
            if len(set(lacks) - {0}) > 1:
                yield state, position


def test_deals_are_equally_likely_however_unequally_the_seats_are_restricted():
    state, position = next(late_positions_with_two_seats_restricted())
    deals = fitting_deals(position, 60_000, np.random.default_rng(0))
    others = [seat for seat in range(4) if seat != state.turn]
    shares = Counter()
    for racks, weight in zip(deals.racks[others].T.tolist(), deals.weights, strict=True):
        shares[tuple(racks)] += weight / deals.weights.sum()

    cuts = np.cumsum([len(state.tiles[seat]) for seat in others])[:-1]
    unseen = [grids.grid_of([tile]) for seat in others for tile in state.tiles[seat]]
    every = {
        tuple(int(part.sum()) for part in np.split(np.array(order), cuts))
        for order in permutations(unseen)
    }
    lacks = position.table.lacks[others, 0].tolist()
    fitting = {deal for deal in every if not any(map(int.__and__, deal, lacks))}
    assert 1 < len(fitting) < len(every)
    assert shares == pytest.approx(dict.fromkeys(fitting, 1 / len(fitting)), rel=0.2)


def test_a_beginners_plays_leave_many_deals_to_judge_by():
    game, rng = game_of("partnership"), np.random.default_rng(0)
    late = [s for seed in range(8) for s in states_of("partnership", seed, target=1) if s.hand][::7]
    beliefs = [believe(position_of(view(s, s.turn), game), 10_000, 0, rng) for s in late]
    assert min(belief.effective_deals for belief in beliefs) > 50


def test_a_seat_that_leads_a_light_double_is_thought_shrewd_and_to_hold_that_number():
    table = Table("partnership", 4).deal("1-1 1-2", "0-0 0-1 2-3 3-4 4-6 5-6 0-6", "2-2", "3-3")
    table.play("1-1")
    belief = believe(position_at(table, "partnership"), 4000, 0.25, np.random.default_rng(0))
    ones, twos = (chance_of_holding(belief.racks[0], belief.chances, t) for t in ("1-5", "2-5"))
    assert belief.greed[0] @ belief.chances < 0.1
    assert ones > 0.3 + 0.05 > twos
