"""Every route, against a stranger, a player from another table and another club's organiser."""

import re
from uuid import uuid4

import pytest

from tests.support.cast import refusal
from tests.tournaments.services.event import Event, swiss
from tournaments.api import urls
from tournaments.clubs.services.clubs import change_club

FOR_ORGANISERS = ("next-step/", "log/", "separations/", "sign-ups/", "draft/", "penalties/")
# These need a league, or are for players. tests/config/routes gives them their scenes.
ELSEWHERE = ("averages/", "calendar.ics", "own-entry/")


@pytest.fixture
def routes(cast):
    """The method and address of each route under a tournament, an entry or a pairing."""
    event = Event(cast, 4, swiss(2)).start()
    return [
        (method, prefix + re.sub(r"<(\w+):\w+>", _value, str(route.pattern)))
        for prefix, below in [
            (f"tournaments/{event.id}/", urls.tournament),
            (f"entries/{event.entries[1]}/", urls.entry),
            (f"pairings/{event.table(1).id}/", urls.pairing),
        ]
        for route in below
        for method in ("get", "post", "patch", "delete")
        if hasattr(route.callback.cls, method)
    ]


def _value(match):
    return "1" if match[1] == "int" else str(uuid4())


def status(actor, method, path):
    return getattr(actor, method)(path, *[{}] * (method == "patch")).status_code


def test_in_a_public_club_anyone_reads_and_only_its_organisers_write(cast, routes):
    for method, path in routes:
        if path.endswith(ELSEWHERE):
            continue
        is_public = method == "get" and not path.endswith(FOR_ORGANISERS)
        statuses = [status(actor, method, path) for actor in (cast.stranger, cast.ada, cast.rival)]
        assert statuses == ([200] * 3 if is_public else [401, 403, 403]), (method, path)


def test_a_private_clubs_tournaments_do_not_exist_for_outsiders(cast, routes):
    change_club(cast.organiser.caller, cast.club, private=True)
    for method, path in routes:
        statuses = [status(actor, method, path) for actor in (cast.stranger, cast.rival)]
        assert statuses == [404 if method == "get" else 401, 404], (method, path)
    listed = [actor.get("tournaments/").json()["results"] for actor in (cast.rival, cast.ada)]
    assert list(map(len, listed)) == [0, 1]


def test_only_a_clubs_organisers_set_up_its_tournaments(cast):
    body = {"club": "harbour", "name": "X", "rules": {"preset": "draw"}, "stages": [swiss(1)]}
    for actor in (cast.ada, cast.rival):
        assert refusal(actor.post("tournaments/", body)) == (403, "organisers_only")


def test_another_tournaments_entries_are_unknown_here(cast):
    here, there = (Event(cast, 2, swiss(1), auto_pair=False).start() for _ in range(2))
    mixed = [str(here.entries[1]), str(there.entries[1])]
    for route, body, code in [
        ("check-in/", {"entries": mixed}, "unknown_entry"),
        ("separations/", {"entries": mixed}, "unknown_entry"),
        ("seeds/", {"order": mixed}, "unknown_entry"),
        ("draft/swap/", {"entries": mixed, "version": 1}, "not_in_draw"),
    ]:
        assert refusal(cast.organiser.post(f"tournaments/{here.id}/{route}", body)) == (422, code)
