"""What a league's boards, an annulment and a disqualification come to."""

from uuid import UUID

from django.urls import reverse

from tests.tournaments.leagues.league import League
from tests.tournaments.seasons.club import (
    history,
    listed,
    new_season,
    night,
    ratings,
    totals,
    verified,
    versus,
)
from tests.tournaments.services.event import ROUND_ROBIN
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.seasons.presenters.exports import export_club
from tournaments.seasons.services.history import catch_up
from tournaments.seasons.services.imports import import_sheet
from tournaments.seasons.sheets.reader import read_sheet

BOARDS = [
    {"count": 2, "players": 1},
    {"count": 1, "players": 2, "rules": {"target": 121}, "best_of": 3},
]


def played_league(cast, **given):
    league = League(cast, squad=4, boards=BOARDS, **given).start()
    first = ("A1 61-40 B1", "A2 v -", "A1 A3 121-9,80-121,121-100 B2 B3")
    second = ("B1 61-0 A1", "B2 30-61 A2", "B1 B2 121-60,121-70 A1 A2")
    league.enter("AB", boards=league.card(*first))
    league.enter("BA", boards=league.card(*second))
    return league


def test_boards_are_rated_and_are_a_players_wins(cast):
    season = new_season(cast)
    league = played_league(cast, season=season)
    matches = {row["name"]: row["matches"] for row in listed(cast, "clubs/harbour/ratings/")}
    assert matches == {"A1": 7, "A2": 3, "A3": 3, "B1": 4, "B2": 6, "B3": 3}
    wins = {name: total for _, name, total in totals(cast, season)}
    assert wins == {"A1": 2, "A2": 2, "A3": 1, "B1": 2, "B2": 1, "B3": 0}
    assert versus(cast, "A1", "B1") == [(4, 1, 3), (0, 0, 0)]
    assert (history(cast, "A4"), verified(cast.club)) == ([], True)
    card = reverse("fixture", args=[league.fixtures()["AB"]["id"]])
    for shown in map(cast.stranger.client.get, (f"/tournaments/{league.id}/averages/", card)):
        assert f'href="/players/{league.players["A1"]}/"' in shown.text


def test_boards_are_rated_on_their_fixtures_date_even_if_it_is_moved_afterwards(cast):
    league = played_league(cast)
    before = ratings(cast)
    league.secretary.send(league.at("AB", "schedule/"), 200, starts_at="2128-01-01T20:00")
    assert verified(cast.club)
    assert ratings(cast) != before


def test_a_leagues_export_gives_another_club_the_same_ratings(cast):
    played_league(cast)
    sheet = read_sheet(export_club(OPERATOR, cast.club).data)
    import_sheet(OPERATOR, cast.rival.club, sheet)
    catch_up(cast.rival.club)
    assert ratings(cast, "hilltop") == ratings(cast)
    assert import_sheet(OPERATOR, cast.club, sheet)[1] is None
    for event in cast.rival.club.tournaments.all():
        for page in ("", "standings/", "rules/"):
            assert cast.stranger.client.get(f"/tournaments/{event.id}/{page}").status_code == 200


def test_the_disqualified_are_rated_but_score_nothing_and_the_annulled_count_nowhere(cast):
    season = new_season(cast, attendance_points=1)
    event = night(cast, "03-06", "Ada Ben Cy Di", stage=ROUND_ROBIN, season=UUID(season))
    event.play_round()
    event.play_round()
    event.do(services.withdraw_entry, event.entry(2), annul=True)
    event.play_out()
    event.do(services.disqualify_entry, event.entry(1), "Signalling")
    assert list(ratings(cast)) == ["Ada", "Cy", "Di"]
    assert totals(cast, season) == [(1, "Cy", 2), (2, "Di", 1)]
    assert (history(cast, "Ada"), history(cast, "Ben")) == ([("2026-03-06", 3, 2)], [])
    event.do(services.reinstate_entry, event.entry(1))
    assert totals(cast, season)[0] == (1, "Ada", 3)
