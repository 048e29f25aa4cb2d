"""Drawing, publishing and ranking a Swiss of 10,000 through PostgreSQL, beside one of 1,000."""

import os
import subprocess
import sys
import time
import tracemalloc
from random import Random
from statistics import median

import django

from benchmarks.rig import production

ROUNDS_PLAYED = 2


def event_of(size: int) -> object:
    """A Swiss with some rounds behind it, played with real tiles."""
    from tournaments import services
    from tournaments.accounts.callers import OPERATOR
    from tournaments.clubs.models import Player
    from tournaments.clubs.services.clubs import add_club

    club = add_club(OPERATOR, "Scale")
    stages = [services.StageSpec(format="swiss", rounds=7)]
    event = services.create_tournament(
        OPERATOR, club, "Open", {"preset": "block"}, stages, play="table"
    )
    players = Player.objects.bulk_create(Player(club=club, name=f"P{n}") for n in range(size))
    services.add_entries(OPERATOR, event, [services.NewEntry([each.id]) for each in players])
    services.start_tournament(OPERATOR, event)
    for _ in range(ROUNDS_PLAYED):
        next_round(event)
        play_round(event)
    return event


def next_round(event) -> None:
    from tournaments import selectors, services
    from tournaments.accounts.callers import OPERATOR

    services.catch_up(event.id)
    event.refresh_from_db()
    services.publish_draft(OPERATOR, event, event.draft_version)
    event.refresh_from_db()
    selectors.standings(event)


def play_round(event) -> None:
    from django.db import connection

    from tournaments.selectors.pairings import seated
    from tournaments.selectors.verdicts import Verdict
    from tournaments.services import locking, result_store

    rng, tables = Random(event.draft_version), event.pairings.open()
    sides, verdicts = seated(tables), {}
    for table in tables:
        scores, places = [100, rng.randrange(100)], [1, 2]
        order = rng.choice([1, -1])
        verdicts[table] = Verdict("played", sides[table.id], scores[::order], places[::order], [])
    with locking.locked(event.id) as locked:
        result_store.settle(locked, verdicts, result_store.THE_RULES)
    connection.cursor().execute("ANALYZE")  # as autovacuum would have by the end of a round


def cost(size: int) -> tuple[float, float]:
    """Seconds for round 3, and Python's peak megabytes for round 4."""
    event = event_of(size)
    start = time.perf_counter()
    next_round(event)
    seconds = time.perf_counter() - start
    play_round(event)
    tracemalloc.start()
    next_round(event)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / 2**20


def measure() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    small = [median(figures) for figures in zip(*(cost(1_000) for _ in range(3)), strict=True)]
    seconds, megabytes = cost(10_000)
    print(
        f"Draw, publish and standings for 10,000 entries: {seconds:.1f} s and {megabytes:.0f} MB, "
        f"{seconds / small[0]:.1f} times the time and {megabytes / small[1]:.1f} times the memory "
        "of 1,000 (target 13)"
    )


def main() -> None:
    with production() as stack:
        stack.run("migrate")
        script = "from benchmarks.scale import measure; measure()"
        subprocess.run([sys.executable, "-c", script], env=stack.environment, check=True)


if __name__ == "__main__":
    main()
