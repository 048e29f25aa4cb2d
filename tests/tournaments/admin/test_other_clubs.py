"""Every route and every button, generated from the admin's own table, against another club."""

import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import transaction
from django.test import Client, override_settings

from tests.support.cast import Cast
from tests.tournaments.admin.organiser import Organiser, address
from tests.tournaments.admin.world import ONLY_A_LEAGUES, World, routes, sheet, verbs
from tournaments.clubs.models import Player
from tournaments.models import Tournament

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
OURS = ("games", "tournaments", "clubs", "matches", "seasons", "offers", "mail", "webhooks")

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("with_mail")]


def rows():
    models = [model for label in OURS for model in apps.get_app_config(label).get_models(True)]
    return {f"{model.__name__}{row}" for model in models for row in model.objects.values_list()}


@pytest.fixture(scope="module")
def with_mail():
    with override_settings(SENDS_MAIL=True):
        yield


@pytest.fixture(scope="module")
def clubs(django_db_setup, django_db_blocker):
    """Two clubs in the same states, built once. The harbour's players are all called "Secret"."""
    with django_db_blocker.unblock(), transaction.atomic():
        cast = Cast()
        harbour = World(cast)
        Player.objects.update(name="Secret")
        Tournament.objects.update(name="Secret")
        admin, known = Organiser(cast.organiser.user), rows()
        hilltop = World(SimpleNamespace(organiser=cast.rival, club=cast.rival.club))
        rival = Organiser(cast.rival.user)
        yield SimpleNamespace(
            harbour=harbour, hilltop=hilltop, admin=admin, rival=rival, rows=known
        )
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def buttons(clubs):
    """One of each button, by route and verb: its page's index, and its fields filled in."""
    found = {}
    for index, (name, url) in enumerate(clubs.harbour.pages()):
        page = clubs.admin.visit(url)
        if name == "import":
            page = page.press("preview", pasted="Nora", tournament=clubs.harbour.before.id)
        if name == "import_results":
            page = page.press("preview", file=sheet("2025-03-14"))
        for do, fields in page.buttons.items():
            verb = do.partition(":")[0]
            filled = fields | typed_in(clubs.harbour).get((name, verb), {}) | {"do": do}
            found.setdefault((name, verb), (index, filled))
    return found


def typed_in(world):
    table = world.running.ready()[0]
    seated = table.sides[0][0].id

    def two(event):
        return [event.entries[2], event.entries[3]]

    return {
        ("new_club", "save"): {"name": "Another"},
        ("new_player", "save"): {"name": "Nora"},
        ("player", "merge"): {"into": world.own.id},
        ("import", "preview"): {"pasted": "Nora"},
        ("import", "import"): {"pasted": "Nora"},
        ("seasons", "add"): {"name": "Spring"},
        ("import_results", "preview"): {"file": sheet("2025-03-14")},
        ("import_results", "import"): {"file": sheet("2025-03-14")},
        ("control", "arrive"): {"name": "Nora"},
        ("control", "score"): {"score": [200, 90]},
        ("control", "swap"): {"entry": two(world.drafted)},
        ("entries", "enter"): {"player": world.player.id},
        ("entries", "keep_apart"): {"entry": two(world.before)},
        ("entry", "penalise"): {"points": 5, "reason": "Late"},
        ("entry", "disqualify"): {"disqualify-reason": "Signalling"},
        ("webhooks", "add"): {"url": "https://chat.example.org/", "format": "json"},
        ("entry", "substitute"): {"coming": "Nora"},
        ("bracket", "swap"): dict(zip(("one", "other"), two(world.knockout), strict=True)),
        ("fixtures", "swap"): {"entry": two(world.drafted_league)},
        ("teams", "paste"): {"pasted": "Crown, The Crown"},
        ("team", "add"): {"names": "Nora"},
        ("fixture", "result"): {"score": [1, 0]},
        ("table", "result"): {"score": [200, 90], "absent": seated},
        ("table", "stand_in"): {"absentee": seated},
    }


def send(admin, url, fields, look=rows):
    """Agree to whatever is asked, and leave the database as it was. Gives the answer and rows."""
    with transaction.atomic():
        answer = admin.client.post(url, fields)
        while answer.context and (setback := answer.context.get("setback")) and setback.question:
            answer = admin.client.post(url, fields | {"agreed": setback.question.token})
        after = look()
        transaction.set_rollback(True)
    return answer, after


def test_the_pages_show_a_button_for_every_action(db, buttons):
    defined = {
        getattr(pattern.callback.view_class, f"do_{verb}")
        for pattern, _ in routes()
        for verb in verbs(pattern)
    }
    pages = {pattern.name: pattern.callback for pattern, _ in routes()}
    shown = {getattr(pages[name].view_class, f"do_{verb}") for name, verb in buttons}
    assert shown == defined


