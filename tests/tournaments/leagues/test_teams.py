from uuid import UUID

from tests.support.cast import refusal
from tests.tournaments.leagues.league import SEASON, SHORT, League, setup
from tournaments import services
from tournaments.clubs.models import Player
from tournaments.services import list_entries
from tournaments.services.leagues.team_lists import enter_teams


def teams(league, path=None):
    rows = league.secretary.rows(f"{path or league.path}entries/")
    return {each["team_name"]: each for each in rows}


def squads(league):
    return {name: [p["name"] for p in team["players"]] for name, team in teams(league).items()}


def player(league, name):
    return Player.objects.get(id=league.players[name])


def test_a_league_is_refused_what_no_league_can_be(cast):
    faults = [
        ({"play": "online"}, "impossible_format"),
        ({"boards": []}, "out_of_range"),
        ({"boards": [{"count": 61, "players": 1}]}, "out_of_range"),
        ({"boards": [{"count": 1, "players": 3}]}, "bad_boards"),
        ({"boards": [{"count": 1, "players": 1, "best_of": 2}]}, "bad_boards"),
        ({"boards": [{"count": 1, "players": 1, "target": 121}]}, "bad_boards"),
        ({"boards": [{"count": 1, "players": 1, "rules": {"target": "x"}}]}, "bad_rules"),
        ({"boards": [None]}, "malformed"),
        ({"boards": None}, "invalid_stage"),
        ({"stages": [SEASON | {"best_of": 3}]}, "invalid_stage"),
        ({"stages": [SEASON | {"skip_dates": ["Christmas"]}]}, "malformed"),
    ]
    for given, code in faults:
        assert refusal(cast.organiser.post("tournaments/", setup(**given)))[1] == code, given


def test_boards_decide_on_partners_and_are_fixed_once_published(cast):
    league = League(cast, rules={"preset": "partnership"})
    shown = league.secretary.read(league.path)
    assert (shown["entry_size"], shown["play"], shown["boards"]) == (0, "table", SHORT)
    assert [b.game.partners for b in league.tournament.stages.get().boards] == [False, False, True]
    league.start()
    assert cast.organiser.patch(league.path, shown).status_code == 200
    assert refusal(cast.organiser.patch(league.path, {"boards": SHORT[:1]})) == (
        409,
        "rules_frozen",
    )


def test_a_team_has_a_name_of_its_own_and_a_squad_that_nobody_else_has(cast):
    league, entries = League(cast, "A"), "entries/"
    crowd = [
        str(each.id)
        for each in Player.objects.bulk_create(
            Player(club=cast.club, name=f"P{n}") for n in range(31)
        )
    ]
    for body, code in [
        ({}, "bad_name"),
        ({"team_name": "a"}, "team_name_taken"),
        ({"team_name": "B", "players": [league.players["A1"]]}, "already_entered"),
        ({"team_name": "B", "players": crowd}, "wrong_entry_size"),
        ({"team_name": "B", "captain": crowd[0]}, "not_in_squad"),
        ({"team_name": "B", "players": [str(cast.player("Bot", "greedy").id)]}, "needs_real_tiles"),
        ({"team_name": "B", "group": 0}, "out_of_range"),
    ]:
        assert refusal(cast.organiser.post(league.path + entries, body))[1] == code, body
    for route, body in {"walk-ins/": {"names": []}, "bots/": {}, "sign-up-link/": {}}.items():
        assert refusal(cast.organiser.post(league.path + route, body))[1] == "wrong_entry_size"
    empty = league.secretary.send(league.path + entries, team_name="B", group=2)
    assert (empty["players"], empty["captain"], empty["group"]) == ([], None, 2)
    assert refusal(cast.organiser.post(f"{league.path}start/")) == (422, "too_few_entries")


def test_a_change_of_venue_leaves_past_fixtures_where_they_were(cast):
    league = League(cast, "ABC").start()
    league.enter("AB", scores=[2, 1])
    route = f"entries/{league.teams['A']}/"
    changed = cast.organiser.patch(route, {"venue": "Hall", "players": [league.players["A2"]]})
    assert changed.json()["captain"] is None
    assert [league.fixtures()[each]["venue"] for each in ("AB", "AC")] == ["The A Arms", "Hall"]
    assert refusal(cast.organiser.patch(route, {"group": 2})) == (409, "already_drawn")
    assert refusal(cast.organiser.patch(route, {"team_name": ""})) == (400, "bad_name")


