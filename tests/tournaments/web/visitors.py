"""Browsers, in process: each carries the cookie that its person would have."""

import re
from html import unescape

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from tournaments.clubs.identity import PLAYER_COOKIE
from tournaments.clubs.models import Player
from tournaments.clubs.services.credentials import admit_browser

MARKUP = '<img src=x> "La Mula"'
REFETCH = {"Boneyard-Refetch": "1"}


def phone_of(player_id):
    client = Client()
    client.cookies[PLAYER_COOKIE] = admit_browser(Player.objects.get(id=player_id))
    return client


def laptop_of(actor):
    client = Client()
    client.force_login(actor.user)
    return client


def words(answer):
    """What a person reads on the page."""
    assert answer.status_code == 200, answer
    return " ".join(unescape(strip_tags(answer.text.replace("><", "> <"))).split())


def field(answer, name):
    """The value that the page's first field of this name would send."""
    return unescape(re.search(f'name="{name}" value="([^"]*)"', answer.text)[1])


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)


def overtaken(client, address, change):
    """The page's answers, with `change` made before each of its readings in turn."""
    answers = []
    while True:
        with transaction.atomic():
            interruption = Interruption(change, len(answers))
            with connection.execute_wrapper(interruption):
                answer = client.get(address, headers=REFETCH)
            transaction.set_rollback(True)
        if interruption.readings_left >= 0:
            return answers
        answers.append(answer)


class Interruption:
    """It spares the page's own transactions, whose locks would keep the change out."""

    def __init__(self, change, readings_left):
        self.change, self.readings_left = change, readings_left
        self.depth = len(connection.atomic_blocks)

    def __call__(self, execute, sql, *more):
        if sql.startswith("SELECT") and len(connection.atomic_blocks) == self.depth:
            self.readings_left -= 1
            if self.readings_left == -1:
                self.change()
        return execute(sql, *more)


def is_escaped(answer):
    return "&lt;img src=x&gt;" in answer.text and "<img src=x>" not in answer.text
