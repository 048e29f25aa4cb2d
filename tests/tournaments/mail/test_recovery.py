from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.cast import refusal
from tests.support.mailbox import paths_in
from tests.support.matches import start
from tests.tournaments.web.visitors import laptop_of, words
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Credential
from tournaments.clubs.services.players import change_player
from tournaments.mail.models import Letter, Recovery
from tournaments.mail.services.recovering import look_up_addresses
from tournaments.matches.services.access import claim_player


@pytest.fixture
def ada(cast):
    return change_player(OPERATOR, cast.ada.player, email="ada@example.org")


def ask(address="Ada@Example.org", **headers):
    return Client(headers=headers).post("/recover/", {"address": address})


def test_the_link_signs_in_once_by_post_and_is_never_stored(ada, post):
    ask()
    (letter,) = post.collect()
    (link,), phone = paths_in(letter), Client()
    assert letter["To"] == "ada@example.org"
    assert "bny_" not in str([*Credential.objects.values(), *Letter.objects.values()])
    assert "Welcome, Ada" in words(phone.get(link))
    assert "By e-mail" in words(phone.post(link, follow=True))
    assert Client().post(link).status_code == 404


def test_the_request_does_the_same_for_an_unknown_address(ada, post):
    seen = []
    for address in ("ada@example.org", "eve@example.org"):
        with CaptureQueriesContext(connection) as queries:
            answer = ask(address)
        seen.append((answer.url, [each["sql"].replace(address, "") for each in queries]))
    assert seen[0] == seen[1]
    assert "clubs_player" not in str(seen)
    assert (len(post.collect()), Recovery.objects.count()) == (1, 0)


def test_links_are_few_and_brief(cast, ada, post):
    for _ in range(5):
        assert cast.stranger.post("recoveries/", {"address": ada.email}).status_code == 202
    first, _, _ = post.collect()
    invites = Credential.objects.filter(kind="invite")
    assert invites.last().expires_at <= timezone.now() + timedelta(minutes=30)
    invites.update(expires_at=timezone.now())
    assert Client().post(*paths_in(first)).status_code == 404


def test_one_address_may_ask_only_so_often(db, post):
    client = Client()
    answers = [client.post("/recover/", {"address": "a@b.test"}) for _ in range(40)]
    assert (answers[0].status_code, answers[-1].status_code) == (302, 429)


def test_nothing_goes_to_one_who_was_anonymised_meanwhile(ada, post):
    ask(), look_up_addresses(), ask()
    services.anonymise_player(OPERATOR, ada)
    assert (Recovery.objects.count(), post.collect()) == (0, [])


def test_an_organiser_who_types_her_own_address_for_an_opponent_is_seen(cast, ada, post):
    claim_player(cast.organiser.caller, olga := cast.player("Olga"))
    match = start(cast, olga, ada)
    cast.organiser.patch(f"players/{ada.id}/", {"email": "olga@example.org"})
    ask("olga@example.org")
    (link,), spare = paths_in(*post.collect()), Client()
    assert laptop_of(cast.organiser).post(link).status_code == 403
    spare.post(link), spare.get(f"/{match}")
    assert cast.ada.get(match).json()["notices"] == [{"seat": 1, "kind": "second_device"}]
    ways = cast.ada.get(f"players/{ada.id}/access/").json()
    assert (ways["email"], ways["credentials"][-1]["origin"]) == ("olga@example.org", "mail")


def test_without_mail_it_is_not_offered(cast):
    assert "/recover/" not in Client().get("/me/").text
    assert Client().get("/recover/").status_code == 404
    assert refusal(cast.stranger.post("recoveries/", {"address": "a@b.test"})) == (404, "no_mail")
