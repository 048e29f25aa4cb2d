import pytest

from tests.support.cast import refusal
from tests.tournaments.leagues.league import League
from tests.tournaments.services.event import Event, swiss
from tournaments.models import Tournament
from tournaments.seasons.selectors.events import event_history


@pytest.fixture
def league(cast):
    return League(cast).start()


def test_a_card_counts_once_the_other_captain_confirms_it(league):
    results, card = league.at("AB", "results/"), league.usual_card()
    sent = league.actor("A1").post(results, {"boards": card}).json()
    assert league.actor("A1").post(results, {"boards": card}).json() == sent
    assert (league.fixtures()["AB"]["boards"], league.averages()) == (None, {})
    assert league.actor("B1").post(f"{results}{sent['number']}/confirm/").json()["confirmed"]
    fixture = league.fixtures()["AB"]
    assert (fixture["scores"], fixture["places"]) == ([2, 1], [1, 2])
    assert [{key: line[key] for key in ("players", "scores")} for line in fixture["boards"]] == card
    assert league.averages() == {
        "A1": (1, 2, 2, 0),
        "A3": (2, 1, 1, 0),
        "B2": (3, 2, 1, 1),
        **dict.fromkeys(["A2", "B1", "B3"], (4, 1, 0, 1)),
    }
    assert list(league.averages(players=2)) == ["A1", "A3", "B2", "B3"]


def test_cards_agree_whatever_the_order_of_a_pair_and_dispute_over_a_name(league):
    results, card = league.at("AB", "results/"), league.usual_card()
    league.actor("A1").post(results, {"boards": card})
    league.actor("B1").post(results, {"boards": league.card("A3 61-40 B1") + card[1:]})
    assert league.fixtures()["AB"]["disputed"]
    reordered = card[:2] + league.card("A3 A1 61-59 B3 B2")
    assert league.actor("B1").post(results, {"boards": reordered}).json()["confirmed"]


def test_only_the_two_captains_act_for_a_fixture(cast):
    league = League(cast, "ABC").start()
    for name in ("A2", "C1"):
        for route, body in {"results/": {"scores": [2, 1]}, "schedule/": {"venue": "Hall"}}.items():
            answer = league.actor(name).post(league.at("AB", route), body)
            assert refusal(answer) == (403, "not_your_table")


def test_a_bad_card_is_refused_with_its_board_and_its_player(league):
    good, results = league.usual_card(), league.at("AB", "results/")
    faults = {
        (1, "B3 61-40 B2"): (422, "not_in_squad", "Board 2: B3 is not in the squad of A."),
        (1, "A1 61-40 B2"): (422, "plays_twice", "Board 2: A1 is down for board 1 already."),
        (2, "A1 A1 61-40 B1 B2"): (422, "plays_twice", "Board 3: A1 is down for board 3"),
        (2, "A1 61-40 B1 B2"): (400, "invalid_scores", "Board 3: Name two players for A,"),
        (0, "A1 A3 61-40 B1"): (400, "invalid_scores", "Board 1: Name one player for A,"),
        (0, "A1 v B1"): (400, "invalid_scores", "Board 1: Give the two scores"),
        (0, "A1 61-40,61-9 B1"): (400, "invalid_scores", "Board 1: Give the two scores"),
        (0, "A1 61-40000 B1"): (400, "invalid_scores", "Board 1: A score can be at most"),
    }
    for (at, line), (status, code, detail) in faults.items():
        card = good[:at] + league.card(line) + good[at + 1 :]
        answer = league.actor("A1").post(results, {"boards": card})
        assert (*refusal(answer), answer.json()["board"]) == (status, code, at + 1)
        assert answer.json()["detail"].startswith(detail)
    for body in (
        {"boards": good[:2]},
        {"boards": []},
        {"boards": good, "scores": [3, 0]},
        {"boards": good, "absent": [False, True]},
        {"scores": [3, 1]},
        {"scores": [-1, 1]},
    ):
        assert refusal(league.actor("A1").post(results, body)) == (400, "invalid_scores"), body
    assert refusal(league.actor("A1").post(results, {"boards": [None]})) == (400, "malformed")


def test_a_board_goes_to_the_only_side_present_and_otherwise_to_nobody(league):
    result = league.enter("AB", boards=league.card("- v B1", "A2 60-60 B2", "- v -"))
    assert result["scores"] == [0, 1]
    assert [line["winner"] for line in result["boards"]] == [1, None, None]
    assert league.averages() == dict.fromkeys(["A2", "B2"], (1, 1, 0, 0))


def test_a_card_may_follow_bare_scores_as_a_correction(league):
    bare, body = league.enter("AB", scores=[2, 1]), {"boards": league.usual_card()}
    unseen = league.cast.organiser.post(league.at("AB", "results/"), body)
    assert refusal(unseen) == (409, "stale")
    full = league.enter("AB", **body, supersedes=bare["number"])
    assert league.enter("AB", scores=[2, 1]) == league.enter("AB", **body) == full
    assert len(league.averages()) == 6


