import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.pairing import (
    MatchupState,
    Outcome,
    Section,
    double_elimination,
    keep_apart,
    resolve,
    resolve_match,
    single_elimination,
)

CASES = Path(__file__).parents[2] / "cases" / "brackets.jsonl"


def seeds(entries):
    return list(range(1, entries + 1))


def in_state(progress, state):
    return [matchup for matchup in progress.matches.values() if matchup.state is state]


def first_round(progress):
    return [
        list(matchup.sides) for matchup in progress.matches.values() if matchup.match.round == 1
    ]


def play_out(bracket, entries, winner=min, outcomes=(), withdrawn=()):
    outcomes = dict(outcomes)
    while not (progress := resolve(bracket, seeds(entries), outcomes, withdrawn)).finished:
        ready = in_state(progress, MatchupState.READY)
        assert ready, "the knockout is stuck"
        outcomes |= {
            matchup.match.key: Outcome(matchup.sides, winner(matchup.sides)) for matchup in ready
        }
    return progress, outcomes


@pytest.mark.parametrize("case", [json.loads(line) for line in CASES.read_text().splitlines()])
def test_agrees_with_an_independent_implementation(case):
    entries = case["entries"]
    if case["format"] == "double_elimination":
        bracket = double_elimination(entries)
    else:
        bracket = single_elimination(entries, third_place=case.get("third_place", False))
    progress, outcomes = play_out(bracket, entries)
    assert first_round(progress) == case["first_round"]
    assert len(outcomes) == case["matches"]
    assert [progress.places[seed] for seed in seeds(entries)] == case["places"]


def test_a_loser_who_meets_a_bye_moves_on_unaided():
    progress = resolve(double_elimination(7), seeds(7), {"W1-2": Outcome((4, 5), 4)})
    assert (progress.matches["L1-1"].state, progress.matches["L1-1"].winner) == (
        MatchupState.BYE,
        5,
    )
    assert 5 in progress.matches["L2-1"].sides
    assert 5 not in progress.places


def test_a_slot_fed_by_a_bye_and_an_undecided_match_stays_undecided():
    progress = resolve(double_elimination(7), seeds(7), {})
    assert progress.matches["L1-1"].state is MatchupState.UNDECIDED
    assert progress.matches["W2-1"].state is MatchupState.UNDECIDED
    assert progress.matches["W2-1"].sides == (1, None)


def test_a_match_opens_as_soon_as_both_its_sides_are_known():
    progress = resolve(single_elimination(5), seeds(5), {})
    assert [matchup.sides for matchup in in_state(progress, MatchupState.READY)] == [(4, 5), (2, 3)]


@pytest.mark.parametrize(
    ("reset", "finals", "matches", "first", "second"),
    [(True, [1], 6, 1, 2), (True, [2, 1], 7, 1, 2), (True, [2, 2], 7, 2, 1), (False, [2], 6, 2, 1)],
)
def test_the_finals_of_a_double_elimination_of_four(reset, finals, matches, first, second):
    winners = iter([1, 2, 1, 3, 2, *finals])
    progress, outcomes = play_out(double_elimination(4, reset=reset), 4, lambda _: next(winners))
    assert len(outcomes) == matches
    assert progress.champion == first
    assert progress.places == {first: 1, second: 2, 3: 3, 4: 4}


@pytest.mark.parametrize("third_place", [False, True])
def test_when_a_semi_final_is_deserted_the_winner_of_the_other_is_champion(third_place):
    outcomes = {"W1-1": Outcome((1, 4), None), "W1-2": Outcome((2, 3), 3)}
    progress = resolve(single_elimination(4, third_place=third_place), seeds(4), outcomes)
    assert progress.finished
    assert progress.champion == 3
    assert progress.places[2] == 3
    assert progress.places[1] == progress.places[4] == (4 if third_place else 3)


def test_a_withdrawal_gives_each_would_be_opponent_a_walkover():
    progress, outcomes = play_out(double_elimination(4), 4, withdrawn=[1])
    assert [matchup.winner for matchup in in_state(progress, MatchupState.WALKOVER)] == [4, 3]
    assert (progress.champion, progress.places[1], len(outcomes)) == (2, 4, 4)


