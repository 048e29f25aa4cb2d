"""What holds of the rating formula, whatever is played."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.seasons import careers
from tournaments.seasons.formula import START, START_UNCERTAINTY, RatedMatch, Skill, rate

DAY = date(2026, 3, 6)
skills = st.builds(Skill, st.floats(800, 2200), st.floats(10, START_UNCERTAINTY), day=st.just(DAY))


def match(sides, scores, target=200, low_wins=False):
    places = [1 + sum(o < s if low_wins else o > s for o in scores) for s in scores]
    return RatedMatch([list(side) for side in sides.split()], scores, places, target, low_wins)


@st.composite
def tables(draw):
    sides = draw(st.sampled_from(["a b", "ab cd", "a b c", "a b c d e"]))
    scores = [draw(st.integers(0, 300)) for _ in sides.split()]
    played = match(sides, scores, draw(st.sampled_from([None, 61, 200])), draw(st.booleans()))
    return played, {player: draw(skills) for player in sides.replace(" ", "")}


def after(*matches, known=(), day=DAY):
    found = dict(known)
    rate(found, matches, day)
    return found


def test_the_manuals_example():
    found = after(match("ab cd", [204, 88]))
    assert [round(found[player].rating, 1) for player in "ac"] == [1534.9, 1465.1]
    assert round(found["a"].uncertainty, 1) == 146.2


@given(tables())
def test_a_match_makes_everyone_better_known(table):
    played, known = table
    for player, skill in after(played, known=known).items():
        assert 0 < skill.uncertainty < known[player].uncertainty
        assert skill.matches == known[player].matches + 1


@given(tables())
def test_the_order_of_the_sides_does_not_matter(table):
    played, known = table
    turned = RatedMatch(*(each[::-1] for each in played[:3]), *played[3:])
    one, other = after(played, known=known), after(turned, known=known)
    for player in known:
        assert one[player][:2] == pytest.approx(other[player][:2])


@given(tables())
def test_among_newcomers_points_only_change_hands_and_follow_the_places(table):
    played, _ = table
    found = after(played)
    assert sum(each.rating - START for each in found.values()) == pytest.approx(0, abs=1e-6)
    by_place = [
        found[side[0]].rating for _, side in sorted(zip(played.places, played.sides, strict=True))
    ]
    assert [round(each, 6) for each in by_place] == sorted(
        (round(r, 6) for r in by_place), reverse=True
    )


@given(skills, skills, st.integers(0, 198))
def test_a_wider_win_earns_more_and_a_whitewash_never_costs(a, b, lost):
    def gain(score):
        return after(match("a b", [200, score]), known={"a": a, "b": b})["a"].rating - a.rating

    assert gain(0) >= gain(lost) > gain(lost + 1)
    assert gain(0) > 0


@given(st.integers(200, 999), st.integers(0, 199))
def test_nothing_counts_beyond_the_target_and_only_its_share_counts(won, lost):
    usual = after(match("a b", [200, lost]))
    assert after(match("a b", [won, lost])) == usual
    assert after(match("a b", [400, 2 * lost], target=400)) == usual


def test_low_wins_and_a_resignation_go_by_the_places():
    trains = after(match("a b c", [40, 90, 160], None, low_wins=True))
    assert trains["a"].rating > trains["b"].rating > trains["c"].rating
    resigned = after(RatedMatch([["a"], ["b"]], [150, 20], [2, 1], 200))
    assert resigned["b"].rating > START > resigned["a"].rating


@given(st.integers(1, 20_000))
def test_time_away_lets_a_rating_move_further_but_no_further_than_a_newcomers(days):
    known, win = {"a": Skill(START, 50, 40, DAY)}, match("a b", [200, 0])
    later = after(win, known=known, day=DAY + timedelta(days))
    assert after(win, known=known)["a"].rating < later["a"].rating <= after(win)["a"].rating


@given(st.lists(tables(), max_size=4), st.lists(tables(), max_size=4))
def test_taking_matches_out_of_a_career_leaves_it_as_if_they_were_never_played(kept, gone):
    kept, gone = ([played for played, _ in each] for each in (kept, gone))
    both = careers.added({}, careers.counted(kept + gone)["a"])
    assert careers.added(both, careers.counted([], gone)["a"]) == careers.counted(kept)["a"]
