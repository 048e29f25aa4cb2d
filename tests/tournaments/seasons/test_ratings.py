"""Ratings, history and versus, as results come, change and go."""

import json
from datetime import date

import pytest
from django.core.management import call_command

from tests.support.cast import refusal
from tests.support.work import run_task, settle, sweep
from tests.tournaments.seasons.club import (
    duel,
    history,
    id_of,
    listed,
    night,
    ratings,
    verified,
    versus,
)
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, TRAINS
from tournaments import services
from tournaments.clubs.services.clubs import change_club
from tournaments.seasons import formula
from tournaments.seasons.formula import RatedMatch
from tournaments.seasons.models import Career, MatchDay, Placing, RatingPoint
from tournaments.seasons.services import history as upkeep


def by_formula(*days):
    """Each day is its date and its matches, each as a winner, a loser and their scores."""
    skills = {}
    for day, *matches in days:
        rated = [RatedMatch([[won], [lost]], scores, [1, 2], 100) for won, lost, *scores in matches]
        formula.rate(skills, rated, date.fromisoformat(f"2026-{day}"))
    return {name: round(skill.rating, 1) for name, skill in skills.items()}


def test_matches_are_rated_by_date_and_an_old_correction_reaches_today(cast):
    duel(cast, "03-13", "Ben Cy", (100, 10))
    old = duel(cast, "03-06", "Ada Ben", (100, 40))
    later = ("03-13", ("Ben", "Cy", 100, 10))
    assert ratings(cast) == by_formula(("03-06", ("Ada", "Ben", 100, 40)), later)
    old.beat(2, 1, (100, 70))
    assert ratings(cast) == by_formula(("03-06", ("Ben", "Ada", 100, 70)), later)
    first = listed(cast, "clubs/harbour/ratings/")[0]
    assert (first["name"], first["matches"], first["provisional"]) == ("Ben", 2, True)
    assert versus(cast, "Ada", "Ben") == [(1, 0, 1), (0, 0, 0)]
    old.do(services.void_table, old.pairing(old.table(1)), supersedes=2)
    assert ratings(cast) == by_formula(later)
    assert (history(cast, "Ada"), versus(cast, "Ada", "Ben")[0]) == ([], (0, 0, 0))
    assert verified(cast.club)


def test_a_reader_gets_tonights_results_but_leaves_the_past_to_the_worker(cast):
    old = duel(cast, "03-06", "Ada Ben")
    tonight = night(cast, "03-13", "Ada Ben", rounds=2)
    stored = set(RatingPoint.objects.values_list())
    services.enter_result(tonight.caller, tonight.pairing(tonight.table(1)), [100, 0])
    assert set(RatingPoint.objects.values_list()) == stored
    assert listed(cast, "clubs/harbour/ratings/")[0]["matches"] == 2
    assert set(RatingPoint.objects.values_list()) > stored

    before = ratings(cast)
    services.enter_result(old.caller, old.pairing(old.table(1)), [0, 100], supersedes=1)
    assert ratings(cast) == before
    settle()
    assert ratings(cast) != before


def test_a_long_past_is_worked_out_in_short_tasks(cast, monkeypatch):
    first, *_ = [duel(cast, f"03-0{day}", "Ada Ben") for day in range(1, 5)]
    monkeypatch.setattr(upkeep, "MATCHES_A_STEP", 1)
    services.enter_result(first.caller, first.pairing(first.table(1)), [0, 100], supersedes=1)
    tasks, turns = [task for task in sweep() if task[0] == "seasons.catch_up"], 0
    while tasks:
        tasks, turns = run_task(*tasks[0]), turns + 1
    assert turns == 6  # the event, its day and three more, and one that finds nothing left
    assert verified(cast.club)


def test_byes_and_forfeits_are_wins_but_are_not_rated(cast):
    event = night(cast, "03-06", "Ada Ben Cy")
    (table,) = event.ready()
    came, stayed_away = (side[0].name for side in table.sides)
    (rested,) = {"Ada", "Ben", "Cy"} - {came, stayed_away}
    event.score(table, absent=[False, True])
    assert ratings(cast) == {}
    assert [row[2] for row in history(cast, came) + history(cast, rested)] == [1, 1]
    assert history(cast, stayed_away) == []


