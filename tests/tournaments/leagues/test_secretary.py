"""What a league's secretary changes in the admin, before the season and during it."""

import pytest
from django.test import Client

from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.leagues.league import League
from tests.tournaments.web.visitors import words
from tournaments.models import Entry

SECOND_NIGHT = {"struck": "2127-10-23"}


@pytest.fixture
def admin(cast):
    return Organiser(cast.organiser.user)


def nights(league):
    return sorted(fixture["starts_at"][:10] for fixture in league.fixtures().values())


def squad(league, team):
    members = Entry.objects.get(id=league.teams[team]).members.order_by("position")
    return [member.player.name for member in members]


def test_a_tick_that_was_not_saved_counts_when_the_fixtures_are_drawn(cast, admin, settle):
    league = League(cast)
    page = admin.open("fixtures", league.id)
    assert "2127-10-23" in page.typed("start")["shown"]
    page.press("start", **SECOND_NIGHT)
    settle()
    admin.open("fixtures", league.id).press("publish")
    assert nights(league) == ["2127-10-16", "2127-10-30"]


def test_publishing_with_a_new_tick_shows_the_new_draft_first(cast, admin, settle):
    league = League(cast)
    league.draft()
    assert "Check the new draft" in admin.open("fixtures", league.id).press(
        "publish", **SECOND_NIGHT
    )
    settle()
    assert league.fixtures() == {}
    admin.open("fixtures", league.id).press("publish")
    assert nights(league) == ["2127-10-16", "2127-10-30"]


def test_a_player_of_another_team_is_moved_after_a_question(cast, admin):
    league = League(cast).start()
    asked = admin.open("team", league.id, league.teams["A"]).press("add", names="B2")
    assert asked.question == ["B2 plays for B already."]
    (move,) = asked.setback.question.options
    asked.send(dict(asked.setback.fields) | {move.field: move.value})
    assert (squad(league, "A"), squad(league, "B")) == (["A1", "A2", "A3", "B2"], ["B1", "B3"])
    assert [line["text"] for line in league.rows("log/")[1::-1]] == [
        "Took B2 out of the squad of B.",
        "Added B2 to the squad of A.",
    ]


def test_the_question_says_if_the_player_to_move_is_a_captain(cast, admin):
    league = League(cast).start()
    asked = admin.open("team", league.id, league.teams["A"]).press("add", names="B1")
    assert asked.question == ["B1 is the captain of B, which would then have none."]


def test_withdrawing_a_team_asks_first_and_cancels_its_nights_in_the_calendar(cast, admin):
    league = League(cast).start()
    asked = admin.open("entry", league.id, league.teams["B"]).press("withdraw")
    assert asked.question == ["B forfeits the matches that are still to be played."]
    asked.agree()
    calendar = cast.stranger.get(f"{league.path}calendar.ics")
    assert calendar.text.count("STATUS:CANCELLED") == 2


def test_league_points_can_be_deducted_where_the_usual_ones_are_given(cast, admin):
    league = League(cast).start()
    league.enter("AB", boards=league.usual_card())
    page = admin.open("entry", league.id, league.teams["A"])
    assert page.html.index("League points to deduct") < page.html.index("Boards to deduct")
    page.press("penalise", league_points=1, reason="Late card")
    assert "A Points off: 1 1 1 0 0 2 1 1" in words(Client().get(f"/{league.path}standings/"))


def test_a_copy_promotes_teams_only_from_a_season_that_is_over(cast, admin):
    league = League(cast, "AB CD").start()
    assert admin.open("copy", league.id).typed("save")["promote"] == ["0"]
    for teams in league.fixtures():
        league.enter(teams, absent=[False, True])
    assert admin.open("copy", league.id).typed("save")["promote"] == ["2"]
