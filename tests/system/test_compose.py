"""docker-compose.yml's own commands, variables and health checks, as local processes.

Only the hosts, ports and folders are changed, to ones that exist here.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.support.programs import Postgres, Redis, eventually, free_port, program
from tests.support.stack import Process, Stack, clean_environment

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
PASSWORD = "not-for-the-log"


class Composition:
    def __init__(self, folder, running):
        self.postgres = running.enter_context(Postgres())
        self.redis = running.enter_context(Redis())
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.services = json.loads(self._localised(resolved_file(), folder))["services"]
        database = self.services["postgres"]["environment"]
        self.postgres.execute(f"CREATE USER {database['POSTGRES_USER']}")
        self.postgres.execute("CREATE DATABASE {0} OWNER {0}".format(database["POSTGRES_USER"]))
        self.stack = running.enter_context(Stack(folder))
        self.stack.url, self.stack.environment = self.url, self.environment("web")
        self.processes = {}

    def _localised(self, text, folder):
        for there, here in {
            "postgres:5432": f"127.0.0.1:{self.postgres.port}",
            "redis:6379": f"127.0.0.1:{self.redis.port}",
            "0.0.0.0": "127.0.0.1",
            '"8000"': f'"{self.port}"',
            ":8000": f":{self.port}",
            '"/data"': f'"{folder}"',
        }.items():
            assert there in text
            text = text.replace(there, here)
        return text

    def environment(self, service):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        alone = {"PATH": path, "no_proxy": "*"}
        return clean_environment() | alone | self.services[service]["environment"]

    def up(self, service):
        command, log = self.services[service]["command"], self.stack.home / f"{service}.log"
        self.processes[service] = Process(command, self.environment(service), log)
        self.stack.processes.append(self.processes[service])

    def answers(self):
        assert self.processes["web"].popen.poll() is None, self.logs()["web"]
        return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False, timeout=60)

    def is_healthy(self, service):
        kind, *command = self.services[service]["healthcheck"]["test"]
        assert kind == "CMD"
        done = subprocess.run(command, env=self.environment(service), capture_output=True)
        return done.returncode == 0

    def states(self):
        done = self.stack.run("status", "--json", check=False)
        report = json.loads(done.stdout)
        assert report["ok"] == (done.returncode == 0)
        return {name: part["state"] for name, part in report["parts"].items()}

    def logs(self):
        return {service: process.output for service, process in self.processes.items()}


def resolved_file():
    command = [program("docker-compose"), "--env-file", os.devnull, "--file", COMPOSE_FILE]
    done = subprocess.run(
        [*command, "config", "--format", "json"],
        env=clean_environment(POSTGRES_PASSWORD=PASSWORD),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(scope="module")
def compose(tmp_path_factory):
    with ExitStack() as running:
        compose = Composition(tmp_path_factory.mktemp("compose"), running)
        compose.up("web")
        eventually(compose.answers, ignoring=httpx.TransportError)
        assert compose.is_healthy("web")
        compose.up("worker")
        compose.up("beat")
        eventually(lambda: all("starts as" in log for log in compose.logs().values()))
        eventually(lambda: compose.is_healthy("worker") and compose.is_healthy("beat"))
        yield compose


def test_the_stack_plays_a_tournament_and_logs_it(compose):
    organiser = compose.stack.organiser
    club, bots = organiser.new_club("greedy", "random")
    stages, rules = [{"format": "single_elimination"}], {"preset": "draw", "target": 10}
    cup = organiser.create("tournaments/", club=club, name="Cup", rules=rules, stages=stages)["id"]
    for bot in bots:
        organiser.create(f"tournaments/{cup}/entries/", players=[bot])
    organiser.create(f"tournaments/{cup}/start/")
    eventually(lambda: f"Tournament {cup}: finished." in compose.logs()["worker"])
    assert organiser.read(f"tournaments/{cup}/")["status"] == "finished"
    assert f"Tournament {cup}, stage 1, round 1: drawn." in compose.logs()["worker"]
    for log in compose.logs().values():
        assert organiser.token not in log


def test_an_outage_shows_in_the_status_and_takes_a_few_lines_of_log(compose):
    def all_say(words):
        return all(words in log for log in compose.logs().values())

    compose.redis.stop()
    eventually(lambda: all_say("Redis is away"))
    assert [name for name, state in compose.states().items() if state != "up"] == ["redis"]
    compose.postgres.stop()
    for _ in range(50):
        assert compose.answers().status_code == 503
    assert not compose.is_healthy("web")
    assert not compose.is_healthy("worker")
    eventually(lambda: all_say("The database is away"))
    compose.postgres.start()
    compose.redis.start()
    eventually(lambda: all_say("The database is back after") and all_say("Redis is back after"))
    for log in compose.logs().values():
        assert len(log.splitlines()) < 25, log
        assert PASSWORD not in log
