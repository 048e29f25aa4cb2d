"""The standing cast: a club with its organiser and two players, a rival club, and a stranger."""

from functools import cached_property

from django.test import Client

from tournaments.accounts.callers import OPERATOR, STRANGER, Caller
from tournaments.accounts.services import add_user
from tournaments.clubs.services.clubs import add_club
from tournaments.clubs.services.credentials import Access, issue_user_token, replace_access
from tournaments.clubs.services.players import add_player


class Actor:
    """Someone who calls services as `.caller`, and the API in process with `.get` and `.post`."""

    def __init__(self, caller, token=None, player=None):
        self.caller, self.token, self.player, self.user = caller, token, player, caller.user
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    @classmethod
    def of_user(cls, name):
        user = add_user(name)
        return cls(Caller(user), issue_user_token(user))

    @classmethod
    def of_player(cls, player):
        access = Access.fresh()
        replace_access(OPERATOR, player, access)
        return cls(Caller(player_id=player.id), access.token, player)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query or None)

    def post(self, path, body=None, key=None):
        return self._send(self.client.post, path, body, {"Idempotency-Key": key} if key else {})

    def patch(self, path, body):
        return self._send(self.client.patch, path, body, {})

    def put(self, path, body):
        return self._send(self.client.put, path, body, {})

    def delete(self, path):
        return self.client.delete(f"/api/v1/{path}")

    def _send(self, method, path, body, headers):
        body = {} if body is None else body
        return method(f"/api/v1/{path}", body, content_type="application/json", headers=headers)


class Cast:
    def __init__(self):
        self.organiser = Actor.of_user("olga")
        self.club = add_club(self.organiser.caller, "Harbour Dominoes", "harbour")
        self.stranger = Actor(STRANGER)

    def player(self, name, bot=None):
        return add_player(OPERATOR, self.club, name, bot)

    @cached_property
    def ada(self):
        return Actor.of_player(self.player("Ada"))

    @cached_property
    def ben(self):
        return Actor.of_player(self.player("Ben"))

    @cached_property
    def captain(self):
        return Actor.of_player(self.player("Cleo"))

    @cached_property
    def rival(self):
        """The organiser of another club, which is `.rival.club`."""
        rival = Actor.of_user("rolf")
        rival.club = add_club(rival.caller, "Hilltop Dominoes", "hilltop")
        return rival


def refusal(answer):
    """The status and code of a problem document."""
    assert answer.headers["Content-Type"] == "application/problem+json", answer.content
    return answer.status_code, answer.json()["code"]
