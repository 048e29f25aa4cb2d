"""The pages of a season, of the ratings and of a player."""

import re
from datetime import date, timedelta
from uuid import UUID

import pytest
from django.test import Client

from tests.support.work import settle
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.seasons.club import duel, id_of, new_season, night, ratings
from tests.tournaments.services.event import PARTNERSHIP
from tests.tournaments.web.visitors import (
    MARKUP,
    REFETCH,
    is_escaped,
    overtaken,
    phone_of,
    queries,
    words,
)
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.clubs import change_club
from tournaments.clubs.services.players import change_player
from tournaments.seasons import pages
from tournaments.seasons.presenters.chart import MOST_POINTS, Reading, chart_of
from tournaments.seasons.selectors import seasons
from tournaments.seasons.services import history as upkeep


def addresses(cast, season):
    own = f"/players/{id_of(cast, 'Ada')}/"
    return [own, f"/seasons/{season}/", "/clubs/harbour/ratings/", "/clubs/harbour/"]


def test_a_name_leads_to_a_page_with_the_rating_the_record_and_the_events(cast):
    event = duel(cast, "03-06", "Ada Ben")
    ada = f"/players/{id_of(cast, 'Ada')}/"
    for page in ("", "standings/"):
        assert f'href="{ada}">Ada<' in Client().get(f"/tournaments/{event.id}/{page}").text
    page = Client().get(ada)
    assert f"Rating {ratings(cast)['Ada']:.0f} ± 137 Provisional Won–lost 1–0" in words(page)
    assert "March 6, 2026 1 1 +62" in words(page)
    assert "Most-met opponents Name Matches Won–lost Ben 1 1–0" in words(page)
    assert "<polyline" in page.text
    spare = cast.player("Adda")
    services.merge_player(OPERATOR, spare, id_of(cast, "Ada"))
    assert Client().get(f"/players/{spare.id}/").url == ada


def test_the_grid_strikes_out_what_is_dropped_and_shows_the_latest_events_first(cast, monkeypatch):
    season = UUID(new_season(cast, best=1))
    duel(cast, "03-06", "Ben Ada", season=season)
    duel(cast, "03-13", "Ada Cy", season=season)
    page = Client().get(f"/seasons/{season}/")
    assert "Total Mar 6 Mar 13 1 Ada 1 0 1 1 Ben 1 1 3 Cy 0 0" in words(page)
    assert page.text.count("<del>0</del>") == 1
    assert "1,Ada,1,[0],1" in Client().get(f"/seasons/{season}/standings.csv").text
    monkeypatch.setattr(pages, "EVENTS_ACROSS", 1)
    assert "Total Mar 13 1 Ada 1 1" in words(Client().get(f"/seasons/{season}/"))
    assert "Total Mar 6 1 Ada 1 0" in words(Client().get(f"/seasons/{season}/?events=2"))


def test_names_are_escaped_addresses_never_show_and_more_events_take_no_more_queries(cast):
    season = UUID(new_season(cast))
    duel(cast, "03-06", "Ben Ada", season=season)
    change_player(OPERATOR, cast.club.players.get(name="Ben"), MARKUP, email="ben@example.org")
    few = [queries(Client(), address) for address in addresses(cast, season) * 2][4:]
    for day in ("03-13", "03-20"):
        duel(cast, day, "Ada Cy", season=season)
    assert [queries(Client(), address) for address in addresses(cast, season) * 2][4:] == few
    for page in map(Client().get, addresses(cast, season)):
        assert is_escaped(page)
        assert "example.org" not in page.text


def test_with_ratings_off_no_page_has_one(cast):
    season = UUID(new_season(cast))
    duel(cast, "03-06", "Ada Ben", season=season)
    change_club(OPERATOR, cast.club, ratings=False)
    own, _, listing, club = map(Client().get, addresses(cast, season))
    assert listing.status_code == 404
    for page in (own, club, phone_of(id_of(cast, "Ada")).get("/me/")):
        assert "rating" not in words(page).lower()
        assert "1562" not in page.text


def test_a_player_sees_what_the_evening_did(cast):
    season = UUID(new_season(cast, attendance_points=1))
    duel(cast, "03-06", "Ada Ben", season=season)
    before, phone = ratings(cast)["Ben"], phone_of(id_of(cast, "Ben"))
    event = night(cast, "03-13", "Ben Cy", season=season)
    assert "Your rating" not in words(phone.get("/me/"))
    services.enter_result(OPERATOR, event.pairing(event.table(1)), [100, 0])
    services.catch_up(event.id)
    assert "are being worked out" in words(phone.get("/me/"))
    settle()
    now = ratings(cast)["Ben"]
    shown = words(phone.get("/me/"))
    assert f"Your rating {now:.0f}? +{now - before:.0f} Season points 3 +2" in shown
    assert "Season place 1 was 2" in shown


