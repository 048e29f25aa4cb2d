"""Finds the programs that some tests need, and runs private PostgreSQL and Redis servers."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
import redis

PORTS = range(20_000, 32_000)  # below those that systems give to outgoing connections
BLOCK = 300


def missing(reason):
    """Skip, except in CI, where everything has to run."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(*names):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, debian)])
    found = [where for name in names if (where := shutil.which(name, path=path))]
    return found[0] if found else missing(f"{names[0]} is not installed")


def run(*command, **options):
    """The output of a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_port():
    """A port that no other process of the tests will be given before its server has started."""
    return next(_OWN_PORTS)


def _own_ports():
    """Listening on a block's first port claims the block, for as long as this process lives."""
    for first in range(PORTS.start, PORTS.stop, BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from filter(_is_free, cycle(range(first + 1, first + BLOCK)))


def _is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


_OWN_PORTS = _own_ports()


def eventually(condition, seconds=60, ignoring=()):
    """The first true value of `condition`."""
    give_up = time.monotonic() + seconds
    while True:
        try:
            if outcome := condition():
                return outcome
        except ignoring as error:
            outcome = error
        assert time.monotonic() < give_up, f"still {outcome!r} after {seconds} s"
        time.sleep(0.05)


class Postgres:
    def __init__(self):
        self.initdb, self.postgres = program("initdb"), program("postgres")
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="boneyard-postgres-"))
        # PostgreSQL refuses to run as root.
        self.owner = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self.owner:
            shutil.chown(self.folder, "nobody")

    def __enter__(self):
        setup = [self.initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync", "data"]
        subprocess.run(setup, cwd=self.folder, check=True, capture_output=True, **self.owner)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen(
            [self.postgres, *options], cwd=self.folder, stderr=subprocess.DEVNULL, **self.owner
        )
        eventually(lambda: self.execute("SELECT 1"), ignoring=psycopg.OperationalError)

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)  # as in a crash, with recovery at the next start
        self.process.wait()

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            return connection.execute(statement)

    def new_database(self, copy_of="template1"):
        name = f"boneyard_{uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.server = program("redis-server", "valkey-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self.server, *options], stdout=subprocess.DEVNULL)
        eventually(redis.Redis.from_url(self.url).ping, ignoring=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def subscribers(self, channel):
        return redis.Redis.from_url(self.url).pubsub_numsub(channel)[0][1]
