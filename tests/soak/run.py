"""Sets the stage, deals out the faults, and checks the promises afterwards."""

import json
import time
from collections import defaultdict
from contextlib import closing
from random import Random
from uuid import UUID

from tests.soak.clients import PATIENCE, Hall
from tests.soak.faults import EmbeddedFaults, ProductionFaults
from tests.support.programs import Postgres, Redis, eventually
from tests.support.stack import Stack

TYPES = ("published", "scored", "finished")
LONGEST_SECONDS = 3600
TO_LOOPBACK = {"BONEYARD_WEBHOOK_NETWORKS": "127.0.0.1"}
ACTIONS = {"tile_played": "play", "tile_drawn": "draw", "passed": "pass"}


def soak_production(home, faults, moves, seed=0):
    with (
        Postgres() as postgres,
        Redis() as redis,
        Stack(home, postgres.new_database(), redis.url, **TO_LOOPBACK) as stack,
    ):
        servers = [stack.serve(), stack.serve()]
        workers = [stack.launch("worker", "--concurrency", "1") for _ in range(2)]
        beat, stack.url = stack.launch("beat"), servers[0].url
        hall = Hall(stack, servers)
        trouble = ProductionFaults(hall, servers, Random(seed), workers, beat, postgres, redis)
        return _soak(stack, hall, trouble, faults, moves)


def soak_embedded(home, faults, moves, seed=0):
    with Stack(home, **TO_LOOPBACK) as stack:
        servers = [stack.start().server]
        hall = Hall(stack, servers)
        return _soak(stack, hall, EmbeddedFaults(hall, servers, Random(seed), home), faults, moves)


def _soak(stack, hall, trouble, faults, moves):
    """Spreads the faults over the moves, with every kind once before any comes again."""
    waiting, give_up = [], time.monotonic() + LONGEST_SECONDS
    with hall:
        for number in range(1, faults + 1):
            while len(hall.acknowledged) < moves * number // faults:
                assert time.monotonic() < give_up, f"only {len(hall.acknowledged)} moves were made"
                hall.check_on_clients()
                time.sleep(0.1)
            waiting = waiting or trouble.rng.sample(trouble.kinds, len(trouble.kinds))
            fault = waiting.pop()
            print(f"{number}: {fault.__name__}, after {len(hall.acknowledged)} moves", flush=True)
            fault()
    with closing(hall.receiver):
        return {"faults": faults} | _check(stack, hall) | _check_news(hall)


def _check_news(hall):
    """Each round, result and finish in the logs has arrived, and first did so in their order."""
    logs = {cup: hall.send(cup + "log/")["results"][::-1] for cup in hall.tournaments}
    wanted = {
        cup: [line["number"] for line in lines if line["action"] in TYPES]
        for cup, lines in logs.items()
    }

    def arrived():
        told = defaultdict(dict)
        for data in (message["data"] for message in hall.receiver.messages):
            told[f"tournaments/{data['tournament']}/"][data["number"]] = None
        return {cup: list(numbers) for cup, numbers in told.items()}

    eventually(lambda: arrived() == wanted, seconds=PATIENCE)
    return {"news": sum(map(len, wanted.values())), "posts": len(hall.receiver.requests)}


def _check(stack, hall):
    with stack.database() as database:
        events = database.execute("SELECT match_id, seq, type, payload FROM games_matchevent")
        moves = {
            (str(UUID(str(match))), seq): json.loads(payload) | {"action": ACTIONS[kind]}
            for match, seq, kind, payload in events
            if kind in ACTIONS
        }
        draws = database.execute(
            "SELECT tournament_id, CAST(facts AS text) FROM tournaments_logentry "
            "WHERE action = 'drawn'"
        ).fetchall()
        results = database.execute("SELECT pairing_id FROM tournaments_result").fetchall()

    assert not [move for move in moves.values() if move.get("by") == "timeout"], "a time-out"
    by_people = {place: move for place, move in moves.items() if "by" not in move}
    for match, seq, seat, move in hall.acknowledged:
        stored = by_people.pop((match, seq))
        assert stored.items() >= (move | {"seat": seat}).items(), f"{move} became {stored}"
    assert not by_people, "moves that nobody was told of, or that were stored twice"
    assert 0 < len(draws) == len(set(draws)), "a round was drawn twice"
    assert 0 < len(results) == len(set(results)), "a result was counted twice"
    assert {hall.send(cup)["status"] for cup in hall.tournaments} == {"finished"}
    return {
        "acknowledged": len(hall.acknowledged),
        "moves": len(moves),
        "tournaments": len(hall.tournaments),
        "verified": json.loads(stack.run("verify", "--json").stdout)["matches"],
    }
