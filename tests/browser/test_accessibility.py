"""Every page, as those who may read it see it, has nothing that axe-core rates serious."""

from itertools import groupby, product
from operator import itemgetter
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from config.operations.demo import stage_demo
from games.models import Review
from games.review.findings import review_record
from tests.browser.tables import LAPTOP, PHONE, put_away
from tests.config.routes.expectations import EXPECTED, PAGES
from tests.config.routes.scenes import set_scenes
from tests.support.cast import Cast
from tests.support.chromium import chromium
from tests.support.programs import missing
from tests.support.work import settle
from tests.tournaments.admin.organiser import address
from tests.tournaments.admin.world import ONLY_A_LEAGUES, World, routes
from tests.tournaments.services.event import SINGLE, Event
from tests.tournaments.web.visitors import laptop_of, phone_of

AXE = Path(__file__).parents[2] / ".venv/axe/node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """async (options) => {
    for (const each of document.querySelectorAll("details")) each.open = true;
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes: [first] }) => `${id} at ${first.target}: ${first.failureSummary}`);
}"""
NOWHERE = "/nowhere/"
LOOKS = [
    (PHONE, {}),
    (LAPTOP | {"color_scheme": "dark"}, {"runOnly": ["color-contrast", "link-in-text-block"]}),
]


def players_pages(cast):
    """Each as the first of a player, a captain and an organiser who is let in."""
    scenes, readers = set_scenes(cast), [phone_of(cast.ada.player.id)]
    readers += [phone_of(cast.captain.player.id), laptop_of(cast.organiser)]
    paths = [
        key.removeprefix("GET ").format_map(vars(scenes[may.scene]))
        for key in PAGES
        if key.startswith("GET ")
        for may in EXPECTED[key]
    ]
    paths += [f"/tournaments/{scenes[name].tournament_id}/" for name in ("league", "coming")]
    paths += [f"/matches/{scenes['being reviewed'].match_id}/replay/?review"]
    settle()
    for path in paths:
        yield from [(reader, path) for reader in readers if is_page(reader, path)][:1]
    yield from ((Client(), path) for path in ("/me/", "/admin/login/", NOWHERE))


def organisers_pages(cast):
    world, laptop = World(cast), laptop_of(cast.organiser)
    paths = [path for _, path in world.pages()]
    for pattern, names in routes():
        values = world.parameters(world.league if pattern.name in ONLY_A_LEAGUES else world.running)
        paths.append(address(pattern.name, *map(values.get, names)))
    paths.append(address("print_bracket", world.knockout.id))
    return [(laptop, path) for path in dict.fromkeys(paths) if is_page(laptop, path)]


def pages_with_a_past(cast):
    """A review, charts and grids, which need results to show."""
    rules = {"preset": "all-fives", "target": 10}
    final = Event(cast, 2, SINGLE, rules=rules, bot="greedy", play="online").start().table(1)
    match = f"matches/{final.match_id}/"
    findings = review_record(cast.organiser.get(match + "record/").json())
    Review.objects.create(match_id=final.match_id, made_at=timezone.now(), findings=findings)
    demo = stage_demo()
    guest, league = demo.for_browser.player, f"/tournaments/{demo.league.id}/"
    played = demo.league.pairings.filter(result__isnull=False).first()
    paths = [
        *(f"/{match}", f"/{match}replay/?review", "/me/", "/clubs/demo/", "/clubs/demo/ratings/"),
        *(f"/players/{guest.id}/", f"/seasons/{guest.club.seasons.get().id}/"),
        *(league + tab for tab in ("standings/", "grid/", "averages/", "?results=1")),
        f"/fixtures/{played.id}/",
    ]
    return list(product([phone_of(guest.id)], paths))


def is_page(client, path):
    answer = client.get(path)
    return answer.status_code == 200 and b"<html" in answer.getvalue()


@pytest.mark.parametrize(
    ("pages_of", "at_least"), [(players_pages, 35), (organisers_pages, 50), (pages_with_a_past, 12)]
)
def test_no_page_has_a_serious_fault(live_server, settings, pages_of, at_least):
    if not AXE.exists():
        missing("axe-core is not installed: run the tests with `make test-all`")
    settings.SENDS_MAIL = True
    pages, faults = list(pages_of(Cast())), []
    assert len(pages) >= at_least
    with chromium() as browser:
        for device, options in LOOKS:
            for path, tab in tabs(browser, device, live_server.url, pages):
                assert tab.goto(live_server.url + path).ok or path == NOWHERE, path
                tab.evaluate(AXE.read_text())
                faults += [f"{path} {each}" for each in tab.evaluate(SERIOUS_FAULTS, options)]
    assert not faults, "\n".join(faults)


def tabs(browser, device, url, pages):
    """A new tab for each page, signed in as its reader.

    A live page reloads itself if its cookies change, and would cut short the next page's loading.
    """
    for reader, theirs in groupby(pages, key=itemgetter(0)):
        context = browser.new_context(**device, reduced_motion="reduce")
        for cookie in reader.cookies.values():
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
        for _, path in theirs:
            yield path, context.new_page()
            put_away(context)
