"""Private installations to measure, and a client that costs the machine little."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from uuid import UUID, uuid4

from games import engine
from tests.support.programs import Postgres, Redis
from tests.support.stack import Stack


@contextmanager
def production(**settings: str) -> Iterator[Stack]:
    """PostgreSQL and Redis, with no process started yet."""
    with (
        TemporaryDirectory() as home,
        Postgres() as postgres,
        Redis() as redis,
        Stack(Path(home), postgres.new_database(), redis.url, **settings) as stack,
    ):
        yield stack


@contextmanager
def embedded() -> Iterator[Stack]:
    with TemporaryDirectory() as home, Stack(Path(home)) as stack:
        yield stack.start()


class Wire:
    """One kept-alive connection."""

    def __init__(self, stack: Stack) -> None:
        self.connection = HTTPConnection(stack.url.removeprefix("http://"), timeout=60)
        self.used_at = 0.0

    def post(self, path: str, body: object, headers: dict[str, str]) -> float:
        """The seconds until the whole answer, which must be 201."""
        if time.monotonic() - self.used_at > 4:
            self.connection.close()  # the server is about to
        headers = {"Content-Type": "application/json"} | headers
        start = time.perf_counter()
        self.connection.request("POST", f"/api/v1/{path}", json.dumps(body), headers)
        answer = self.connection.getresponse()
        content = answer.read()
        assert answer.status == 201, content
        self.used_at = time.monotonic()
        return time.perf_counter() - start


class People:
    """A club's players, with their tokens, and a way to peek at their deals."""

    def __init__(self, stack: Stack, count: int) -> None:
        self.stack = stack
        self.club, self.ids = stack.organiser.new_club(*[None] * count)
        self.tokens = [stack.organiser.as_player(each).token for each in self.ids]
        self.database = stack.database()

    def events(self, match_id: str, after: int) -> list[engine.Event]:
        rows = self.database.execute(
            "SELECT type, version, payload FROM games_matchevent "
            f"WHERE match_id = '{UUID(match_id).hex}' AND seq > {after:d} ORDER BY seq"
        )
        return [engine.decode_event(*row) for row in rows]


class Table:
    """Plays every seat of a match. It reads deals from the database, so it sends only moves."""

    def __init__(self, people: People, rules: dict[str, object], wire: Wire) -> None:
        self.people, self.wire, self.rng = people, wire, Random(0)
        body = {"club": people.club, "rules": rules, "seats": people.ids}
        self.id = people.stack.organiser.create("matches/", body)["id"]
        self.state = engine.new_match(engine.resolve_rules(rules), len(people.ids))
        self.seq = self.moves = 0
        self._follow(people.events(self.id, 0))

    def move(self, *, with_key: bool = True) -> float:
        move = self.rng.choice(engine.legal_moves(self.state, self.state.turn))
        headers = {"Authorization": f"Bearer {self.people.tokens[move.seat]}"}
        if with_key:
            headers["Idempotency-Key"] = uuid4().hex
        body = engine.move_json(move) | {"seq": self.seq}
        seconds = self.wire.post(f"matches/{self.id}/moves/", body, headers)
        self.moves += 1
        self._follow(engine.decide(self.state, move))
        if self.state.needs_deal:
            self._follow(self.people.events(self.id, self.seq))
        return seconds

    def _follow(self, events: list[engine.Event]) -> None:
        self.state = reduce(engine.evolve, events, self.state)
        self.seq += len(events)


def cpu_clock(pid: int) -> Callable[[], float]:
    """The CPU seconds of another process, to the nanosecond. This needs Linux."""
    return lambda: time.clock_gettime(~pid << 3 | 2)
