"""Every route against every kind of caller. The admin has a test of its own."""

import re
from uuid import UUID, uuid4

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from tests.config.routes.expectations import ANYONE, EXPECTED, MEMBERS, PAGES
from tests.config.routes.scenes import EMAIL, REASON, set_scenes, undone
from tournaments.clubs.identity import PLAYER_COOKIE
from tournaments.clubs.services.clubs import change_club
from tournaments.clubs.services.credentials import admit_browser

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
BY_LINK = ("/sign-up/", "/join/", "/invitation/", "/mail/")
OF_THE_CLUB = re.compile(r"Harbour|harbour|Friday|\bAda\b|Player \d")


@pytest.fixture(autouse=True)
def with_mail(settings):
    settings.SENDS_MAIL = True


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        if not isinstance(each, URLResolver):
            yield route, each.callback
        elif each.namespace != "admin":
            yield from routes(each.url_patterns, route)


def test_every_route_has_its_expectations():
    """A function does not say which methods it takes, so a page is asked instead, below."""
    served = set()
    for route, view in routes(get_resolver().url_patterns):
        if kind := getattr(view, "view_class", None):
            served |= {f"{method} {route}" for method in METHODS if hasattr(kind, method.lower())}
        else:
            served |= {key for key in PAGES if key.split()[1] == route} or {f"GET {route}"}
    assert served == set(EXPECTED)


class Visitor:
    """Uses the API with a token, and the pages with cookies."""

    def __init__(self, actor):
        self.program, self.browser = actor.client, Client()
        if actor.user:
            self.browser.force_login(actor.user)
        if actor.player:
            self.browser.cookies[PLAYER_COOKIE] = admit_browser(actor.player)
        self.cookies = {name: each.value for name, each in self.browser.cookies.items()}

    def ask(self, key, values, body):
        method, path = key.format_map(values).split()
        with undone():
            if not path.startswith("/api/"):
                self.browser.cookies.clear()
                self.browser.cookies.load(self.cookies)
                return getattr(self.browser, method.lower())(path, body)
            if method == "GET":
                return self.program.get(path)
            return getattr(self.program, method.lower())(path, body, "application/json")


def visitors_of(cast):
    actors = (cast.organiser, cast.ada, cast.captain, cast.ben, cast.rival, cast.stranger)
    names = ("organiser", "seated", "captain", "club-mate", "rival", "stranger")
    return {name: Visitor(actor) for name, actor in zip(names, actors, strict=True)}


def made_up(values):
    return {name: uuid4() if isinstance(it, UUID) else it for name, it in values.items()} | {
        "slug": "nowhere"
    }


def faults(name, visitor, key, may, scene, private):
    body = may.body_in(scene)
    answer = visitor.ask(key, vars(scene), body)
    status, text = answer.status_code, answer.text
    refusals = (401, 403, 404)
    if status >= 400 if name in may.allowed(private) else status not in refusals:
        yield f"gets {status}: {text[:200]}"
    if name != "organiser" and (REASON in text or EMAIL in text):
        yield "reads what is for organisers"
    if private and name not in MEMBERS and not key.split()[1].startswith(BY_LINK):
        # A refusal may repeat the slug that it was asked for.
        if found := OF_THE_CLUB.search(text if status < 400 else text.replace(scene.slug, "")):
            yield f"reads {found[0]}"
        if "{" in key and status != visitor.ask(key, made_up(vars(scene)), body).status_code:
            yield f"can tell from {status} that it exists"


@pytest.mark.parametrize("private", [False, True], ids=["public club", "private club"])
@pytest.mark.slow
def test_each_route_is_open_to_those_who_may_and_to_nobody_else(cast, private):
    scenes, visitors = set_scenes(cast), visitors_of(cast)
    assert set(visitors) == ANYONE
    change_club(cast.organiser.caller, cast.club, private=private)
    found = [
        f"{key}: {name} {fault}"
        for key, cases in EXPECTED.items()
        for may in cases
        for name, visitor in visitors.items()
        for fault in faults(name, visitor, key, may, scenes[may.scene], private)
    ]
    assert not found, "\n".join(found)


def test_a_page_takes_no_form_but_those_expected(cast):
    scenes, organiser = set_scenes(cast), Visitor(cast.organiser)
    for key in PAGES:
        other = key.replace("GET", "POST") if "GET" in key else key.replace("POST", "GET")
        if other not in PAGES:
            scene = scenes[EXPECTED[key][0].scene]
            assert organiser.ask(other, vars(scene), {}).status_code == 405, other


ODD = {"key": "%00", "secret": "%00", "stage": 10**30, "number": 10**30, "seat": 10**30}


def test_an_impossible_address_is_refused(cast):
    scenes, organiser = set_scenes(cast), Visitor(cast.organiser)
    for key, (may, *_) in EXPECTED.items():
        scene = scenes[may.scene]
        for name in ODD.keys() & re.findall(r"{(\w+)}", key):
            answer = organiser.ask(key, vars(scene) | {name: ODD[name]}, may.body_in(scene))
            assert 400 <= answer.status_code < 500, (key, name)
