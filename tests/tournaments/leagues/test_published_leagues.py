"""Whole seasons under three leagues' published rules, with tables kept by hand beside them."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tests.tournaments.leagues.league import League

NINE_BOARDS = [{"count": 6, "players": 1}, {"count": 3, "players": 2}]


class Ledger:
    """What a secretary would write in a book. `points` is the league's rule for one team."""

    def __init__(self, points):
        self.points, self.teams, self.players = points, defaultdict(Counter), defaultdict(Counter)

    def fixture(self, teams, scores, absent=""):
        for team, own, theirs in zip(teams, scores, scores[::-1], strict=True):
            outcome = "W" if own > theirs else "L" if own < theirs else "D"
            earned = 0 if team == absent else self.points(own, theirs)
            self.teams[team].update({"P": 1, outcome: 1, "F": own, "A": theirs, "Pts": earned})

    def table(self, division):
        def merit(team):
            row = self.teams[team]
            return row["Pts"], row["F"] - row["A"], row["F"]

        return {
            team: (
                1 + sum(merit(other) > merit(team) for other in division),
                *(self.teams[team][column] for column in ("P", "W", "D", "L", "F", "A", "Pts")),
            )
            for team in division
        }

    def averages(self):
        merit = {name: (own[True], -own.total()) for name, own in self.players.items()}
        return {
            name: (
                1 + sum(m > merit[name] for m in merit.values()),
                own.total(),
                own[True],
                own[False],
            )
            for name, own in self.players.items()
        }


def play(league, ledger, lot, teams, fixture, targets):
    """The home captain sends a card, and the away captain confirms it."""
    order = [[f"{team}{n}" for n in lot.sample(range(1, 8), 6)] for team in teams]
    boards = [[side[n : n + 1] for side in order] for n in range(6)]
    boards += [[side[n : n + 2] for side in order] for n in (0, 2, 4)]
    lines, won = [], [0, 0]
    for sides in boards:
        target, winner = targets[len(sides[0]) - 1], lot.randrange(2)
        home, away = [target if side == winner else lot.randrange(target) for side in (0, 1)]
        lines.append(" ".join([*sides[0], f"{home}-{away}", *sides[1]]))
        won[winner] += 1
        for side, names in enumerate(sides):
            for name in names:
                ledger.players[name][side == winner] += 1
    ledger.fixture(teams, won)
    results = f"pairings/{fixture['id']}/results/"
    sent = league.actor(f"{teams[0]}1").post(results, {"boards": league.card(*lines)}).json()
    assert (
        league.actor(f"{teams[1]}1").post(f"{results}{sent['number']}/confirm/").json()["confirmed"]
    )
    return won


def check(league, ledger, divisions, settle):
    settle()
    assert league.secretary.read(league.path)["status"] == "finished"
    figures = ("group_place", "played", "wins", "ties", "losses", "points_for", "points_against")
    rows = league.rows("standings/")
    for group, division in enumerate(divisions.split(), start=1):
        assert ledger.table(division) == {
            row["name"]: (*map(row.get, figures), row["metrics"]["league_points"])
            for row in rows
            if row["group"] == group
        }
    assert league.averages() == ledger.averages()


@pytest.mark.slow
def test_solihull_and_warwickshire(cast, settle):
    """To 121, with 3 for a win and 1 for losing 4–5."""
    league = League(
        cast,
        "ABCD EFG",
        squad=7,
        rules={"preset": "fives-and-threes", "target": 121},
        boards=NINE_BOARDS,
        league_points={"win": 3, "close_loss": 1, "close_margin": 1},
    ).start()
    ledger, lot = Ledger(lambda own, theirs: 3 if own > theirs else int(own == 4)), Random(1)
    scores = [play(league, ledger, lot, *each, (121, 121)) for each in league.fixtures().items()]
    assert (len(scores), {4, 3} <= set(map(min, scores))) == (18, True)
    check(league, ledger, "ABCD EFG", settle)


@pytest.mark.slow
def test_leek(cast, settle):
    """Pairs go twice round the board. 2 for a win and 1 a board, and a walkover is 5–4."""
    league = League(
        cast,
        "ABCD",
        squad=7,
        rules={"preset": "fives-and-threes", "out_point": 0},
        boards=[NINE_BOARDS[0], NINE_BOARDS[1] | {"rules": {"target": 121}}],
        league_points={"win": 2, "each_score": 1},
        forfeit_score=[5, 4],
    ).start()
    ledger, lot = Ledger(lambda own, theirs: own + 2 * (own > theirs)), Random(2)
    fixtures = league.fixtures()
    del fixtures["CA"]
    league.enter("CA", absent=[True, False])
    ledger.fixture("CA", [4, 5], absent="C")
    assert league.rows("standings/")[0]["metrics"]["league_points"] == 7
    for each in fixtures.items():
        play(league, ledger, lot, *each, (61, 121))
    check(league, ledger, "ABCD", settle)
    games = [board.game for board in league.tournament.stages.get().boards[5:7]]
    assert [(game.target, game.out_point) for game in games] == [(61, 0), (121, 0)]


@pytest.mark.slow
def test_buxton(cast, settle):
    """A fixture is postponed on a day's notice, and a missing card costs 4 points."""
    league = League(cast, "ABCD", squad=7, boards=NINE_BOARDS).start()
    ledger, lot = Ledger(lambda own, theirs: 2 * (own > theirs)), Random(3)
    fixtures = league.fixtures()
    (postponed, put_off), (missing, late) = fixtures.popitem(), fixtures.popitem()

    def agree(teams, starts_at):
        for team in teams:
            league.actor(f"{team}1").post(league.at(teams, "schedule/"), {"starts_at": starts_at})

    agree(postponed, (datetime.now(UTC) + timedelta(days=1)).isoformat())
    agree(postponed, None)
    agree(missing, (datetime.now(UTC) - timedelta(days=2)).isoformat())
    for each in fixtures.items():
        play(league, ledger, lot, *each, (61, 61))
    assert list(league.fixtures(overdue="true")) == [missing]
    fine = {"league_points": 4, "reason": "No card"}
    league.secretary.send(f"entries/{league.teams[missing[0]]}/penalties/", **fine)
    league.secretary.send(f"pairings/{late['id']}/results/", scores=[6, 3])
    ledger.fixture(missing, [6, 3])
    ledger.teams[missing[0]]["Pts"] -= 4
    assert league.secretary.read(league.path)["status"] == "running"
    agree(postponed, "2128-05-06T20:30")
    play(league, ledger, lot, postponed, put_off, (61, 61))
    check(league, ledger, "ABCD", settle)
