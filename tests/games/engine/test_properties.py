"""What holds under any rules, at any table, whatever is played."""

import json
from functools import reduce
from itertools import accumulate, chain, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.base.refusals import Refusal
from games.engine import (
    BadRules,
    HandStarted,
    Move,
    check_record,
    decide,
    decode_event,
    encode_event,
    evolve,
    export_record,
    legal_moves,
    replay_record,
    resolve_rules,
    view,
    visible_events,
)
from games.engine.events import TileDrawn, TilePlayed
from games.engine.tiles import names, tile_set
from games.engine.variants import options_of
from tests.games.engine.tables import ENGINE_PRESETS, Table, finished, played_at_random

seeds = st.integers(0, 2**32)


def values_of(option):
    """Every choice of an option, or the limits of its range and a few numbers near them."""
    if option.choices or option.type == "boolean":
        return list(option.choices or [False, True])
    return [*range(option.minimum, min(option.minimum + 9, option.maximum or 9)), option.maximum]


def is_playable(raw):
    try:
        resolve_rules(raw)
    except BadRules:
        return False
    return True


@st.composite
def tables(draw, presets=(*ENGINE_PRESETS, "mexican-train", "muggins"), **fixed):
    """A short match of any game, with any of its options that go together."""
    raw = {"preset": draw(st.sampled_from(presets)), **fixed}
    options = options_of(raw["preset"])
    for name in draw(st.permutations(sorted(options.keys() - {"target", "hands", *fixed}))):
        if draw(st.booleans()):
            changed = raw | {name: draw(st.sampled_from(values_of(options[name])))}
            raw = changed if is_playable(changed) else raw
    if "hands" in options:
        raw["hands"] = draw(st.integers(1, 2))
    else:
        by_hands = raw.get("count") == "hands" or "wipe" in options
        raw["target"] = draw(st.integers(1, 3 if by_hands else 60))
    seats = draw(st.sampled_from(resolve_rules(raw).seat_counts))
    return Table(seats=seats, must_have_winner=draw(st.booleans()), **raw)


def some_way_in(table, seed):
    """The table after a number of commands that the seed decides."""
    for _ in islice(played_at_random(table, seed, 0.005), 1 + Random(seed).randrange(45)):
        pass
    return table


@given(tables(), seeds)
@settings(max_examples=60)
def test_tiles_are_conserved_and_every_match_ends(table, seed):
    whole_set = sorted(names(tile_set(table.state.rules.set)))
    for _ in islice(played_at_random(table, seed), 20_000):
        if hand := table.state.hand:
            layout = hand.layout()
            places = (
                *table.state.tiles,
                hand.boneyard,
                *layout.arms.values(),
                {layout.centre, hand.start.hub},
            )
            assert sorted(tile.name for tiles in places for tile in tiles if tile) == whole_set
    assert table.state.status == "finished"
    assert table.state.places.count(1) == 1 or not table.state.must_have_winner


@given(tables(), seeds)
@settings(max_examples=100)
def test_a_hand_goes_on_only_while_it_is_not_over(table, seed):
    for _ in played_at_random(table, seed):
        if (hand := table.state.hand) and hand.history:
            out = [seat for seat, rack in enumerate(hand.racks) if not rack]
            assert not any(hand.rules.goes_out(hand, seat) for seat in out)
            assert hand.turn not in out
            assert not hand.is_blocked()


def attempts(state, seat):
    ends = [
        None,
        "left",
        "right",
        "up",
        "mexican",
        "a",
        "a1",
        *(state.hand.ends if state.hand else ()),
    ]
    tiles = {*state.tiles[seat], *tile_set(2)}
    yield from (Move(seat, action) for action in ("draw", "pass", "muggins"))
    yield from (
        Move(seat, "play", tile, end) for tile in sorted(tiles) for end in dict.fromkeys(ends)
    )


def answer(state, move):
    try:
        decide(state, move)
    except Refusal as refusal:
        return refusal.code, str(refusal), refusal.facts
    return "accepted"


