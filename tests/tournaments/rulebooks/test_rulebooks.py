"""Six kinds of real event, each run by its published rules."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db import connection

from tests.tournaments.rulebooks.meeting import Meeting, places_by


def minutes_left(table):
    left = datetime.fromisoformat(table["ends_at"]) - datetime.now(UTC)
    return round(left / timedelta(minutes=1))


def won_by(side, winning, losing):
    return [winning, losing] if side == 0 else [losing, winning]


def better_seed(table):
    return table["seeds"].index(min(table["seeds"]))


def test_a_social_club_in_malaga(cast):
    """Pairs, all play all, to 40 or an hour. Ties go to the matches between those who are level."""
    event = Meeting(
        cast,
        5,
        rules={"preset": "partnership", "target": 40},
        round_minutes=60,
        forfeit_score=[40, 20],
        stages=[
            {"format": "round_robin", "metrics": ["wins", "head_to_head", "head_to_head_points"]}
        ],
    )
    # 1, 2 and 3 beat each other in a ring. 5 beats 4, and does not turn up against 1.
    sheets = {(1, 2): (40, 35), (2, 3): (44, 30), (3, 1): (41, 10), (5, 4): (31, 28)}
    sheets |= {
        (1, 4): (62, 0),
        (2, 4): (40, 39),
        (2, 5): (40, 39),
        (3, 4): (50, 1),
        (3, 5): (45, 2),
    }
    while tables := event.open_tables():
        for table in tables:
            (one,), (other,) = table["seeds"]
            assert minutes_left(table) == 60
            if {one, other} == {1, 5}:
                event.enter(table, absent=[one == 5, other == 5])
                event.book(table, won_by(int(one == 5), 40, 20), won=int(one == 5))
            else:
                event.play(table, list(sheets.get((one, other)) or sheets[other, one][::-1]))

    # Among themselves 2 scored 79, 3 scored 71 and 1 scored 50.
    assert list(event.places().items()) == [(2, 1), (3, 2), (1, 3), (5, 4), (4, 5)]
    assert event.standings()[3]["decided_by"] == "head_to_head_points"
    assert event.records() == event.booked()
    assert {row["played"] for row in event.standings().values()} == {4}


def test_a_spanish_towns_open(cast):
    """A Swiss to 200, capped, and then finals to 300 with more time and a match for third."""
    finals = {"advance": 4, "third_place": True, "rules": {"target": 300}, "round_minutes": 90}
    event = Meeting(
        cast,
        12,
        rules={"preset": "partnership", "target": 200},
        round_minutes=45,
        stages=[
            {"format": "swiss", "rounds": 4, "metrics": ["wins", "capped_difference"]},
            {"format": "single_elimination"} | finals,
        ],
    )
    luck, capped = Random(1), Counter()
    for _ in range(4):
        for table in event.open_tables():
            assert minutes_left(table) == 45
            side, losing = luck.randrange(2), luck.randrange(200)
            event.play(table, won_by(side, 200 + luck.randrange(60), losing))
            capped[table["seeds"][side][0]] += 200 - losing
            capped[table["seeds"][1 - side][0]] -= 200 - losing
    merit = {seed: (event.wins[seed], capped[seed]) for seed in event.ids}
    in_swiss = event.places(stage=1)  # where a lot parts any who are level
    assert [merit[seed] for seed in in_swiss] == sorted(merit.values(), reverse=True)
    assert list(in_swiss.values()) == list(range(1, 13))
    first, second, third, fourth, *rest = in_swiss

    semi_finals = event.open_tables()
    assert [table["seeds"] for table in semi_finals] == [[[first], [fourth]], [[second], [third]]]
    assert {minutes_left(table) for table in semi_finals} == {90}
    assert event.api.read(f"pairings/{semi_finals[0]['id']}/hands/")["target"] == 300
    event.play(semi_finals[0], [280, 310])
    event.play(semi_finals[1], [305, 12])
    for table in event.open_tables():
        event.play(table, [300, 299])
    below = {seed: 4 + place for seed, place in places_by(rest, merit.get).items()}
    assert event.places() == {fourth: 1, second: 2, first: 3, third: 4} | below
    assert (event.records(), event.status) == (event.booked(), "finished")


def test_the_us_fives_world_championship(cast):
    """To 250, the best of three in 90 minutes, with penalties of 50."""
    event = Meeting(
        cast,
        8,
        rules={"preset": "all-fives", "target": 250},
        round_minutes=90,
        stages=[{"format": "double_elimination", "best_of": 3}],
    )
    event.api.send(f"entries/{event.ids[3]}/penalties/", points=50, reason="Misplay")
    event.scored[3] -= 50
    luck = Random(2)
    while tables := event.open_tables():
        for table in tables:
            side = better_seed(table)
            winners = [side, side] if luck.randrange(2) else [side, 1 - side, side]
            if table["key"] == "F1":  # time runs out in the first match
                round = f"stages/1/rounds/{table['round']}/call-time/"
                event.api.send(event.path + round, 200)
                winners = [side]
            matches = [won_by(each, 250, 5 * luck.randrange(50)) for each in winners]
            result = event.enter(table, matches=matches)
            assert result["scores"] == [winners.count(0), winners.count(1)]
            event.book(table, [sum(scores) for scores in zip(*matches, strict=True)], won=side)

    assert event.places() == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 7, 8: 7}
    assert event.records() == event.booked()


def test_a_texas_42_tournament(cast):
    """Pairs to 7 marks. Groups of four go by marks, and the best two of each to a knockout."""
    groups = {"groups": 2, "all_at_once": True, "metrics": ["points_for"]}
    event = Meeting(
        cast,
        8,
        rules={"preset": "other", "title": "Texas 42", "partners": True, "target": 7},
        stages=[{"format": "round_robin"} | groups, {"format": "single_elimination", "advance": 4}],
    )
    # Group 1 is 1, 4, 5 and 8, where 8 wins less often than 4 but has more marks.
    marks = {(1, 4): (7, 0), (1, 5): (7, 3), (1, 8): (7, 6), (4, 5): (7, 2), (4, 8): (7, 6)}
    marks |= {(5, 8): (1, 7), (2, 3): (5, 7), (2, 6): (7, 1), (2, 7): (6, 7), (3, 6): (7, 4)}
    marks |= {(3, 7): (6, 7), (6, 7): (7, 3)}
    for table in reversed(event.open_tables()):
        (one,), (other,) = table["seeds"]
        event.play(table, list(marks.get((one, other)) or marks[other, one][::-1]))

    in_group = {seed: row["group_place"] for seed, row in event.standings(stage=1).items()}
    assert in_group == {1: 1, 8: 2, 4: 3, 5: 4} | {3: 1, 2: 2, 7: 3, 6: 4}
    assert [table["seeds"] for table in event.open_tables()] == [[[1], [2]], [[3], [8]]]
    while tables := event.open_tables():
        for table in tables:
            event.play(table, [4, 7])
    assert event.places() == {8: 1, 2: 2, 1: 3, 3: 3, 7: 5, 4: 6, 6: 7, 5: 8}
    assert event.records() == event.booked()


def test_senior_games_at_mexican_train(cast):
    """One hour at tables of four or five. Their winners play a final. Medals go by age group."""
    by_total = {"format": "swiss", "rounds": 1, "metrics": ["points_for"]}
    event = Meeting(
        cast,
        18,
        rules={"preset": "mexican-train"},
        table_size=5,
        round_minutes=60,
        stages=[by_total, by_total | {"advance_by": "table_winners"}],
    )
    older = [seed for seed in event.ids if seed % 3 == 0]
    for seed in older:
        event.tag(seed, "70+")
    heats, pips, finalists = event.open_tables(), {}, []
    assert sorted(len(table["sides"]) for table in heats) == [4, 4, 5, 5]
    for number, table in enumerate(heats):
        # Everyone at the first table does better than anyone at the others.
        own = {seed: 100 * number + 7 * seed % 19 for (seed,) in table["seeds"]}
        event.enter(table, scores=list(own.values()))
        pips |= own
        finalists.append(min(own, key=own.get))

    (final,) = event.open_tables()
    assert sorted(seed for (seed,) in final["seeds"]) == sorted(finalists)
    event.enter(final, scores=[500 - seed for (seed,) in final["seeds"]])

    def merit(seed):
        return (1, seed) if seed in finalists else (0, -pips[seed])

    assert event.places() == places_by(event.ids, merit)
    assert event.places(tag="70+") == places_by(older, merit)


@pytest.mark.parametrize("players", [24, pytest.param(480, marks=pytest.mark.slow)])
def test_a_dominican_federation_qualifier(cast, players):
    """Rotating partners, by wins and plain difference. Teams of four and women rank apart."""

    def team(seed):
        return f"Team {(seed - 1) // 4}"

    event = Meeting(
        cast,
        players,
        details=lambda seed: {"represents": team(seed)},
        rules={"preset": "dominican", "target": 200},
        partnering="rotating",
        stages=[{"format": "swiss", "rounds": 6, "metrics": ["wins", "difference"]}],
    )
    women, luck = [seed for seed in event.ids if seed % 5 == 0], Random(3)
    for seed in women:
        event.tag(seed, "women")
    for _ in range(6):
        tables = event.open_tables()
        if connection.vendor == "postgresql":  # autovacuum cannot see a test's rows
            connection.cursor().execute("ANALYZE")
        for table in tables:
            assert len({team(seed) for side in table["seeds"] for seed in side}) == 4
            scores = won_by(luck.randrange(2), 200 + luck.randrange(40), luck.randrange(200))
            event.play(table, scores)
    event.api.send(f"entries/{event.ids[7]}/penalties/", card="yellow", reason="Signalling")
    event.api.send(f"entries/{event.ids[9]}/penalties/", card="black", reason="Again")
    event.api.send(f"entries/{event.ids[9]}/disqualify/", 200, reason="A black card")

    def merit(*seeds):
        difference = sum(event.scored[seed] - event.conceded[seed] for seed in seeds)
        return sum(event.wins[seed] for seed in seeds), difference

    left = [seed for seed in event.ids if seed != 9]
    rows = event.standings()
    assert event.places() == places_by(left, merit) | {9: players}
    assert (rows[7]["cards"], rows[9]["disqualified"]) == (["yellow"], True)
    assert event.records() == event.booked()
    assert event.places(tag="women") == places_by(women, merit)
    squads = {name: [seed for seed in left if team(seed) == name] for name in map(team, left)}
    teams = {row["name"]: row["place"] for row in event.all("team-standings/")}
    assert teams == places_by(squads, lambda name: merit(*squads[name]))
