from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from games.base.refusals import Conflict
from tournaments.accounts.models import User
from tournaments.clubs.models import Invitation
from tournaments.clubs.services.clubs import add_organiser, remove_organiser
from tournaments.clubs.services.invitations import invite_first_organiser, invite_organiser

ACCOUNT = {"name": "ines", "password": "seven tiles each"}


@pytest.fixture
def link(cast):
    return urlsplit(invite_organiser(cast.organiser.caller, cast.club)).path


def test_the_first_link_works_only_while_there_are_no_users(db, client):
    first, second = (urlsplit(invite_first_organiser()).path for _ in range(2))
    assert client.post(first, ACCOUNT).status_code == 302
    assert client.get("/api/v1/me/").json()["user"] == "ines"
    assert (Client().get(second).status_code, invite_first_organiser()) == (404, None)


def test_an_invitation_makes_one_organiser(client, link):
    client.post(link, ACCOUNT)
    assert client.get("/api/v1/me/").json()["organises"] == ["harbour"]
    assert Client().post(link, ACCOUNT | {"name": "another"}).status_code == 404


def test_a_user_accepts_with_the_account_that_they_have(cast, link):
    cast.rival.client.post(link)
    assert cast.rival.get("me/").json()["organises"] == ["harbour", "hilltop"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [({"password": "short"}, "too short"), ({"name": "OLGA"}, "already a user")],
)
def test_a_mistake_leaves_the_link_unspent(client, link, typed, reason):
    assert reason in client.post(link, ACCOUNT | typed).text
    assert User.objects.count() == 1
    assert client.post(link, ACCOUNT).status_code == 302


def test_an_invitation_expires(client, link):
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 404


def test_an_organiser_who_is_removed_takes_their_links_along(cast, client, link):
    with pytest.raises(Conflict, match="needs an organiser"):
        remove_organiser(cast.organiser.caller, cast.club, cast.organiser.user)
    add_organiser(cast.organiser.caller, cast.club, cast.rival.user)
    remove_organiser(cast.rival.caller, cast.club, cast.organiser.user)
    assert client.get(link).status_code == 404