def spellings(listed):
    """A play may leave out the only end that it fits, and a lead may name left or right."""
    for move in listed:
        yield move
        if move.tile and move.end is None:
            yield from (replace(move, end="left"), replace(move, end="right"))
        elif move.tile and sum(other.tile is move.tile for other in listed) == 1:
            yield replace(move, end=None)


@given(tables(), seeds)
@settings(max_examples=150)
def test_every_listed_move_is_accepted_and_every_other_refused(table, seed):
    state = some_way_in(table, seed).state
    for seat in range(state.seats):
        accepted = {move for move in attempts(state, seat) if answer(state, move) == "accepted"}
        assert accepted == set(spellings(legal_moves(state, seat)))


@given(tables(), seeds)
@settings(max_examples=80)
def test_a_replay_from_the_stored_start_of_any_hand_equals_the_full_one(table, seed):
    replayed = table.blank
    stored = 0
    for _ in played_at_random(table, seed, 0.01):
        for event in table.log[stored:]:
            event = decode_event(*encode_event(event))
            replayed = evolve(table.blank if isinstance(event, HandStarted) else replayed, event)
        stored = len(table.log)
        assert replayed == table.state


@given(tables(), seeds)
@settings(max_examples=80)
def test_an_exported_record_replays_to_the_same_result(table, seed):
    state = finished(table, seed, 0.01).state
    record = export_record(state.rules, state.seats, state.must_have_winner, table.log)
    report = check_record(json.loads(json.dumps(record)))
    assert (report["scores"], report["places"]) == (list(state.scores), list(state.places))
    moves = [move for hand in record["hands"] for move in (None, *hand["moves"])]
    assert [move for move, _ in replay_record(record)] == moves


def with_hidden_tiles_permuted(table, viewer, rng):
    """The log of a match that went the same way in public, with other tiles out of sight."""
    at = max(index for index, event in enumerate(table.log) if isinstance(event, HandStarted))
    start, *since = hand = table.log[at:]
    known = {start.lead, *(start.deal[viewer] if viewer is not None else ())}
    known |= {event.tile for event in since if isinstance(event, TilePlayed)}
    known |= {e.tile for e in since if isinstance(e, TileDrawn) and e.seat == viewer}
    hidden = [tile for tile in chain(*start.deal, start.boneyard) if tile not in known]
    while True:
        other = swapped(hand, dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True)))
        # Where a chain stops is public, so only some permutations will do.
        if turns(table.blank, other) == turns(table.blank, hand):
            return table.log[:at] + other
        hidden = rng.sample(hidden, len(hidden) // 2)


def swapped(hand, swap):
    def renamed(tiles):
        return tuple(map(swap.get, tiles, tiles))

    start, *since = hand
    return [
        replace(start, deal=tuple(map(renamed, start.deal)), boneyard=renamed(start.boneyard)),
        *(
            replace(e, tile=swap.get(e.tile, e.tile)) if isinstance(e, TileDrawn) else e
            for e in since
        ),
    ]


def turns(blank, hand):
    return [state.turn for state in accumulate(hand, evolve, initial=blank)]


def all_that_is_shown(blank, log, seat):
    state = reduce(evolve, log, blank)
    errors = [] if seat is None else [answer(state, move) for move in attempts(state, seat)]
    return view(state, seat), visible_events(log, state, seat), errors


@given(tables(), seeds)
@settings(max_examples=120)
def test_permuting_the_hidden_tiles_changes_no_view_event_or_error(table, seed):
    state = some_way_in(table, seed).state
    if state.hand is None:
        return
    for seat in (None, state.turn, (state.turn + 1) % state.seats):
        other = with_hidden_tiles_permuted(table, seat, Random(seed))
        shown = all_that_is_shown(table.blank, table.log, seat)
        assert all_that_is_shown(table.blank, other, seat) == shown
        assert state.hand.start.seed not in json.dumps(shown, default=str)


@pytest.mark.parametrize("preset", ENGINE_PRESETS)
def test_nobody_is_shown_the_tile_that_must_be_led_but_its_holder(preset):
    table = next(played_at_random(Table(preset, 4), seed=1))
    onlooker = json.dumps([table.view(), visible_events(table.log, table.state, None)])
    assert not any(f'"{tile}"' in onlooker for tiles in table.state.tiles for tile in tiles)
