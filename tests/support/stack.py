"""A real installation, run through the `boneyard` command."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg

from tests.support.api import Api
from tests.support.programs import Redis, eventually, free_port

BONEYARD = [sys.executable, "-m", "config"]
SETTINGS = ("BONEYARD_", "EMAIL_URL", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def clean_environment(**settings):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    return kept | {name: str(value) for name, value in settings.items() if value}


class Process:
    """A long-running command in a process group of its own, with its output in a file."""

    def __init__(self, command, environment, log):
        self.command, self.environment, self.log = command, environment, log
        self.start()

    def start(self):
        with self.log.open("a") as output:
            self.popen = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def kill(self):
        """`kill -9`, children included."""
        if self.popen.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()

    @property
    def output(self):
        return self.log.read_text()


class Server(Process):
    def __init__(self, command, environment, log):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([*command, "--port", str(self.port)], environment, log)

    def start(self):
        super().start()
        eventually(self._is_healthy, ignoring=httpx.TransportError)

    def _is_healthy(self):
        assert self.popen.poll() is None, self.output
        return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success


class Stack:
    """Embedded, unless given both URLs. Leaving its `with` block ends all that it started."""

    def __init__(self, home, database_url=None, redis_url=None, *, boneyard=BONEYARD, **settings):
        self.home, self.redis_url, self.boneyard = home, redis_url, boneyard
        self.environment = clean_environment(
            BONEYARD_HOME=home, DATABASE_URL=database_url, REDIS_URL=redis_url, **settings
        )
        self.processes = []
        self._numbers = count(1)
        home.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for process in self.processes:
            process.kill()
            if failure or "PYTEST_CURRENT_TEST" in os.environ:  # pytest shows it if a test fails
                print(f"--- {process.log.name}\n{process.output[-5000:]}")

    def start(self):
        self.server = self.serve()
        self.url = self.server.url
        if self.redis_url:
            self.worker = self.launch("worker", "--concurrency", "2")
            self.beat = self.launch("beat")
        return self

    def serve(self, command="serve"):
        return self._keep(Server, command)

    def launch(self, *arguments):
        return self._keep(Process, *arguments)

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            [*self.boneyard, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
            **{"input": ""} | options,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def mistake(self, *arguments):
        """The one line with which a command refuses."""
        done = self.run(*arguments, check=False)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr

    def database(self):
        """A connection of the test's own, past the application."""
        if url := self.environment.get("DATABASE_URL"):
            return psycopg.connect(url, autocommit=True)
        return sqlite3.connect(self.home / "boneyard.sqlite3", check_same_thread=False)

    @cached_property
    def organiser(self):
        """An API client for an ordinary user."""
        self.run("user", "add", "organiser")
        return Api(self.url, self.run("user", "token", "organiser").stdout.strip())

    def _keep(self, kind, *arguments):
        log = self.home / f"{arguments[0]}-{next(self._numbers)}.log"
        self.processes.append(kind([*self.boneyard, *arguments], self.environment, log))
        return self.processes[-1]


@contextmanager
def migrated_stack(home, postgres=None, **settings):
    """A stack, not yet started, on a copy of one migrated database: copying is far quicker.

    Given `postgres`, it runs as in production, with a `.redis` of its own.
    """
    with ExitStack() as running:
        if postgres:
            redis = running.enter_context(Redis())
            database = postgres.new_database(copy_of=_migrated_template(postgres))
            stack = Stack(home, database, redis.url, **settings)
            stack.redis = redis
        else:
            stack = Stack(home, **settings)
            (home / "boneyard.sqlite3").write_bytes(_migrated_file())
        yield running.enter_context(stack)


@cache
def _migrated_file():
    with TemporaryDirectory() as home:
        Stack(Path(home)).run("migrate", "--skip-checks")
        return Path(home, "boneyard.sqlite3").read_bytes()


@cache
def _migrated_template(postgres):
    postgres.execute("CREATE DATABASE migrated")
    with TemporaryDirectory() as home:
        Stack(Path(home), postgres.url("migrated")).run("migrate", "--skip-checks")
    return "migrated"