def test_a_card_keeps_a_player_who_has_moved_to_another_team(league):
    first, ids = league.enter("AB", boards=league.usual_card()), league.players
    for team, squad in {"A": ["A1", "A2"], "B": ["B1", "B2", "B3", "A3"]}.items():
        body = {"players": [ids[name] for name in squad]}
        assert (
            league.cast.organiser.patch(f"entries/{league.teams[team]}/", body).status_code == 200
        )
    corrected = league.card("A1 61-41 B1") + league.usual_card()[1:]
    league.enter("AB", boards=corrected, supersedes=first["number"])
    assert ids["A3"] in league.fixtures()["AB"]["players"][0]
    late = league.cast.organiser.post(
        league.at("BA", "results/"), {"boards": league.usual_card("BA")}
    )
    assert refusal(late) == (422, "not_in_squad")
    league.enter("BA", boards=league.card("A3 61-2 A1", "B1 61-2 A2", "B1 B2 61-2 A1 A2"))
    (mover,) = [row for row in league.rows("averages/") if row["name"] == "A3"]
    assert (mover["entry"], mover["won"]) == (league.teams["B"], 2)


def test_a_series_is_one_board_and_a_low_score_may_be_the_better(cast):
    boards = [{"count": 1, "players": 1, "best_of": 3}, {"count": 1, "players": 2}]
    league = League(cast, boards=boards, rules={"preset": "mexican-train"}).start()
    unfinished = {"boards": league.card("A1 9-70,70-9 B1", "A1 A2 5-300 B1 B2")}
    assert refusal(cast.organiser.post(league.at("AB", "results/"), unfinished))[0] == 400
    result = league.enter("AB", boards=league.card("A1 9-70,70-9,1-2 B1", "A1 A2 5-300 B1 B2"))
    assert (result["scores"], result["boards"][0]["scores"]) == ([2, 0], [2, 1])
    assert [(row["name"], row["points_for"]) for row in league.rows("standings/")] == [
        ("A", 2),
        ("B", 0),
    ]
    (rated,) = event_history(Tournament.objects.get()).days.values()
    assert [(match.scores, match.places) for match in rated] == [
        ([9, 70], [1, 2]),
        ([70, 9], [2, 1]),
        ([1, 2], [1, 2]),
        ([5, 300], [1, 2]),
    ]


def test_a_cup_tie_cannot_be_drawn_and_is_at_the_home_teams_venue(cast):
    cup = {"format": "single_elimination", "first_date": "2127-01-09T20:00", "every_days": 14}
    league = League(cast, "ABC", stages=[cup]).start()
    drawn = cast.organiser.post(league.at("BC", "results/"), {"scores": [1, 1]})
    assert refusal(drawn) == (422, "tie_not_allowed")
    league.enter("BC", boards=league.usual_card("BC"))
    final = league.fixtures()["AB"]
    assert (final["starts_at"], final["venue"]) == ("2127-01-23T20:00:00Z", "The A Arms")


def test_a_walkover_is_every_board_and_a_draw_is_a_point_unless_the_league_says(cast):
    league = League(cast, bye_points=1).start()
    league.enter("AB", absent=[False, True])
    league.enter("BA", scores=[1, 1])
    assert league.fixtures()["AB"]["scores"] == [3, 0]
    assert "Round 1, table 1 (A – B): forfeited by B." in [r["text"] for r in league.rows("log/")]
    rows = league.rows("standings/")
    assert [(r["metrics"]["league_points"], r["points_for"], r["group_place"]) for r in rows] == [
        (3, 4, 1),
        (1, 1, 2),
    ]


def test_an_annulled_teams_fixtures_leave_the_averages(cast):
    league = League(cast, "ABC").start()
    for teams in ("AB", "AC"):
        league.enter(teams, boards=league.usual_card(teams))
    assert league.averages()["A1"] == (1, 4, 4, 0)
    league.secretary.send(f"entries/{league.teams['C']}/withdraw/", 200, annul=True)
    assert (league.averages()["A1"], "C1" in league.averages()) == ((1, 2, 2, 0), False)


def test_a_fixture_has_no_pad_and_another_table_no_card(cast, league):
    hand = cast.organiser.post(league.at("AB", "hands/"), {"version": 0, "points": [3, 0]})
    online = cast.organiser.post(league.at("AB", "play/"), {"play": "online"})
    assert (refusal(hand), refusal(online)) == ((422, "has_a_card"), (422, "needs_real_tiles"))
    table = Event(cast, 2, swiss(1)).start().table(1)
    carded = cast.organiser.post(f"pairings/{table.id}/results/", {"boards": league.usual_card()})
    assert refusal(carded) == (400, "invalid_scores")
