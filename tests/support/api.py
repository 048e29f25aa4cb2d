"""Speaks to a real server as a client program would."""

import json
from contextlib import contextmanager
from random import Random

import httpx


class Api(httpx.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(
            base_url=f"{url}/api/v1/", headers=headers, timeout=60, trust_env=False, verify=False
        )  # plain HTTP: spare loading certificates
        self.url, self.token = url, token

    def read(self, path):
        return _body(self.get(path))

    def create(self, path, body=None, **fields):
        return _body(self.post(path, json=body or fields))

    def as_player(self, player_id):
        return Api(self.url, self.create(f"players/{player_id}/token/")["token"])

    def new_club(self, *bots):
        """A club's slug and its players' ids: one for each bot named, or person for None."""
        slug = self.create("clubs/", name="Harbour Dominoes")["slug"]
        players = [
            self.create(f"clubs/{slug}/players/", name=f"Player {number}", bot=bot)["id"]
            for number, bot in enumerate(bots, 1)
        ]
        return slug, players

    def move_if_due(self, match_id, rng=Random(0)):  # noqa: B008
        """Make a random move if the caller has one. Returns the latest view."""
        view = self.read(f"matches/{match_id}/")
        if moves := view["you"]["legal_moves"]:
            move = rng.choice(moves) | {"seq": view["seq"]}
            answer = self.post(f"matches/{match_id}/moves/", json=move)
            return view if answer.status_code == 409 else _body(answer)
        return view

    @contextmanager
    def events(self, path):
        """The data of a stream's events, one at a time."""
        with self.stream("GET", path) as answer:
            assert answer.status_code == 200, answer.read()
            lines = answer.iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def _body(answer):
    assert answer.is_success, f"{answer.request.url}: {answer.status_code} {answer.text}"
    return answer.json() if answer.content else None