@pytest.mark.parametrize("which", [0, 1, 2], ids=["player", "season", "ratings"])
def test_a_page_that_the_worker_overtakes_is_right_or_says_that_it_is_behind(
    cast, monkeypatch, which
):
    season = UUID(new_season(cast))
    old = duel(cast, "03-06", "Ada Ben", season=season)
    duel(cast, "03-13", "Ada Ben", season=season)
    monkeypatch.setattr(upkeep, "MATCHES_A_STEP", 0)  # the reader leaves it all to the worker
    monkeypatch.setattr(seasons, "_version", lambda season: object())  # no table outlives a try
    services.enter_result(old.caller, old.pairing(old.table(1)), [0, 100], supersedes=1)

    def work():
        with monkeypatch.context() as worker:
            worker.setattr(upkeep, "MATCHES_A_STEP", 100)
            settle()

    address = addresses(cast, season)[which]
    shown = set(map(words, overtaken(Client(), address, work)))
    work()
    right = words(Client().get(address, headers=REFETCH))
    assert {each for each in shown if "being worked in" not in each} == {right}


def test_a_players_own_page_folds_away_all_but_the_latest_events(cast):
    for day in range(1, 7):
        duel(cast, f"03-0{day}", "Ada Ben")
    listed = phone_of(id_of(cast, "Ada")).get("/me/").text.split('id="earlier"')[1]
    parts = listed.split("</section>")[0].split("<details>")
    assert [part.count("<li>") for part in parts] == [3, 2]


def test_an_organiser_gets_from_an_event_to_its_season(cast):
    season = UUID(new_season(cast))
    event = duel(cast, "03-06", "Ada Ben", season=season)
    client = Client()
    client.force_login(cast.organiser.user)
    assert f'href="/seasons/{season}/"' in client.get(f"/admin/tournaments/{event.id}/").text


def test_a_new_tournament_starts_in_the_current_season_and_can_leave_it(cast):
    admin = Organiser(cast.organiser.user)
    page = admin.open("seasons", "harbour")
    assert "Give whole numbers" in page.press("add", name="Winter", place_points="ten")
    page.press("add", name="Winter", points="places", place_points="10; 8 6")
    season = cast.club.seasons.get(place_points=[10, 8, 6])
    admin.open("new_tournament", "harbour").press("save")
    admin.open("settings", season.tournaments.get().id).press("save", season="")
    assert not season.tournaments.exists()


def test_a_long_history_is_thinned_and_stays_within_the_picture():
    days = [date(2020, 1, 1) + timedelta(weeks=week) for week in range(500)]
    chart = chart_of([Reading(day, 1200 + at * 2, 60) for at, day in enumerate(days)])
    assert (len(chart.line.split()), chart.first.day, chart.last.day) == (MOST_POINTS, *days[::499])
    assert all(0 <= float(each) <= 100 for each in chart.band.replace(",", " ").split())


def test_a_rating_that_has_moved_in_an_unfinished_event_says_so(cast):
    event = duel(cast, "03-06", "Ada Ben", rounds=2)
    own = f"/players/{id_of(cast, 'Ada')}/"
    assert "an event that has not finished" in words(Client().get(own))
    event.play_out()
    assert "an event that has not finished" not in words(Client().get(own))


def test_a_partner_with_whom_one_never_won_is_not_among_the_best(cast):
    duel(cast, "03-06", "Ada&Ben Cy&Di", rules=PARTNERSHIP)
    pages = [words(Client().get(f"/players/{id_of(cast, name)}/")) for name in ("Ada", "Cy")]
    assert ["Best partners" in page for page in pages] == [True, False]


def test_a_seasons_admin_page_lists_the_events_that_are_in_none(cast):
    season = UUID(new_season(cast))
    duel(cast, "03-06", "Ada Ben", season=season)
    admin = Organiser(cast.organiser.user)
    assert "In no season" not in admin.open("season", "harbour", season)
    duel(cast, "03-13", "Ada Ben")
    page = admin.open("season", "harbour", season).html
    assert "Mar 13, 2026" in page.partition("In no season")[2]


def test_a_player_finds_their_own_row_marked_in_the_season_and_the_ratings(cast):
    season = UUID(new_season(cast))
    duel(cast, "03-06", "Ada Ben", season=season)
    for address in (f"/seasons/{season}/", "/clubs/harbour/ratings/"):
        page = phone_of(id_of(cast, "Ben")).get(address).text
        (row,) = re.findall(r"<tr aria-current.*?</tr>", page, re.DOTALL)
        assert ">Ben<" in row
        assert "<tr aria-current" not in Client().get(address).text
