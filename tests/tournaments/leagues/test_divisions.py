"""How the divisions' tables make one order for the whole league."""

from tests.tournaments.leagues.league import SEASON, League

ONCE = SEASON | {"cycles": 1}


def played(league):
    """The earlier letter wins. The second division is larger, so its best has the most points."""
    for teams in league.fixtures():
        league.enter(teams, scores=[2, 1] if teams[0] < teams[1] else [1, 2])
    return league


def test_the_league_is_won_in_its_first_division(cast, settle):
    league = played(League(cast, "AB CDE", stages=[ONCE]).start())
    settle()
    columns = ("name", "place", "group_place", "decided_by")
    assert [tuple(map(row.get, columns)) for row in league.rows("standings/")] == [
        ("A", 1, 1, None),
        ("B", 2, 2, "league_points"),
        ("C", 3, 1, "division"),
        ("D", 4, 2, "league_points"),
        ("E", 5, 3, "league_points"),
    ]
    assert league.secretary.read(league.path)["winners"] == [league.teams["A"]]


def test_a_play_off_takes_the_best_of_each_division(cast, settle):
    final = {"format": "single_elimination", "advance": 2}
    league = played(League(cast, "AB CDE", stages=[ONCE, final]).start())
    settle()
    league.secretary.send(
        f"{league.path}draft/publish/",
        201,
        version=league.secretary.read(f"{league.path}draft/")["version"],
    )
    assert list(league.fixtures(stage=2)) == ["CA"]
