from collections import Counter
from datetime import UTC, date, datetime
from itertools import groupby, islice, pairwise, permutations
from random import Random
from zoneinfo import ZoneInfo

import pytest

from games.base.refusals import AgainstRules
from tournaments.leagues.promotion import next_divisions
from tournaments.leagues.schedule import league_draw, match_nights, numbered, venue_clashes
from tournaments.pairing import round_robin_rounds

SIZES = range(2, 25)


def season(*divisions, cycles=2):
    rounds = range(1, round_robin_rounds(divisions, cycles=cycles) + 1)
    return [league_draw(divisions, number, cycles=cycles).tables for number in rounds]


def fixtures(round):
    return [(home, away) for (home,), (away,) in round]


@pytest.mark.parametrize("size", SIZES)
def test_each_team_hosts_each_other_once_and_plays_once_a_round(size):
    rounds = [fixtures(round) for round in season(range(size))]
    assert sorted(each for round in rounds for each in round) == [*permutations(range(size), 2)]
    for round in rounds:
        assert len({team for each in round for team in each}) == 2 * len(round) == size - size % 2


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", SIZES[2:])
def test_no_three_running_at_home_or_away_and_no_return_the_week_after(size, cycles):
    rounds = [fixtures(round) for round in season(range(size), cycles=cycles)]
    for team in range(size):
        at_home = [each[0] == team for round in rounds for each in round if team in each]
        assert max(len(list(run)) for _, run in groupby(at_home)) <= 2
    for one, following in pairwise(rounds):
        assert not set(map(frozenset, one)) & set(map(frozenset, following))


@pytest.mark.parametrize("size", SIZES)
def test_two_teams_of_one_pub_are_never_both_at_home_whatever_their_seeds(size):
    lot = Random(size)
    for pubs in range(size // 2 + 1):
        sharing = lot.sample(range(size), 2 * pubs)
        venues = {team: place // 2 for place, team in enumerate(sharing)}
        order = numbered(range(size), venues)
        assert sorted(order) == list(range(size))
        assert pubs or order == list(range(size))
        for round in season(order):
            hosts = Counter(venues[home] for home, _ in fixtures(round) if home in venues)
            assert set(hosts.values()) <= {1}
            assert not venue_clashes(round, venues)


def test_divisions_of_different_sizes_each_keep_their_own_schedule():
    together = season("abcdef", "wxyz")
    small = [[each for each in fixtures(round) if each[0] in "wxyz"] for round in together]
    assert small == [*map(fixtures, season("wxyz")), [], [], [], []]


def test_a_third_team_at_a_pub_clashes_with_only_one_of_the_others_at_a_time():
    venues = dict.fromkeys("abc", "Crown")
    notes = [
        n for round in season(numbered("abcdef", venues)) for n in venue_clashes(round, venues)
    ]
    assert {note.code for note in notes} == {"venue_clash"}
    assert all(len(note.entries) == 2 and "c" in note.entries for note in notes)


def test_match_nights_skip_dates_and_keep_the_local_time_when_the_clocks_change():
    first = datetime(2027, 10, 21, 19, 30, tzinfo=UTC)
    nights = match_nights(first, 7, {date(2027, 10, 28)}, ZoneInfo("Europe/London"))
    assert [f"{night:%m-%d %H:%M}" for night in islice(nights, 3)] == [
        "10-21 19:30",
        "11-04 20:30",
        "11-11 20:30",
    ]


def test_promotion_is_between_neighbouring_divisions():
    moved = next_divisions({1: "abcd", 2: "efgh", 4: "ij"}, 2)
    assert ["".join(t for t in "abcdefghij" if moved[t] == n) for n in (1, 2, 4)] == [
        "abef",
        "cdij",
        "gh",
    ]
    assert next_divisions({1: "ab", 2: "cd"}, 0) == {"a": 1, "b": 1, "c": 2, "d": 2}
    with pytest.raises(AgainstRules, match="Division 2 has too few"):
        next_divisions({1: "abcd", 2: "efg", 3: "hijk"}, 2)
