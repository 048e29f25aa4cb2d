"""A season's table."""

from uuid import UUID

import pytest

from tests.support.cast import refusal
from tests.tournaments.seasons.club import duel, listed, new_season, night, totals
from tournaments import services
from tournaments.seasons.points import season_table


def test_only_finished_events_of_the_season_count(cast):
    season = UUID(new_season(cast, attendance_points=2))
    duel(cast, "03-06", "Ada Ben", season=season)
    outside = duel(cast, "03-13", "Ben Cy")
    running = duel(cast, "03-20", "Cy Ada", rounds=2, season=season)
    assert totals(cast, season) == [(1, "Ada", 3), (2, "Ben", 2)]
    changed = cast.organiser.patch(f"tournaments/{outside.id}/", {"season": str(season)}).json()
    assert changed["season"] == str(season)
    assert totals(cast, season) == [(1, "Ben", 5), (2, "Ada", 3), (3, "Cy", 2)]
    running.beat(2, 1)
    assert totals(cast, season) == [(1, "Ada", 6), (2, "Ben", 5), (2, "Cy", 5)]
    assert "Changed the settings: “Season”." in outside.log()
    assert running.do(services.copy_tournament, running.tournament, "Next").season_id == season


def test_points_by_place_are_shared_whole_and_only_the_best_events_count(cast):
    season = new_season(cast, points="places", place_points=[10, 8], best=1)
    second = night(cast, "03-13", "Ada Ben Cy Di", season=UUID(season))
    second.play_round()
    first = duel(cast, "03-06", "Ada Ben", season=UUID(season))
    assert second.places() == {1: 1, 2: 1, 3: 3, 4: 3}
    assert totals(cast, season) == [(1, "Ada", 10), (1, "Ben", 10), (3, "Cy", 0), (3, "Di", 0)]
    ada, ben, *_ = (row["events"] for row in listed(cast, f"seasons/{season}/standings/"))
    assert [tuple(each.values()) for each in ada] == [
        (str(first.id), 10, True),
        (str(second.id), 10, False),
    ]
    assert [each["counted"] for each in ben] == [False, True]
    cast.organiser.patch(f"seasons/{season}/", {"best": None})
    assert totals(cast, season)[:2] == [(1, "Ada", 20), (2, "Ben", 18)]


def test_equal_totals_share_a_place_and_the_next_is_skipped():
    rows = season_table({"a": {1: 3}, "b": {1: 1, 2: 2}, "c": {2: 1}}, None)
    assert [row.place for row in rows] == [1, 1, 3]


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"points": "places"}, "place_points_required"),
        ({"place_points": [10, -1]}, "out_of_range"),
        ({"best": 0}, "out_of_range"),
        ({"attendance_points": 10**6}, "out_of_range"),
        ({"points": "luck"}, "malformed"),
    ],
)
def test_terms_that_make_no_season_are_refused(cast, terms, code):
    assert refusal(cast.organiser.patch(f"seasons/{new_season(cast)}/", terms)) == (400, code)


def test_a_season_belongs_to_its_club_and_goes_only_when_it_is_empty(cast):
    theirs = cast.rival.post("clubs/hilltop/seasons/", {"name": "2026", "points": "wins"}).json()
    season = new_season(cast)
    event = f"tournaments/{duel(cast, '03-06', 'Ada Ben', season=UUID(season)).id}/"
    assert refusal(cast.organiser.patch(event, {"season": theirs["id"]})) == (422, "unknown_season")
    assert refusal(cast.organiser.delete(f"seasons/{season}/")) == (409, "season_in_use")
    cast.organiser.patch(event, {"season": None})
    assert totals(cast, season) == []
    assert cast.organiser.delete(f"seasons/{season}/").status_code == 204
