from datetime import UTC, date, datetime, timedelta

import pytest
from icalendar import Calendar

from games.base.refusals import AgainstRules
from tests.support.cast import refusal
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.leagues.league import SEASON, League
from tests.tournaments.web.visitors import phone_of, words
from tournaments.services.leagues.nights import strike_out


def dates(league):
    return {each["round"]: each["starts_at"] for each in league.fixtures().values()}


def events(league, actor=None, **query):
    answer = (actor or league.cast.stranger).client.get(
        f"/api/v1/{league.path}calendar.ics", query, headers={"Accept": "text/calendar"}
    )
    assert answer.headers["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(each["summary"]): each for each in Calendar.from_ical(answer.content).events}


def test_divisions_share_dates_that_keep_the_local_time_and_skip_what_is_struck_out(cast):
    league = League(cast, "ABC DE", stages=[SEASON | {"skip_dates": ["2127-10-23"]}]).start()
    assert list(dates(league).values())[:3] == [
        "2127-10-16T19:30:00Z",
        "2127-10-30T20:30:00Z",
        "2127-11-06T20:30:00Z",
    ]
    fixtures = league.fixtures()
    assert sorted(fixtures) == ["AB", "AC", "BA", "BC", "CA", "CB", "DE", "ED"]
    assert all(each["venue"] == f"The {teams[0]} Arms" for teams, each in fixtures.items())
    assert (fixtures["ED"]["starts_at"], fixtures["ED"]["group"]) == (dates(league)[2], 2)
    assert {each["starts_at"] for each in league.rows("pairings/", status="bye")} == {None}


def test_striking_out_a_date_later_moves_all_but_what_is_played_or_rearranged(cast):
    league = League(cast, "ABCD").start()
    played, moved = league.fixtures(round=2)
    league.enter(played, scores=[2, 1])
    league.secretary.send(league.at(moved, "schedule/"), 200, starts_at="2127-10-24T20:00")
    before = league.fixtures()
    cast.organiser.patch(league.path, {"stages": [SEASON | {"skip_dates": ["2127-10-23"]}]})
    after = league.fixtures()
    changed = {each["round"] for key, each in after.items() if each != before[key]}
    assert (changed, dates(league)[3]) == ({3, 4, 5, 6}, "2127-11-06T20:30:00Z")


def test_the_draft_notes_a_venue_clash_only_where_it_cannot_be_helped(cast):
    shared = {"A": "The Crown", "B": "the crown"}
    assert League(cast, "ABCDE", 0, shared).draft()["notes"] == []
    notes = League(cast, "ABCDEF", 0, shared | {"C": "The Crown"}).draft()["notes"]
    assert len(notes) > 1
    assert {note["code"] for note in notes} == {"venue_clash"}


def test_teams_swap_in_the_draft_only_within_their_division(cast):
    league = League(cast, "AB CD", 0)
    swap = {"version": league.draft()["version"], "entries": [*map(league.teams.get, "AC")]}
    assert refusal(cast.organiser.post(f"{league.path}draft/swap/", swap)) == (422, "not_in_draw")
    swap["entries"] = [*map(league.teams.get, "AB")]
    first = league.secretary.send(f"{league.path}draft/swap/", 200, **swap)["tables"][0]
    assert (first["names"], first["venue"]) == (["B", "A"], "The B Arms")


def test_a_captains_request_counts_when_the_other_sends_the_same(cast):
    league = League(cast).start()
    route, was = league.at("AB", "schedule/"), league.fixtures()["AB"]["starts_at"]
    asked = league.actor("A1").post(route, {"starts_at": "2127-12-01T20:00"}).json()
    again = league.actor("A1").post(route, {"starts_at": "2127-12-01T20:00"}).json()
    other = league.actor("B1").post(route, {"starts_at": "2127-12-02T20:00"}).json()
    assert asked["starts_at"] == again["starts_at"] == other["starts_at"] == was
    assert [each["side"] for each in other["move_requests"]] == [0, 1]
    agreed = league.actor("B1").post(route, {"starts_at": "2127-12-01T21:00+01:00"}).json()
    assert (agreed["starts_at"], agreed["move_requests"]) == ("2127-12-01T20:00:00Z", [])
    league.enter("AB", scores=[2, 1])
    assert refusal(league.actor("A1").post(route, {"venue": "Hall"})) == (403, "organisers_only")
    assert refusal(cast.organiser.post(route, {})) == (400, "malformed")
    assert "Round 1: moved A – B." in [line["text"] for line in league.rows("log/")]


def test_a_card_is_overdue_a_day_after_the_start_unless_the_fixture_is_postponed(cast):
    league, now = League(cast).start(), datetime.now(UTC)
    for teams, hours in {"AB": 25, "BA": 23}.items():
        began = (now - timedelta(hours=hours)).isoformat()
        league.secretary.send(league.at(teams, "schedule/"), 200, starts_at=began)
    assert [each["overdue"] for each in league.fixtures().values()] == [True, False]
    assert list(league.fixtures(overdue="true")) == ["AB"]
    postponed = league.secretary.send(league.at("AB", "schedule/"), 200, starts_at=None)
    assert (postponed["status"], postponed["overdue"]) == ("ready", False)


def test_the_calendar_follows_a_moved_fixture_under_the_same_uid(cast):
    league = League(cast, "ABC").start()
    before = events(league)
    assert len(before) == 6
    body = {"starts_at": "2127-07-01T20:00", "venue": "Hall; upstairs, left"}
    league.secretary.send(league.at("AB", "schedule/"), 200, **body)
    league.secretary.send(league.at("BA", "schedule/"), 200, starts_at=None)
    after = events(league, entry=league.teams["A"])
    assert sorted(after) == ["A – B", "A – C", "C – A"]
    old, new = before["A – B"], after["A – B"]
    assert (new["uid"], new["location"]) == (old["uid"], body["venue"])
    assert new["sequence"] > old["sequence"]
    assert b"DTSTART:21270701T190000Z" in new.to_ical()
    unknown = cast.stranger.get(f"{league.path}calendar.ics", entry=league.id)
    assert refusal(unknown) == (404, "not_found")


@pytest.mark.parametrize("day", [date(2127, 10, 24), date(2127, 10, 9)])
def test_striking_out_a_day_that_is_no_match_night_is_refused(cast, day):
    stage = League(cast).tournament.stages.get()
    with pytest.raises(AgainstRules, match=f"{day} is not a match night"):
        strike_out(cast.organiser.caller, stage, [date(2127, 10, 23), day])


def test_only_the_secretary_can_move_a_fixture_years_back(cast):
    league, last_year = League(cast).start(), {"starts_at": "2020-10-16T20:30"}
    asked = league.actor("A1").post(league.at("AB", "schedule/"), last_year)
    assert refusal(asked) == (422, "in_the_past")
    league.secretary.send(league.at("AB", "schedule/"), 200, **last_year)
    assert league.fixtures()["AB"]["starts_at"].startswith("2020")


@pytest.mark.parametrize(("year", "is_doubted"), [(2127, False), (2128, True), (2172, True)])
def test_all_who_see_a_request_for_a_far_date_are_asked_to_check_its_year(cast, year, is_doubted):
    league = League(cast).start()
    league.actor("A1").post(league.at("AB", "schedule/"), {"starts_at": f"{year}-10-18T20:30"})
    fixture = league.fixtures()["AB"]["id"]
    readers = [phone_of(league.players[name]) for name in ("A1", "B1")]
    pages = [words(phone.get(f"/fixtures/{fixture}/")) for phone in readers]
    pages.append(Organiser(cast.organiser.user).open("fixture", league.id, fixture).html)
    assert ["Check the year" in page for page in pages] == [is_doubted] * 3
