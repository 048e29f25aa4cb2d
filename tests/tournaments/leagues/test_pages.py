from csv import DictReader
from datetime import UTC, datetime, timedelta

from django.test import Client

from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.leagues.league import SEASON, League
from tests.tournaments.web.visitors import MARKUP, is_escaped, phone_of, queries, words
from tournaments.models import Tournament
from tournaments.presenters.exports import export_results


def read(league, page):
    return words(Client().get(f"/{league.path}{page}"))


def test_the_public_pages_show_a_result_wherever_it_belongs(cast):
    league = League(cast, "ABC DE").start()
    league.enter("AB", boards=league.usual_card())
    league.enter("CA", absent=[False, True])
    fine = {"league_points": 4, "reason": "No card"}
    league.secretary.send(f"entries/{league.teams['B']}/penalties/", **fine)
    table = (
        "1 C 1 1 0 0 3 0 2 W 2 A 2 1 0 1 2 4 2 W L 3 B Points off: 4 1 0 0 1 1 2 -4 L Division 2"
    )
    assert table in read(league, "standings/")
    assert "A 2–1 B The A Arms" in read(league, "?results=1")
    assert "Thursday, Oct. 16, 2127 D 8:30 p.m. E The D Arms" in read(league, "?division=2")
    assert "1 A 2–1 Nov 20" in read(league, "grid/")
    assert "% 1 A1 A 1 1 0 100 1 B2 B 1 1 0 100 3 A2" in read(league, "averages/?players=1")
    assert "A1 Captain 2 2 0 100" in read(league, f"teams/{league.teams['A']}/")
    assert "Board 3: Pairs As above, except for this:" in read(league, "rules/")
    card = Client().get(f"/fixtures/{league.fixtures()['AB']['id']}/")
    assert "3 A1 & A3 61–59 B2 & B3" in words(card)


def test_a_player_sees_the_next_fixture_by_date_and_only_the_captain_its_card(cast):
    league = League(cast, "ABCD").start()
    soon = {"starts_at": "2127-01-02T20:00", "venue": MARKUP}
    league.secretary.send(league.at("BA", "schedule/"), 200, **soon)
    player, captain = (phone_of(league.players[name]).get("/me/") for name in ("A2", "A1"))
    assert "Away to B Thursday, Jan. 2, 2127 at 8 p.m." in words(player)
    assert is_escaped(player)
    assert ["Fill in the card" in words(page) for page in (player, captain)] == [False, True]


def test_the_table_and_the_averages_take_no_more_queries_in_a_larger_league(cast):
    counts = []
    for teams in ("AB CD", "EFGH IJKL MN"):
        league = League(cast, teams).start()
        for key, fixture in league.fixtures(round=1).items():
            league.secretary.send(
                f"pairings/{fixture['id']}/results/", boards=league.usual_card(key)
            )
        pages = ("standings/", "averages/", "", "grid/")
        counts.append([queries(Client(), f"/{league.path}{page}") for page in pages])
    assert counts[0] == counts[1]


def test_a_secretary_sets_a_league_up_and_strikes_out_a_date(cast, settle):
    admin = Organiser(cast.organiser.user)
    typed = {"stage1-first_date": "2127-12-18T20:30", "boards2-rules-target": 121}
    page = admin.open("new_tournament", "harbour", query="?kind=league").press("save", **typed)
    league = Tournament.objects.get()
    assert league.boards[1] == {"count": 3, "players": 2, "rules": {"target": 121}}
    teams = admin.open("entries", league.id)
    assert teams.press("paste", pasted="Crown\ncrown").error.startswith("Row 2: Another team")
    teams.press("paste", pasted="Crown, The Crown\nSwan")
    admin.open("control", league.id).press(
        "strike_out", struck="2127-12-25", shown="2127-12-25"
    ).press("start")
    settle()
    page = admin.open("control", league.id).press("publish")
    assert "Thursday, Jan. 1, 2128" in page
    assert not admin.open("settings", league.id).press("save").error
    assert not league.log.filter(action="stages_changed")[1:]
    assert "Swan – Crown" in words(
        admin.client.get(f"/admin/tournaments/{league.id}/print/fixtures/")
    )


def test_a_secretary_sees_what_is_missing_or_disputed_and_settles_it(cast):
    league, admin = League(cast).start(), Organiser(cast.organiser.user)
    past = (datetime.now(UTC) - timedelta(days=2)).isoformat()
    league.secretary.send(league.at("BA", "schedule/"), 200, starts_at=past)
    card = league.usual_card()
    for name, first in {"A1": "A1 61-40 B1", "B1": "A1 40-61 B1"}.items():
        league.actor(name).post(
            league.at("AB", "results/"), {"boards": league.card(first) + card[1:]}
        )
    week = words(admin.client.get(f"/admin/{league.path}fixtures/"))
    assert "Disputed cards 1 A 8:30 p.m. B" in week
    assert "Missing cards 1 B" in week
    page = admin.open("table", league.id, league.fixtures()["AB"]["id"])
    assert page.html.count('class="differs"') == 2
    page.press("confirm:2")
    assert league.fixtures()["AB"]["scores"] == [1, 2]


def test_fixtures_are_taken_back_to_let_a_late_team_in(cast, settle):
    past = SEASON | {"first_date": "2020-01-02T20:00"}
    league, admin = League(cast, "ABC", stages=[past]).start(), Organiser(cast.organiser.user)
    assert admin.open("teams", league.id).press("paste", pasted="D").error.startswith("Row 1:")
    admin.open("fixtures", league.id).press("withdraw").agree()
    admin.open("teams", league.id).press("paste", pasted="D")
    settle()
    draft = admin.open("fixtures", league.id)
    assert draft.html.index("Jan. 2, 2020") < draft.html.index("Jan. 9, 2020")
    draft.press("publish")
    assert len(league.fixtures()) == 12


def test_the_projector_names_divisions_as_the_table_does(cast):
    league = League(cast, "AB CD").start()
    league.enter("AB", boards=league.usual_card())
    shown = read(league, "projector/")
    assert "Division 2" in shown
    assert "Group" not in shown


def test_exported_results_have_each_fixtures_date_and_venue(cast):
    league = League(cast).start()
    sheet = export_results(cast.organiser.caller, league.tournament, "csv").data.decode("utf-8-sig")
    rows = [row for row in DictReader(sheet.splitlines()) if row["Name"] == "A"]
    assert [(row["Date"], row["Venue"]) for row in rows] == [
        ("2127-10-16", "The A Arms"),
        ("2127-10-23", "The B Arms"),
    ]
