"""Every POST of the API, sent twice with one Idempotency-Key."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.config.routes.expectations import EXPECTED
from tests.config.routes.scenes import set_scenes, undone
from tests.tournaments.services.event import Event, swiss
from tournaments import services
from tournaments.rest.endpoint import Endpoint


@pytest.mark.slow
def test_a_repeat_gets_the_first_status_and_writes_nothing(cast, settings):
    settings.SENDS_MAIL = True
    scenes = set_scenes(cast)
    for route, (may, *_) in EXPECTED.items():
        if route.startswith("POST /api/"):
            scene = scenes[may.scene]
            actor = cast.organiser if "organiser" in may.allowed(private=False) else cast.ada
            path = route.format_map(vars(scene)).removeprefix("POST /api/v1/")
            with undone():
                first = actor.post(path, may.body_in(scene), key="once")
                with CaptureQueriesContext(connection) as queries:
                    again = actor.post(path, may.body_in(scene), key="once")
            verbs = {query["sql"].split()[0] for query in queries}
            assert first.status_code == again.status_code < 300, route
            assert verbs.isdisjoint({"INSERT", "UPDATE", "DELETE"}), route


def test_a_late_repeat_neither_signs_up_again_nor_reopens_the_link(cast):
    event = Event(cast, 2, swiss(1))
    link = f"tournaments/{event.id}/sign-up-link/"
    body = {"key": cast.organiser.post(link, key="open").json()["key"], "names": ["Zoë"]}
    first = cast.stranger.post("sign-ups/", body, key="1").json()["id"]
    event.do(services.decline_sign_up, event.tournament, first)
    assert cast.stranger.post("sign-ups/", body, key="1").json()["id"] == first
    other = cast.stranger.post("sign-ups/", body | {"names": ["Åse"]}, key="1")
    assert (other.status_code, other.json()["names"]) == (201, ["Åse"])
    cast.organiser.delete(link)
    assert cast.organiser.post(link, key="open").status_code == 201
    assert event.tournament.sign_up_key is None


def test_an_endpoint_cannot_take_a_post_past_the_key():
    with pytest.raises(TypeError, match="Make it an Operation"):
        type("Careless", (Endpoint,), {"post": lambda self, request: None})