def test_every_button_works_for_the_clubs_own_organiser(db, clubs, buttons):
    pages, failures = clubs.harbour.pages(), {}
    for (name, verb), (index, fields) in buttons.items():
        answer, _ = send(clubs.admin, pages[index][1], fields, look=set)
        if answer.status_code != 302 and not answer.context["revealed"]:
            failures[name, verb] = answer.context["setback"].error
    assert failures == {
        ("import", "preview"): "Confirm this first.",
        ("import_results", "preview"): "Confirm this first.",
        ("control", "withdraw"): "Table 1 has begun, so the round stands. Clear that table first.",
    }


def test_no_route_opens_for_another_clubs_organiser_or_a_stranger(db, clubs):
    usual, of_league = map(clubs.harbour.parameters, (clubs.harbour.knockout, clubs.harbour.league))
    before = rows()
    scoped = [(pattern, names) for pattern, names in routes() if names]
    assert len(scoped) > 20
    for pattern, names in scoped:
        values = of_league if pattern.name in ONLY_A_LEAGUES else usual
        url = address(pattern.name, *(values[name] for name in names))
        assert clubs.admin.client.get(url).status_code == 200, url
        assert clubs.rival.client.get(url).status_code == 404, url
        assert Client().get(url).url.startswith(address("login")), url
        for verb in verbs(pattern) or ["anything"]:
            assert clubs.rival.client.post(url, {"do": verb}).status_code == 404, (url, verb)
    assert rows() == before


def test_an_address_cannot_mix_ones_own_tournament_with_anothers_rows(db, clubs):
    theirs = clubs.harbour.parameters(clubs.harbour.running)
    own = clubs.hilltop.running.id
    for name, parameter in (("entry", "entry_id"), ("table", "pairing_id")):
        assert clubs.rival.client.get(address(name, own, theirs[parameter])).status_code == 404


def test_no_button_on_ones_own_pages_reaches_another_clubs_rows(db, clubs, buttons):
    own_pages, before = clubs.hilltop.pages(), rows()
    their_ids = set(UUID.findall(" ".join(clubs.rows)))
    naming_rows = {key: sent for key, sent in buttons.items() if UUID.search(str(sent[1]))}
    assert len(naming_rows) > 30
    for key, (index, fields) in naming_rows.items():
        answer, after = send(clubs.rival, own_pages[index][1], fields)
        assert answer.status_code in (200, 302, 404), key
        assert b"Secret" not in answer.content, key
        assert clubs.rows <= after, key
        assert not their_ids.intersection(UUID.findall(" ".join(after - before))), key


def test_pages_without_a_club_in_their_address_show_only_ones_own(db, clubs):
    for pattern, names in routes():
        if not names and pattern.name != "logout":
            answer = clubs.rival.client.get(address(pattern.name), follow=True)
            assert answer.status_code == 200, pattern.name
            assert b"Secret" not in answer.content, pattern.name
            assert b"Harbour Dominoes" not in answer.content, pattern.name


@pytest.mark.parametrize("model", [Player, Tournament])
def test_lists_cannot_be_searched_or_filtered_beyond_the_club(db, clubs, model):
    url = address(f"{model._meta.app_label}_{model._meta.model_name}_changelist")

    def found(admin, **query):
        return admin.client.get(url, query).context["cl"].result_count

    assert found(clubs.admin, club="harbour", q="Secret") > 0
    assert found(clubs.rival, club="hilltop", q="Secret") == 0
    assert clubs.rival.client.get(url, {"club": "harbour"}).status_code == 404
    assert found(clubs.rival, club=["harbour", "hilltop"], q="Secret") == 0
    columns = [f"{field.name}__isnull" for field in model._meta.get_fields()]
    tiles = "club__matches__match__events__payload__icontains"
    for lookup in (*columns, tiles):
        assert clubs.rival.client.get(url, {"club": "hilltop", lookup: "1"}).status_code == 400


def test_the_stock_admin_offers_nothing_but_two_lists_and_signing_in(db, clubs):
    assert set(admin.site._registry) == {Player, Tournament}
    player = clubs.harbour.player.id
    for path in (
        "autocomplete/?app_label=tournaments&model_name=member&field_name=player",
        f"r/1/{player}/",
        f"players/{player}/delete/",
        f"players/{player}/history/",
        "games/matchevent/",
        "accounts/user/",
    ):
        assert clubs.admin.client.get(f"/admin/{path}").status_code == 404
    before = rows()
    delete = {"action": "delete_selected", "_selected_action": player, "post": "yes", "index": 0}
    clubs.admin.client.post(address("clubs_player_changelist") + "?club=harbour", delete)
    assert rows() == before
