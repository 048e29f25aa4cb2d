"""What a club's years cost: importing them, and its pages as they grow tenfold.

Run with `python -m benchmarks.history [EVENTS]`. Each figure is this process's CPU, on SQLite.
"""

import os
import sys
import time
from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import django

PLAYERS, ROUNDS = 100, 4  # 100 matches to an event
REPEATS = 30


def sheet_of(events: int, rng: Random) -> bytes:
    rows, names = ["Date,Event,Round,Side A,Side B,Score A,Score B"], list(range(PLAYERS))
    for week in range(events):
        day = date(2025, 12, 26) - timedelta(weeks=week)
        for round in range(1, ROUNDS + 1):
            rng.shuffle(names)
            for at in range(0, PLAYERS, 4):
                a, b, c, d = (f"Member {number}" for number in names[at : at + 4])
                one, other = rng.sample([200 + rng.randrange(30), rng.randrange(200)], 2)
                rows.append(f"{day},Friday,{round},{a} & {b},{c} & {d},{one},{other}")
    return "\n".join(rows).encode()


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def club_with(events: int, caller):
    """The club, and the CPU for each row to import it and then to rate it. It has one season."""
    from tournaments.clubs.services.clubs import add_club
    from tournaments.seasons.services import history
    from tournaments.seasons.services.imports import import_sheet
    from tournaments.seasons.sheets.reader import read_sheet

    club, data = add_club(caller, f"Club of {events}"), sheet_of(events, Random(events))
    stored = cpu(lambda: import_sheet(caller, club, read_sheet(data), season="Always"))
    rated = cpu(lambda: history.catch_up(club))
    return club, [each / (events * PLAYERS * ROUNDS / 4) for each in (stored, rated)]


def result_through_api(client, club, caller) -> float:
    from tournaments import services

    stages, rules = [{"format": "swiss", "rounds": 2}], {"preset": "block"}
    night = services.create_tournament(
        caller, club, "Now", rules, stages, play="table", auto_pair=True
    )
    services.add_entries(caller, night, [services.NewEntry([p.id]) for p in club.players.all()])
    services.start_tournament(caller, night)
    services.catch_up(night.id)

    def send(table) -> None:
        path = f"/api/v1/pairings/{table.id}/results/"
        assert client.post(path, {"scores": [100, 40]}, "application/json").status_code == 201

    return median(
        cpu(lambda table=table: send(table)) for table in night.pairings.ready()[:REPEATS]
    )


def pages_of(club) -> dict[str, str]:
    player, season = club.players.first(), club.seasons.get()
    return {
        "A player's page": f"/players/{player.id}/",
        "The season's page": f"/seasons/{season.id}/",
        "The ratings' page": f"/clubs/{club.slug}/ratings/",
        "The club's page": f"/clubs/{club.slug}/",
        "The ratings in the API": f"/api/v1/clubs/{club.slug}/ratings/",
    }


def measure(events: int) -> None:
    from django.test import Client

    from config.operations.migrating import migrate
    from tournaments.accounts.callers import Caller
    from tournaments.accounts.services import add_user
    from tournaments.clubs.services.credentials import issue_user_token

    migrate()
    caller = Caller(add_user("olga"))
    token = {"Authorization": f"Bearer {issue_user_token(caller.user)}"}
    client = Client(headers=token, SERVER_NAME="localhost")
    (small, _), (large, (stored, rated)) = (club_with(n, caller) for n in (events // 10, events))

    def read(path: str) -> None:
        assert client.get(path).status_code == 200, path

    for (name, few), many in zip(pages_of(small).items(), pages_of(large).values(), strict=True):
        times = [
            [cpu(lambda path=path: read(path)) for path in (few, many)] for _ in range(REPEATS)
        ]
        before, after = map(median, zip(*times, strict=True))
        print(
            f"{name}, with {events} events: {1000 * after:.1f} ms, "
            f"{after / before:.2f} times a tenth of them (target 2)"
        )
    before, after = (result_through_api(client, club, caller) for club in (small, large))
    print(f"A result through the API: {1000 * after:.1f} ms, {after / before:.2f} times")
    print(
        f"An imported result: {1000 * stored:.2f} ms, 1/{after / stored:.0f} of that "
        f"(target 1/20), or 1/{after / (stored + rated):.0f} with its places and ratings"
    )


def main(events: str = "500") -> None:
    with TemporaryDirectory() as home:
        os.environ.update(BONEYARD_HOME=home, DJANGO_SETTINGS_MODULE="config.settings")
        for name in ("DATABASE_URL", "REDIS_URL", "BONEYARD_URL"):
            os.environ.pop(name, None)
        django.setup()
        measure(int(events))


if __name__ == "__main__":
    main(*sys.argv[1:])
