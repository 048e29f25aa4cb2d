"""A forfeit's score, a bye's result and league points."""

import pytest

from tests.tournaments.api.organiser import Organiser
from tests.tournaments.services.event import TRAINS, Event, swiss


def change(cast, event, **settings):
    return cast.organiser.patch(f"tournaments/{event.id}/", settings)


def test_a_change_reaches_the_forfeits_and_byes_of_earlier_rounds(cast):
    event, api = Event(cast, 3, swiss(2)).start(), Organiser(cast.organiser)
    table = event.ready()[0]
    event.score(table, absent=[True, False])

    def scores():
        return [row["scores"] for row in api.rows(f"tournaments/{event.id}/pairings/", round=1)]

    usual = scores()
    change(cast, event, forfeit_score=[40, 20], bye_result="nothing")
    assert scores() == [[20, 40], None]
    assert api.rows(f"pairings/{table.id}/results/")[0]["scores"] == [20, 40]
    absentee = event.row(table.sides[0][0].seed)
    assert (absentee.played, absentee.points_for, absentee.points_against) == (1, 20, 40)
    assert sum(row.wins for row in event.standings()) == 1
    change(cast, event, forfeit_score=None, bye_result="win")
    assert scores() == usual


def test_the_usual_order_follows_league_points_on_and_off(cast):
    event = Event(cast, 2, swiss(1)).start().play_out()
    changed = change(cast, event, league_points={"win": 3}).json()
    assert changed["stages"][0]["metrics"] == ["league_points", "difference", "points_for"]
    assert (changed["league_points"]["draw"], event.row(1).metrics["league_points"]) == (0, 3)
    changed = change(cast, event, league_points=None).json()
    assert changed["stages"][0]["metrics"][0] == "wins"


@pytest.mark.parametrize("setting", [{"forfeit_score": [0, 90]}, {"league_points": {"win": 2}}])
def test_a_larger_table_is_refused_with_both_settings_named(cast, setting):
    answer = change(cast, Event(cast, 0, swiss(1), rules=TRAINS, table_size=4), **setting)
    assert answer.status_code == 422
    assert all(name in answer.content.decode() for name in ("table_size", *setting))


def test_what_is_not_such_numbers_is_refused(cast):
    event = Event(cast, 0, swiss(1))
    lists = ([], [40], [40, 20, 0], [20, 40], [40, -1], [40, "20"], [40, None], "40-20", {})
    records = ({"wins": 3}, {"win": -1}, {"win": 1.5}, {"win": True}, {"win": None}, [3], 3)
    bodies = [{"forfeit_score": each} for each in lists] + [{"league_points": r} for r in records]
    assert [body for body in bodies if change(cast, event, **body).status_code != 400] == []
