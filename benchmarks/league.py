"""A full league's table and averages, beside the standings page of a Swiss of 100, on SQLite."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import django

from tests.support.stack import Stack

DIVISIONS, TEAMS, SQUAD = 6, 14, 12
SWISS_ROUNDS, READINGS = 7, 15


def full_league(divisions: int, teams: int) -> object:
    """Twice round, with a card of 6 singles and 3 pairs for every fixture."""
    from tournaments import services
    from tournaments.accounts.callers import OPERATOR
    from tournaments.clubs.models import Player
    from tournaments.clubs.services.clubs import add_club

    club = add_club(OPERATOR, "District")
    league = services.create_tournament(
        *(OPERATOR, club, "Winter", {"preset": "fives-and-threes"}),
        [{"format": "round_robin", "cycles": 2, "all_at_once": True}],
        boards=[{"count": 6, "players": 1}, {"count": 3, "players": 2}],
        auto_pair=True,
    )
    new = []
    for team in range(divisions * teams):
        squad = [Player(club=club, name=f"Player {team}-{n}") for n in range(SQUAD)]
        ids = [each.id for each in Player.objects.bulk_create(squad)]
        new.append(services.NewEntry(ids, None, f"Team {team}", group=1 + team // teams))
    services.add_entries(OPERATOR, league, new)
    services.start_tournament(OPERATOR, league)
    services.catch_up(league.id)
    play_season(league)
    return league


def play_season(league) -> None:
    from tournaments.leagues.cards import CardLine, boards_won
    from tournaments.selectors.pairings import players_at, seated
    from tournaments.selectors.verdicts import Verdict
    from tournaments.services import locking, result_store
    from tournaments.standings.series import series_places

    rng, fixtures, verdicts = Random(0), league.pairings.open(), {}
    sides, squads = seated(fixtures), players_at(fixtures)
    boards = [*(slice(n, n + 1) for n in range(6)), *(slice(n, n + 2) for n in (6, 8, 10))]
    for fixture in fixtures:
        orders, card = [rng.sample(squads[team], SQUAD) for (team,) in sides[fixture.id]], []
        for board in boards:
            scores = rng.sample([61, rng.randrange(61)], 2)
            players = [order[board] for order in orders]
            card.append(CardLine(players, scores, [], [False, False], scores.index(61)))
        won = boards_won(card)
        verdicts[fixture] = Verdict("played", sides[fixture.id], won, series_places(won), card=card)
    with locking.locked(league.id) as locked:
        result_store.settle(locked, verdicts, result_store.THE_RULES)


def swiss() -> object:
    from benchmarks.scale import ROUNDS_PLAYED, event_of, next_round, play_round

    event = event_of(100)
    for _ in range(SWISS_ROUNDS - ROUNDS_PLAYED):
        next_round(event)
        play_round(event)
    return event


def read(event, page: str, *, after_a_result: bool) -> tuple[float, int]:
    """The CPU seconds and the queries of one reading."""
    from django.db import connection
    from django.test import Client

    from tournaments.services import locking

    if after_a_result:
        with locking.locked(event.id) as locked:
            locking.show(locked)
    queries, client = [], Client(headers={"Host": "127.0.0.1"})

    def counted(execute, *arguments):
        queries.append(1)
        return execute(*arguments)

    with connection.execute_wrapper(counted):
        start = time.process_time()
        assert client.get(f"/tournaments/{event.id}/{page}/").status_code == 200
        return time.process_time() - start, len(queries)


def measure() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    event, league, small = swiss(), full_league(DIVISIONS, TEAMS), full_league(2, 4)
    pages = {"the table": "standings", "the averages": "averages"}
    for when, changed in (("First reader after a result", True), ("Later readers", False)):
        for title, page in pages.items():
            pairs = [
                (
                    read(league, page, after_a_result=changed),
                    read(event, "standings", after_a_result=changed),
                )
                for _ in range(READINGS)
            ]
            own, usual = (
                median(seconds for seconds, _ in each) for each in zip(*pairs, strict=True)
            )
            few = [read(small, page, after_a_result=changed)[1] for _ in range(2)][-1]
            print(
                f"{when}, {title}: {1000 * own:.0f} ms of CPU, {own / usual:.2f} times the Swiss's "
                f"standings (target 2); {pairs[-1][0][1]} queries, and {few} for 8 teams"
            )


def main() -> None:
    with TemporaryDirectory() as home, Stack(Path(home)) as stack:
        stack.run("migrate")
        script = "from benchmarks.league import measure; measure()"
        subprocess.run([sys.executable, "-c", script], env=stack.environment, check=True)


if __name__ == "__main__":
    main()
