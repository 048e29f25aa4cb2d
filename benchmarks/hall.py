"""A busy hall: 200 tables playing, and 1,000 spectators of one match."""

import resource
import selectors
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks.moves import PARTNERSHIP
from benchmarks.rig import People, Table, Wire, production
from tests.support.stack import Server

TABLES, STREAMS, SECONDS = 200, 1000, 20
ONLOOKERS = 4  # who share the streams, as one caller may not have them all


def tables_playing(people: People, pause: float) -> None:
    """Each table waits `pause` seconds on average between an answer and its next move."""
    tables = [Table(people, PARTNERSHIP, Wire(people.stack)) for _ in range(TABLES)]
    start = time.monotonic()

    def play(table: Table) -> list[float]:
        latencies, rng = [], Random(table.id)
        time.sleep(rng.uniform(0, pause))
        while time.monotonic() < start + SECONDS:
            latencies.append(table.move())
            time.sleep(rng.uniform(0, 2 * pause))
        return latencies

    with ThreadPoolExecutor(TABLES) as threads:
        latencies = [each for found in threads.map(play, tables) for each in found]
    pace = f"a move every {pause} s" if pause else "flat out"
    centiles = quantiles(latencies, n=100)
    print(
        f"{TABLES} tables, {pace}: {len(latencies) / SECONDS:.0f} moves a second, "
        f"p50 {centiles[49] * 1000:.0f} ms, p99 {centiles[98] * 1000:.0f} ms"
    )


def spectators(people: People, server: Server) -> None:
    table, process = (
        Table(people, PARTNERSHIP, Wire(people.stack)),
        psutil.Process(server.popen.pid),
    )
    requests = cycle(
        f"GET /api/v1/matches/{table.id}/stream/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {token}\r\n\r\n"
        for token in [_onlooker(people, number) for number in range(ONLOOKERS)]
    )
    before = process.memory_info().rss
    with selectors.DefaultSelector() as streams:
        for _ in range(STREAMS):
            stream = socket.create_connection(("127.0.0.1", server.port))
            stream.sendall(next(requests).encode())
            streams.register(stream, selectors.EVENT_READ)
        _await_all(streams, table.seq)
        reach = []
        for _ in range(21):
            start = time.perf_counter()
            table.move()
            _await_all(streams, table.seq)
            reach.append(time.perf_counter() - start)
        each = (process.memory_info().rss - before) / STREAMS / 1024
        connections = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
        print(
            f"{STREAMS:,} streams: a move reaches the last in {median(reach) * 1000:.0f} ms; "
            f"{each:.0f} KB each (target 30); the server has {process.num_threads()} threads and "
            f"{people.database.execute(connections).fetchone()[0]} database connections"
        )
        for key in list(streams.get_map().values()):
            key.fileobj.close()


def _onlooker(people: People, number: int) -> str:
    """The token of a club-mate who has no seat."""
    api = people.stack.organiser
    player = api.create(f"clubs/{people.club}/players/", name=f"Onlooker {number}")
    return api.as_player(player["id"]).token


def _await_all(streams: selectors.BaseSelector, seq: int) -> None:
    waiting, give_up = set(streams.get_map()), time.monotonic() + 60
    while waiting:
        assert time.monotonic() < give_up, f"{len(waiting)} streams never saw event {seq}"
        for key, _ in streams.select(1):
            if b"id: %d\n" % seq in key.fileobj.recv(65536):
                waiting.discard(key.fd)


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * STREAMS), most))
    with production() as stack:
        stack.start()
        people = People(stack, 4)
        spectators(people, stack.server)
        tables_playing(people, pause=2)
        tables_playing(people, pause=0)


if __name__ == "__main__":
    main()
