"""Organisers and players who keep trying, and remember every acknowledgement."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from threading import Event
from typing import NamedTuple
from uuid import uuid4

import httpx

from tests.soak.league import Secretary
from tests.support.receiver import Receiver

MOVE_SECONDS = 8
PATIENCE = 180
STAGES = [
    [
        {"format": "swiss", "rounds": 2},
        {"format": "single_elimination", "advance": 4, "final_best_of": 3},
    ],
    [{"format": "double_elimination"}],
    [{"format": "round_robin", "groups": 2}],
]


class Acknowledged(NamedTuple):
    match: str
    seq: int
    seat: int
    move: dict


class Hall:
    def __init__(self, stack, servers):
        self.urls = [server.url for server in servers]
        self.http = httpx.Client(timeout=20, trust_env=False, verify=False)
        self.token = stack.organiser.token
        self.club, self.players = stack.organiser.new_club(
            *[None] * 5, "greedy", "random", "greedy"
        )
        self.tokens = {each: stack.organiser.as_player(each).token for each in self.players[:5]}
        self.receiver = Receiver()
        stack.organiser.create(f"clubs/{self.club}/webhooks/", url=self.receiver.url)
        self.acknowledged, self.tournaments = [], []
        self.closing = Event()
        self.secretary = Secretary(self, stack.organiser)

    def __enter__(self):
        self.threads = ThreadPoolExecutor(32)
        self.jobs = [self.threads.submit(job) for job in (self.organise, self.keep_a_friendly)]
        self.jobs.append(self.threads.submit(self.secretary.run_leagues, PATIENCE))
        return self

    def __exit__(self, *_):
        """Let what has begun come to its end."""
        self.closing.set()
        for job in self.jobs:
            job.result()
        self.threads.shutdown()

    def check_on_clients(self):
        for job in self.jobs:
            if job.done():
                job.result()

    def send(self, path, body=None, token=None):
        """The same request, with the same key, until some server gives a definite answer."""
        headers = {"Authorization": f"Bearer {token or self.token}", "Idempotency-Key": uuid4().hex}
        method, give_up = "GET" if body is None else "POST", time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            url = f"{Random().choice(self.urls)}/api/v1/{path}"
            try:
                answer = self.http.request(method, url, json=body, headers=headers)
            except httpx.TransportError:
                answer = None
            if answer is not None and answer.status_code != 503:
                assert answer.is_success, f"{path}: {answer.text}"
                return answer.json()
            time.sleep(0.1)
        raise AssertionError(f"no server answered {path}")

    def rows(self, path):
        return self.send(path)["results"]

    def create(self, setup):
        """A new tournament's path."""
        path = f"tournaments/{self.send('tournaments/', setup | {'club': self.club})['id']}/"
        self.tournaments.append(path)
        return path

    def organise(self):
        for stages in cycle(STAGES):
            if self.closing.is_set():
                return
            setup = {"name": "Soak", "stages": stages}
            setup |= {"rules": {"preset": "draw", "target": 20}, "move_seconds": MOVE_SECONDS}
            cup = self.create(setup)
            for player in self.players:
                self.send(cup + "entries/", {"players": [player]})
            self.send(cup + "start/", {})
            self.see_through(cup)

    def see_through(self, cup):
        seated, give_up = set(), time.monotonic() + 5 * PATIENCE
        while self.send(cup)["status"] != "finished":
            assert time.monotonic() < give_up, f"{cup} does not finish"
            matches = {pairing["match"] for pairing in self.rows(cup + "pairings/")}
            for match in matches - seated - {None}:
                self.jobs.append(self.threads.submit(self.play, match))
            seated |= matches
            time.sleep(0.5)

    def keep_a_friendly(self):
        """People alone, who need no worker, so that there is always a move to be made."""
        setup = {"club": self.club, "seats": self.players[:2], "move_seconds": MOVE_SECONDS}
        while not self.closing.is_set():
            self.play(self.send("matches/", setup | {"rules": {"preset": "all-fives"}})["id"])

    def play(self, match):
        path, rng = f"matches/{match}/", Random(match)
        view, give_up = self.send(path), time.monotonic() + 5 * PATIENCE
        tokens = [self.tokens.get(seat["player"]) for seat in view["seats"]]
        for token in filter(None, tokens):
            self.send(path, token=token)  # which starts the clock
        while view["status"] == "playing":
            assert time.monotonic() < give_up, f"{path} does not finish"
            token = tokens[view["turn"]]
            time.sleep(0 if token else 0.1)
            view = self.send(path, token=token)
            if token and view["you"]["legal_moves"]:
                move, seq = rng.choice(view["you"]["legal_moves"]), view["seq"]
                view = self.send(path + "moves/", move | {"seq": seq}, token)
                self.acknowledged.append(Acknowledged(match, seq + 1, view["you"]["seat"], move))