def test_a_substitute_has_only_the_tables_that_they_sat_at(cast):
    event = night(cast, "03-06", "Ada&Ben Cy&Di", rounds=2, rules=PARTNERSHIP)
    first = event.table(1)
    event.beat(1, 2, (200, 90))
    event.do(services.substitute, event.entry(1), id_of(cast, "Ben"), cast.player("Eve").id)
    event.beat(1, 2, (200, 90))
    leads = first.sides[0][0].seed == 1
    event.score(first, [200, 10] if leads else [10, 200], supersedes=1)
    assert [history(cast, name)[0][1:] for name in ("Ada", "Ben", "Eve")] == [
        (1, 2),
        (1, 1),
        (1, 1),
    ]
    assert versus(cast, "Ben", "Ada") == [(0, 0, 0), (1, 1, 0)]
    assert versus(cast, "Cy", "Ada") == [(2, 0, 2), (0, 0, 0)]


def test_a_table_of_three_where_low_wins(cast):
    event = night(cast, "03-06", "Ada Ben Cy", rules=TRAINS, table_size=3)
    event.play_round()
    assert list(ratings(cast)) == ["Ada", "Ben", "Cy"]
    assert [versus(cast, "Ben", other)[0] for other in ("Ada", "Cy")] == [(1, 0, 1), (1, 1, 0)]


def test_each_match_of_a_series_counts_at_its_stages_target(cast):
    stage = SINGLE | {"best_of": 3, "rules": {"target": 200}}
    event = night(cast, "03-06", "Ada Ben", stage=stage)
    event.score(event.table(1), matches=[[200, 80], [20, 200], [200, 0]])
    halved = [("Ada", "Ben", 100, 40), ("Ben", "Ada", 100, 10), ("Ada", "Ben", 100, 0)]
    assert ratings(cast) == by_formula(("03-06", *halved))
    assert (versus(cast, "Ada", "Ben")[0], history(cast, "Ada")[0][2]) == ((3, 2, 1), 1)


def test_merging_joins_two_pasts_and_anonymising_takes_the_name(cast):
    duel(cast, "03-06", "Ada Ben")
    duel(cast, "03-13", "Adda Ben")
    duplicate = cast.club.players.get(name="Adda")
    ada = services.merge_player(cast.organiser.caller, duplicate, id_of(cast, "Ada"))
    assert verified(cast.club)
    win = ("Ada", "Ben", 100, 40)
    assert ratings(cast) == by_formula(("03-06", win), ("03-13", win))
    assert (len(history(cast, "Ada")), versus(cast, "Ben", "Ada")[0]) == (2, (2, 0, 2))
    services.anonymise_player(cast.organiser.caller, ada)
    assert list(ratings(cast)) == ["Anonymous 1", "Ben"]


def test_a_date_is_in_the_clubs_time_zone_and_follows_it(cast):
    duel(cast, "03-06T23:30", "Ada Ben")
    change_club(cast.organiser.caller, cast.club, time_zone="Europe/Oslo")
    settle()
    assert history(cast, "Ada") == [("2026-03-07", 1, 1)]
    assert {point.day for point in RatingPoint.objects.all()} == {date(2026, 3, 7)}


def test_seeding_by_results_ignores_typed_ratings_and_needs_ratings_on(cast):
    duel(cast, "03-06", "Ben Ada")
    cast.club.players.filter(name="Ada").update(rating=2400)
    event = night(cast, "03-13", "Cy Ada Ben", auto_pair=False)
    seeds = f"tournaments/{event.id}/seeds/"
    assert cast.organiser.post(seeds, {"by_results": True}).status_code == 204
    assert [event.entry(each).seed for each in (1, 2, 3)] == [None, 2, 1]
    assert cast.organiser.post(seeds, {"by_results": True, "by_rating": True}).status_code == 400
    assert cast.organiser.patch("clubs/harbour/", {"ratings": False}).json()["ratings"] is False
    assert refusal(cast.organiser.post(seeds, {"by_results": True})) == (409, "ratings_off")
    assert refusal(cast.organiser.get("clubs/harbour/ratings/")) == (404, "ratings_off")


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda: RatingPoint.objects.update(rating=1501), "the ratings of player"),
        (lambda: Placing.objects.update(wins=3), "the places and wins of friday"),
        (lambda: MatchDay.objects.all().delete(), "the rated matches of friday"),
        (lambda: Career.objects.update(counts={}), "the record of player"),
    ],
)
def test_verify_finds_what_differs_and_a_recount_mends_it(cast, capsys, tamper, finding):
    duel(cast, "03-06", "Ada Ben")
    tamper()
    with pytest.raises(SystemExit, match="1"):
        call_command("verify", "--json")
    assert finding in json.loads(capsys.readouterr().out)["differences"][0]["detail"]
    upkeep.start_afresh(cast.organiser.caller, cast.club)
    assert verified(cast.club)
    assert len(ratings(cast)) == 2
