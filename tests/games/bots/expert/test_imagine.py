from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games.bots.expert.deals import Pile, deal, stack
from games.bots.expert.evidence import read_tells
from games.bots.expert.imagine import imagine
from games.bots.expert.worlds import first, union
from games.engine import Deal, legal_moves, parse_tile
from games.engine.tiles import tile_set
from tests.games.engine.tables import Table, tiles

WORLDS = first(64)


def held(hand, world):
    return frozenset(tile for tile, worlds in hand.items() if worlds >> world & 1)


def random_hand(preset, seats, seed):
    """Yields the match before each move, with the tiles that each seat is known to lack."""
    rng = Random(seed)
    match = Table(preset, seats).do(Deal(rng.randbytes(32)))
    lacks = [set() for _ in range(seats)]
    while match.state.hand:
        yield match, lacks
        move, numbers = rng.choice(legal_moves(match.state, match.state.turn)), match.view()["ends"]
        if move.action == "draw":
            lacks[move.seat] = set()
        elif move.action == "pass":
            lacks[move.seat] |= {t for t in tile_set(9) if any(map(t.fits, numbers.values()))}
        match.do(move)


@pytest.mark.parametrize(("preset", "seats"), [("partnership", 4), ("all-fives", 3), ("cuban", 4)])
def test_every_imagined_deal_fits_what_the_seat_has_seen(preset, seats):
    for match, lacks in random_hand(preset, seats, seed=3):
        state = match.state
        imagined, _ = imagine(match.view(state.turn), state.rules, WORLDS, Random(0))
        off_the_line = {*state.hand.boneyard, *(tile for own in state.tiles for tile in own)}
        for world in range(0, 64, 9):
            hands = [held(hand, world) for hand in imagined.holdings]
            boneyard = [tile for tile, worlds in imagined.boneyard if worlds >> world & 1]
            dealt = [*boneyard, *(tile for hand in hands for tile in hand)]
            assert hands[state.turn] == set(state.tiles[state.turn])
            assert list(map(len, hands)) == list(map(len, state.tiles))
            assert len(boneyard) == len(state.hand.boneyard) * state.rules.draw
            assert len(dealt) == len(off_the_line.intersection(dealt))
            assert not any(hand & lacked for hand, lacked in zip(hands, lacks, strict=True))


def test_an_imagined_hand_knows_who_led_it_and_how_early_it_is():
    match = (
        Table("puerto-rican", 4).deal("0-1", "6-6", "0-2", "0-3").play("6-6").do(Deal(bytes(32)))
    )
    imagined, _ = imagine(match.view(1), match.state.rules, WORLDS, Random(0))
    assert (imagined.leader, imagined.number) == (1, 1)


def test_the_reserve_is_left_out_of_an_imagined_boneyard():
    match = Table("draw", reserve=3).do(Deal(bytes(32)))
    imagined, _ = imagine(match.view(match.state.turn), match.state.rules, WORLDS, Random(0))
    assert sum(worlds.bit_count() for _, worlds in imagined.boneyard) == 64 * (14 - 3)


@pytest.mark.parametrize("seed", range(12))
def test_the_evidence_never_rules_out_the_true_deal(seed):
    for match, _ in random_hand("all-fives", 2, seed):
        seats = read_tells(match.view(), match.state.rules)
        for tells, own in zip(seats, match.state.tiles, strict=True):
            piles = [Pile(lot.size, lot.impossible, {}) for lot in tells.lots]
            assert sum(map(len, deal(own, piles, 1, Random(0)))) == len(own)


def test_the_possible_deals_come_up_equally_often():
    six = tiles("0-0 0-1 0-2 1-1 1-2 2-2")
    piles = [Pile(2, set(six[:2]), {}), Pile(2, set(six[1:3]), {}), Pile(2, set(), {})]
    possible = {
        (frozenset(order[:2]), frozenset(order[2:4]))
        for order in permutations(six)
        if piles[0].impossible.isdisjoint(order[:2]) and piles[1].impossible.isdisjoint(order[2:4])
    }
    one, two, _ = deal(six, piles, first(6000), Random(0))
    counts = Counter((held(one, world), held(two, world)) for world in range(6000))
    assert set(counts) == possible
    assert all(n == pytest.approx(6000 / len(possible), rel=0.25) for n in counts.values())


def test_no_tile_is_much_likelier_than_another_to_be_drawn_first():
    left = worlds = first(8000)
    firsts = Counter()
    (_, pile) = deal(tile_set(5), [Pile(7, set(), {}), Pile(14, set(), {})], worlds, Random(0))
    for tile, where in stack(pile, Random(0)):
        firsts[tile] += (where & left).bit_count()
        left &= ~where
    assert left == 0
    assert all(n == pytest.approx(8000 / 21, rel=0.6) for n in firsts.values())


def opening(*moves):
    own, other = "5-5 0-1 0-2 0-3 1-1 1-2 4-4", "1-5 5-6 2-2 2-3 2-4 3-3 3-4"
    rest = " ".join(tile.name for tile in tile_set(6) if tile not in tiles(f"{own} {other}"))
    match = Table("block").deal(own, other, boneyard=rest).play("5-5", *moves)
    imagined, greedy = imagine(match.view(0), match.state.rules, first(4000), Random(0))
    return imagined.holdings[1], greedy[1]


def test_a_forced_lead_shows_that_nobody_holds_a_higher_double():
    hand, _ = opening("5-6 left")
    assert parse_tile("6-6") not in hand
    assert parse_tile("3-3") in hand


def test_a_light_play_tells_against_heavier_tiles_without_ruling_them_out():
    hand, greedy = opening("1-5 left")
    heavier = union(hand.get(tile, 0) for tile in tiles("2-5 3-5 4-5 5-6"))
    assert (heavier & greedy).bit_count() < 40
    assert (heavier & ~greedy).bit_count() > 100


def test_an_opponent_that_passed_over_a_heavier_tile_is_not_taken_for_greedy():
    _, greedy = opening("1-5 left", "1-1 left", "5-6 right")
    assert greedy == 0


def test_a_heavy_play_makes_greed_likelier_than_a_light_one():
    (_, after_heavy), (_, after_light) = opening("5-6 left"), opening("1-5 left")
    assert after_heavy.bit_count() > 3400 > after_light.bit_count()
