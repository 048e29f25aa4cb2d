"""The things that go wrong. Each lasts a while, and is then put right."""

import os
import shutil
import signal
import time
from contextlib import contextmanager, suppress
from uuid import uuid4

import psutil
import redis

from tests.soak.clients import MOVE_SECONDS
from tests.support.programs import eventually

PAST_A_DEADLINE = MOVE_SECONDS + 2


class Faults:
    def __init__(self, hall, servers, rng):
        self.hall, self.servers, self.rng = hall, servers, rng

    def kill_every_server_past_a_deadline(self):
        for server in self.servers:
            server.kill()
        time.sleep(PAST_A_DEADLINE)
        for server in self.servers:
            server.start()

    def kill_a_server(self):
        self.restart(self.rng.choice(self.servers))

    def restart(self, process):
        process.kill()
        process.start()

    def moves_still_succeed(self):
        enough = len(self.hall.acknowledged) + 10
        eventually(lambda: len(self.hall.acknowledged) >= enough)

    def is_refused(self, path, body):
        """Whether every server says 503, without making the client wait for it."""
        headers = {"Authorization": f"Bearer {self.hall.token}"}
        answers = [
            self.hall.http.post(f"{url}/api/v1/{path}", json=body, headers=headers, timeout=5)
            for url in self.hall.urls
        ]
        return all(answer.status_code == 503 for answer in answers)


class ProductionFaults(Faults):
    def __init__(self, hall, servers, rng, workers, beat, postgres, broker):
        super().__init__(hall, servers, rng)
        self.workers, self.beat, self.postgres, self.redis = workers, beat, postgres, broker
        self.kinds = [
            self.kill_a_server,
            self.kill_a_worker,
            self.kill_beat,
            self.stop_redis,
            self.flush_redis,
            self.freeze_redis,
            self.restart_postgres,
            self.kill_every_server_past_a_deadline,
        ]

    def kill_a_worker(self):
        self.restart(self.rng.choice(self.workers))

    def kill_beat(self):
        self.restart(self.beat)

    def stop_redis(self):
        self.redis.stop()
        try:
            time.sleep(2)
            self.moves_still_succeed()
        finally:
            self.redis.start()

    def flush_redis(self):
        redis.Redis.from_url(self.redis.url).flushall()

    def freeze_redis(self):
        with frozen(self.redis.process.pid):
            time.sleep(3)
            self.moves_still_succeed()

    def restart_postgres(self):
        self.postgres.stop()
        try:
            assert self.is_refused(f"matches/{uuid4()}/moves/", {"action": "pass"})
            time.sleep(self.rng.choice([1, PAST_A_DEADLINE]))
        finally:
            self.postgres.start()


class EmbeddedFaults(Faults):
    def __init__(self, hall, servers, rng, home):
        super().__init__(hall, servers, rng)
        self.home = home
        self.kinds = [
            self.kill_a_server,
            self.fill_the_disk,
            self.close_the_lid,
            self.kill_every_server_past_a_deadline,
        ]

    def close_the_lid(self):
        with frozen(self.servers[0].popen.pid):
            time.sleep(PAST_A_DEADLINE)

    def fill_the_disk(self):
        is_small = shutil.disk_usage(self.home).total < 2**30
        with ballast(self.home) if is_small else no_writes(self.servers[0].popen.pid):
            eventually(lambda: self.is_refused("clubs/", {"name": "No room"}))
            time.sleep(PAST_A_DEADLINE)
        self.moves_still_succeed()


@contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@contextmanager
def ballast(folder):
    """Really fills a small file system."""
    path = folder / "ballast"
    try:
        with suppress(OSError), path.open("wb", buffering=0) as file:
            for _ in range(2**30 // 4096):
                file.write(bytes(4096))
        yield
    finally:
        path.unlink()


@contextmanager
def no_writes(pid):
    """On a disk too large to fill, the kernel refuses this process's writes instead."""
    process = psutil.Process(pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