def test_a_walkover_stands_when_its_winner_plays_on_and_then_withdraws():
    outcomes = {"W1-2": Outcome((4, 5), 4), "W2-1": Outcome((8, 4), 8)}
    progress = resolve(single_elimination(8), seeds(8), outcomes, withdrawn=[1, 8])
    assert progress.matches["W1-1"].winner == 8
    assert progress.stale == ()
    assert 4 in progress.places


@pytest.mark.parametrize("build", [single_elimination, double_elimination])
@pytest.mark.parametrize("entries", [0, 1, 2, 3, 5, 8])
def test_when_everyone_has_withdrawn_nobody_plays_and_nobody_wins(build, entries):
    progress = resolve(build(entries), seeds(entries), {}, withdrawn=seeds(entries))
    assert progress.finished
    assert progress.champion is None


@pytest.mark.parametrize("build", [single_elimination, double_elimination])
def test_a_lone_entry_is_champion(build):
    assert resolve(build(1), [1], {}).places == {1: 1}


def test_three_entries_need_no_match_for_third_place():
    progress, outcomes = play_out(single_elimination(3, third_place=True), 3)
    assert (len(outcomes), progress.places) == (2, {1: 1, 2: 2, 3: 3})


def test_one_open_table_keeps_the_knockout_unfinished():
    bracket = single_elimination(4, third_place=True)
    _, outcomes = play_out(bracket, 4)
    del outcomes["T"]
    progress = resolve(bracket, seeds(4), outcomes)
    assert not progress.finished
    assert progress.places == {1: 1, 2: 2}


def test_swapping_two_unplayed_seeds_leaves_other_results():
    progress = resolve(
        single_elimination(8), [1, 2, 3, 4, 5, 7, 6, 8], {"W1-1": Outcome((1, 8), 8)}
    )
    assert progress.matches["W1-1"].winner == 8
    assert first_round(progress) == [[1, 8], [4, 5], [2, 6], [3, 7]]
    assert progress.stale == ()


def test_a_changed_winner_makes_only_its_dependants_stale():
    bracket = single_elimination(8, third_place=True)
    _, outcomes = play_out(bracket, 8)
    progress = resolve(bracket, seeds(8), outcomes | {"W1-1": Outcome((1, 8), 8)})
    assert list(progress.stale) == bracket.dependants("W1-1") == ["W2-1", "F1", "T"]
    assert progress.matches["W2-1"].sides == (8, 4)


def test_a_drop_is_a_dependant_too():
    bracket = double_elimination(4)
    assert bracket.next_after("W1-1") == ("W2-1", "L1-1")
    assert bracket.dependants("W1-1") == ["W2-1", "L1-1", "L2-1", "F1", "F2"]
    assert bracket.dependants("F2") == []


@pytest.mark.parametrize(("entries", "first_possible"), [(8, 3), (16, 4), (32, 5), (64, 7)])
def test_crossed_drops_put_off_rematches(entries, first_possible):
    for seed in range(10):
        progress, _ = play_out(double_elimination(entries), entries, Random(seed).choice)
        early = [
            frozenset(matchup.sides)
            for key, matchup in progress.matches.items()
            if matchup.match.section is Section.WINNERS
            or (
                matchup.match.section is Section.LOSERS
                and int(key[1:].split("-")[0]) < first_possible
            )
        ]
        assert len(set(early)) == len(early)


def assert_places_count_those_ahead(places, entries):
    assert sorted(places) == seeds(entries)
    ordered = sorted(places.values())
    assert all(place == ordered.index(place) + 1 for place in ordered)


@given(st.integers(2, 40), st.booleans(), st.integers())
def test_single_elimination_puts_out_one_entry_a_match(entries, third_place, seed):
    bracket = single_elimination(entries, third_place=third_place)
    progress, outcomes = play_out(bracket, entries, Random(seed).choice)
    assert len(outcomes) == entries - 1 + (third_place and entries > 3)
    byes = [
        matchup.winner
        for matchup in in_state(progress, MatchupState.BYE)
        if matchup.match.round == 1
    ]
    assert sorted(byes) == seeds(len(byes))
    assert_places_count_those_ahead(progress.places, entries)


