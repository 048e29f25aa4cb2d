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
SECONDS_FOR_A_FAULT = 60  # at most, and a second for each move
TO_LOOPBACK = {"BONEYARD_WEBHOOK_NETWORKS": "127.0.0.1"}
ACTIONS = {"tile_played": "play", "tile_drawn": "draw", "passed": "pass"}
CONFIRMED_RESULTS = "SELECT pairing_id FROM tournaments_result WHERE confirmed"
HISTORY_DUE = (
    "SELECT 1 FROM tournaments_tournament WHERE history_due_at IS NOT NULL "
    "UNION SELECT 1 FROM seasons_history WHERE rate_from IS NOT NULL"
)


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
    waiting, give_up = [], time.monotonic() + faults * SECONDS_FOR_A_FAULT + moves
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
        figures = _check_recount(stack, hall) | _check_play(stack, hall)
        return {"faults": faults} | figures | _check_cards(hall) | _check_news(hall)


def _check_cards(hall):
    """Each fixture has its one report and its one confirmed result, as the captains sent them."""
    assert hall.secretary.cards
    for fixture, card in hall.secretary.cards.items():
        results = hall.rows(f"pairings/{fixture}/results/")
        assert sorted(result["confirmed"] for result in results) == [False, True]
        for result in results:
            assert [{key: board[key] for key in card[0]} for board in result["boards"]] == card
    return {"cards": len(hall.secretary.cards)}


def _check_recount(stack, hall):
    """What the workers kept up through the faults is what a recount gives."""

    def is_behind():
        with closing(stack.database()) as database:
            return database.execute(HISTORY_DUE).fetchall()

    eventually(lambda: not is_behind(), seconds=PATIENCE)
    kept = hall.rows(f"clubs/{hall.club}/ratings/")
    verified = json.loads(stack.run("verify", "--json").stdout)["matches"]
    stack.run("club", "recount", hall.club)
    assert hall.rows(f"clubs/{hall.club}/ratings/") == kept
    assert len(kept) > len(hall.players), "the leagues' players have no ratings"
    return {"verified": verified, "rated players": len(kept)}


def _check_news(hall):
    """Each round, result and finish in the logs has arrived, and first did so in their order."""
    logs = {cup: hall.rows(cup + "log/")[::-1] for cup in hall.tournaments}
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


def _check_play(stack, hall):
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
        results = database.execute(CONFIRMED_RESULTS).fetchall()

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
    }