def test_the_next_season_has_two_up_and_two_down_and_no_dates(cast):
    league = League(cast, "ABCD EFGH", 1, stages=[SEASON | {"cycles": 1}]).start()
    for key, fixture in league.fixtures().items():
        scores = [2, 1] if key[0] > key[1] else [1, 2]  # the later letter wins
        league.secretary.send(f"pairings/{fixture['id']}/results/", scores=scores)
    league.secretary.send(f"entries/{league.teams['H']}/disqualify/", 200, reason="Ringers")
    route, body = f"{league.path}copy/", {"name": "Next", "promote": 2}
    assert refusal(cast.organiser.post(route, body)) == (422, "cannot_promote")
    copy = league.secretary.send(route, **body, with_entries=True)
    again = teams(league, f"tournaments/{copy['id']}/")
    assert [name for name, team in again.items() if team["group"] == 1] == list("CDFG")
    assert (again["G"]["captain"], again["G"]["venue"]) == (league.players["G1"], "The G Arms")
    assert (copy["boards"], copy["stages"][0]["first_date"]) == (SHORT, None)


def test_a_list_with_a_team_column_makes_and_adds_to_squads(cast):
    league = League(cast, "A", 1)
    data = b"Team,Name\nA,A1\na,Ann Lee\nCrown,Bo Dahl\n,Cy Roe\n"
    for _ in range(2):
        listed = list_entries.read_entries(cast.organiser.caller, league.tournament, data)
        list_entries.enter_list(cast.organiser.caller, league.tournament, listed)
        assert squads(league) == {"A": ["A1", "Ann Lee"], "Crown": ["Bo Dahl", "Cy Roe"]}


def test_pasted_teams_take_their_venues_and_divisions(cast):
    league = League(cast, "A", 0)
    pasted = b"A, Hall, 2\n\nCrown B, The Crown, High St\nDivision 3\nSwan"
    enter_teams(cast.organiser.caller, league.tournament, pasted)
    assert {name: (each["venue"], each["group"]) for name, each in teams(league).items()} == {
        "A": ("Hall", 2),
        "Crown B": ("The Crown, High St", 1),
        "Swan": ("", 3),
    }


def test_a_pasted_captain_joins_the_squad_once(cast):
    league = League(cast, "A", 2)
    for _ in range(2):
        pasted = b"Team,Captain\nA,A2\nSwan,Zoe Quill\nBell,"
        enter_teams(cast.organiser.caller, league.tournament, pasted)
    assert squads(league) == {"A": ["A1", "A2"], "Swan": ["Zoe Quill"], "Bell": []}
    zoe = str(Player.objects.get(name="Zoe Quill").id)
    captains = {name: team["captain"] for name, team in teams(league).items()}
    assert captains == {"A": league.players["A2"], "Swan": zoe, "Bell": None}


def test_a_late_team_is_told_how_to_get_in(cast):
    league = League(cast, "ABC").start()
    answer = cast.organiser.post(f"{league.path}entries/", {"team_name": "Late"})
    assert refusal(answer) == (409, "too_late")
    assert "Take them back" in answer.json()["detail"]


def test_a_player_listed_twice_is_merged_with_both_their_boards(cast):
    league = League(cast, squad=4).start()
    league.enter("AB", boards=league.usual_card())
    league.enter("BA", boards=league.card("B1 9-61 A4", "B2 9-61 A2", "B1 B2 9-61 A2 A3"))
    merge = f"players/{league.players['A1']}/merge/"
    assert refusal(cast.organiser.post(merge, {"into": league.players["A2"]}))[1] == "both_played"
    league.secretary.send(merge, 200, into=league.players["A4"])
    assert (league.averages()["A4"], squads(league)["A"]) == ((1, 3, 3, 0), ["A2", "A3", "A4"])
    assert teams(league)["A"]["captain"] == league.players["A4"]
    assert league.fixtures()["AB"]["boards"][0]["players"][0] == [league.players["A4"]]


def test_anonymising_keeps_a_team_and_its_cards_but_nothing_that_names_the_player(cast):
    league = League(cast, venues={"B": "Home of Zed Quill"}).start()
    cast.organiser.patch(f"players/{league.players['B1']}/", {"name": "Zed Quill"})
    cast.organiser.patch(f"entries/{league.teams['B']}/", {"team_name": "Quill's Own"})
    league.secretary.send(league.at("AQuill's Own", "results/"), boards=league.usual_card())
    league.actor("A1").post(league.at("Quill's OwnA", "schedule/"), {"venue": "Zed Quill's shed"})
    for name in ("B1", "A2"):
        services.anonymise_player(cast.organiser.caller, player(league, name))
    assert list(teams(league)) == ["A", "Team 2"]
    assert "Quill" not in str([league.rows(each) for each in ("pairings/", "entries/", "log/")])
    assert league.averages()["Anonymous 1"][1:] == (1, 0, 1)
    copy = services.copy_tournament(
        cast.organiser.caller, league.tournament, "N", with_entries=True
    )
    assert UUID(league.players["B1"]) not in copy.entries.values_list("members__player", flat=True)
    assert copy.entries.count() == 2