@given(st.integers(2, 40), st.integers())
def test_in_double_elimination_all_but_the_champion_lose_twice(entries, seed):
    progress, outcomes = play_out(double_elimination(entries), entries, Random(seed).choice)
    losses = Counter(matchup.loser for matchup in in_state(progress, MatchupState.DECIDED))
    champions_losses = losses.pop(progress.champion, 0)
    assert champions_losses < 2
    assert list(losses.values()) == [2] * (entries - 1)
    assert len(outcomes) == 2 * entries - 2 + ("F2" in outcomes)
    assert_places_count_those_ahead(progress.places, entries)


@given(st.integers(2, 20), st.booleans(), st.integers())
def test_voids_and_withdrawals_never_stall_a_knockout_or_undo_a_result(entries, double, seed):
    lot = Random(seed)
    bracket = (
        double_elimination(entries) if double else single_elimination(entries, third_place=True)
    )
    outcomes, withdrawn = {}, set()
    while not (progress := resolve(bracket, seeds(entries), outcomes, withdrawn)).finished:
        ready = in_state(progress, MatchupState.READY)
        playing = [side for matchup in ready for side in matchup.sides]
        assert len(set(playing) - withdrawn - set(progress.places)) == len(playing) > 0
        matchup = lot.choice(ready)
        outcomes[matchup.match.key] = Outcome(matchup.sides, lot.choice([*matchup.sides * 3, None]))
        if lot.random() < 0.3:
            withdrawn.add(lot.randint(1, entries))
    assert progress.stale == ()
    assert sorted(progress.places) == seeds(entries)


def test_one_match_resolves_from_its_feeders_alone():
    bracket = double_elimination(11)
    progress, outcomes = play_out(bracket, 11, Random(1).choice, withdrawn=[3])
    for key, match in bracket.matches.items():
        feeders = {f.key: progress.matches[f.key] for f in match.feeds if match.round > 1}
        matchup = resolve_match(match, feeders, seeds(11), outcomes.get(key), [3])
        assert matchup == progress.matches[key]


def test_ten_thousand_entries_fit():
    bracket = double_elimination(10_000)
    progress = resolve(bracket, seeds(10_000), {})
    assert sum(None not in sides for sides in first_round(progress)) == 10_000 - 8_192
    tables = {(match.round, match.position) for match in bracket.matches.values()}
    assert len(tables) == len(bracket.matches)


def test_keeping_apart_moves_the_lower_seed_as_little_as_it_can():
    assert keep_apart(seeds(8), [{1, 8}]) == [1, 2, 3, 4, 5, 6, 8, 7]
    assert keep_apart(seeds(8), [{1, 2}, {3, 99}]) == seeds(8)


@pytest.mark.parametrize("entries", range(4))
def test_keeping_apart_takes_nobodys_bye_and_may_be_impossible(entries):
    assert keep_apart(seeds(entries), [{1, 2}, {2, 3}]) == seeds(entries)


@given(st.sets(st.integers(1, 16), max_size=8))
def test_a_club_of_up_to_half_the_field_is_kept_apart(club):
    seeding = keep_apart(seeds(16), [club])
    assert sorted(seeding) == seeds(16)
    assert not any(map(club.issuperset, first_round(resolve(single_elimination(16), seeding, {}))))


def test_of_two_with_byes_who_would_meet_at_once_either_may_move():
    assert keep_apart(seeds(5), [{2, 3}]) == [2, 1, 3, 4, 5]


@given(st.lists(st.integers(0, 3), min_size=2, max_size=24))
def test_group_mates_meet_at_once_only_where_one_group_is_over_half_of_those_who_play(group_of):
    field = range(len(group_of))
    groups = [{entry for entry in field if group_of[entry] == group} for group in range(4)]
    seeding = keep_apart(list(field), groups)
    progress = resolve(single_elimination(len(field)), seeding, {})
    first = [each.sides for each in in_state(progress, MatchupState.READY) if each.match.round == 1]
    playing = [entry for sides in first for entry in sides]
    assert sorted(playing) == list(field[-len(playing) :])
    largest = max(Counter(group_of[entry] for entry in playing).values())
    mates = sum(group_of[one] == group_of[other] for one, other in first)
    assert mates == max(0, largest - len(first))
