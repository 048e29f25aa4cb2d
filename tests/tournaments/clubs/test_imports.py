from math import ceil

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.base.refusals import Conflict, Malformed
from tests.tournaments.clubs.lists.files import CASES, EXPECTED
from tournaments.accounts.callers import OPERATOR, STRANGER, Caller, Forbidden, NotSignedIn
from tournaments.accounts.models import User
from tournaments.clubs.models import Club, Membership, Player
from tournaments.clubs.services.imports import import_players, preview_import

pytestmark = pytest.mark.django_db

HEADER = "Name,Member number,Email,Rating\n"


@pytest.fixture
def club():
    return Club.objects.create(name="Lantern Quay", slug="lantern-quay")


def add(club, *rows):
    return import_players(OPERATOR, club, (HEADER + "\n".join(rows)).encode())


def statuses(imported):
    return [row.status for row in imported.rows]


def roster(club):
    return sorted(club.players.values_list("name", "member_number"))


@pytest.mark.parametrize("case", EXPECTED)
def test_importing_twice_adds_nobody(club, case):
    data = (CASES / case).read_bytes()
    first, second = import_players(OPERATOR, club, data), import_players(OPERATOR, club, data)
    assert [player.name for player in first.players] == EXPECTED[case]
    assert (set(statuses(first)), set(statuses(second))) == ({"new"}, {"existing"})
    assert second.players == first.players
    assert [name for name, _ in roster(club)] == sorted(EXPECTED[case])


def test_the_preview_says_what_the_import_then_does(club):
    add(club, "Ana,1,ana@example.org,1500", "Bo,2")
    data = (HEADER + "Ana Ruiz,1,,1600\nBo,2\nCy\ncy").encode()
    preview = preview_import(OPERATOR, club, data)
    assert statuses(preview) == ["updated", "existing", "new", "repeated"]
    assert preview.rows[0].before == {"name": "Ana", "rating": 1500}
    assert roster(club) == [("Ana", "1"), ("Bo", "2")]

    imported = import_players(OPERATOR, club, data)
    assert statuses(imported) == statuses(preview)
    assert imported.players == list(club.players.all())
    ana = club.players.get(member_number="1")
    assert (ana.name, ana.email, ana.rating) == ("Ana Ruiz", "ana@example.org", 1600)


@pytest.mark.parametrize(
    ("known", "listed", "after"),
    [
        (["Síle O'Neill"], ["SÍLE  O’NEILL"], [("Síle O'Neill", "")]),
        (["José García"], ["Jose Garcia"], [("José García", "")]),
        (["Ana,7"], ["Ana"], [("Ana", "7")]),
        (["Ana"], ["Ana,7"], [("Ana", "7")]),
        (["Ana,0017"], ["Ana,17"], [("Ana", "0017")]),
        (["Ana,0017"], ["Bo,17"], [("Ana", "0017"), ("Bo", "17")]),
        (["Ana,7"], ["Ana,8"], [("Ana", "7"), ("Ana", "8")]),
        (["Ana"], ["Ana,7", "Ana"], [("Ana", ""), ("Ana", "7")]),
        (["Ana,7"], ["Bo,7", "Ana"], [("Ana", ""), ("Bo", "7")]),
        (["Ana,7", "Ana,8"], ["Ana", "Ana"], [("Ana", "7"), ("Ana", "8")]),
        (["Ana,,home@example.org"], ["Bo,,home@example.org"], [("Ana", ""), ("Bo", "")]),
    ],
)
def test_a_number_identifies_else_the_name_never_the_email(club, known, listed, after):
    add(club, *known)
    add(club, *listed)
    assert roster(club) == after
    assert set(statuses(add(club, *listed))) == {"existing"}


@pytest.mark.parametrize(
    ("listed", "sentence"),
    [
        (["Cy", "Ana"], "Row 3: There is more than one Ana"),
        (["Bo,3", "Bo,4"], "Row 2: There is more than one Bo"),
        (["Cy,9", "Di,9"], "Row 3: Cy on row 2 has member number 9 too"),
        (["Cy,1", "Di,,,high"], "Row 3: The rating"),
    ],
)
def test_a_list_with_a_fault_changes_nothing(club, listed, sentence):
    add(club, "Ana,1", "Ana,2", "Bo")
    with pytest.raises(Malformed, match=sentence):
        add(club, *listed)
    assert roster(club) == [("Ana", "1"), ("Ana", "2"), ("Bo", "")]


def test_namesakes_who_cannot_be_told_apart_are_not_given_each_others_details(club):
    add(club, "Ana,1", "Ana,2")
    add(club, "Ana,,one@example.org", "Ana,,other@example.org")
    assert {player.email for player in club.players.all()} == {""}


def test_of_two_spellings_in_the_club_the_exact_one_is_meant(club):
    add(club, "Luis Peña,1", "Luis Pena,2")
    assert [row.player.member_number for row in add(club, "Luis Pena").rows] == ["2"]
    assert [row.player.member_number for row in add(club, "Luis Pena", "Luis Peña").rows] == [
        "2",
        "1",
    ]
    with pytest.raises(Malformed, match="more than one luis pena"):
        add(club, "luis pena")


def test_players_of_another_club_are_other_people(club):
    other = Club.objects.create(name="Other", slug="other")
    add(other, "Ana,1")
    assert statuses(add(club, "Bo,1", "Ana")) == ["new", "new"]
    assert roster(other) == [("Ana", "1")]


@pytest.mark.parametrize("service", [preview_import, import_players])
def test_only_organisers_of_an_open_club_import(club, service):
    user = User.objects.create(username="maren")
    Membership.objects.create(club=Club.objects.create(name="Other", slug="other"), user=user)
    player = Player.objects.create(club=club, name="Bo")
    with pytest.raises(NotSignedIn):
        service(STRANGER, club, b"Ana")
    for caller in (Caller(user), Caller(player_id=player.id)):
        with pytest.raises(Forbidden):
            service(caller, club, b"Ana")

    Membership.objects.create(club=club, user=user)
    assert statuses(service(Caller(user), club, b"Ana")) == ["new"]

    club.archived = True
    club.save()
    with pytest.raises(Conflict, match="archived"):
        service(Caller(user), club, b"Cy")


def test_a_long_list_is_written_in_bulk(club):
    add(club, *(f"Ana,{number}" for number in range(250)))
    with CaptureQueriesContext(connection) as queries:
        add(club, *(f"Bo,{number}" for number in range(500)))
    # SQLite takes 999 values in a statement, so the number of INSERTs follows the columns.
    batch = connection.ops.bulk_batch_size(Player._meta.concrete_fields, range(500))
    inserts = sum(query["sql"].startswith("INSERT") for query in queries)
    assert (inserts, len(queries) - inserts) == (ceil(500 / batch), 7)
    assert club.players.filter(name="Bo").count() == club.players.count() == 500
