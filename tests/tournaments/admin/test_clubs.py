import re

from django.contrib.admin import site
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.tournaments.admin.organiser import Organiser, address
from tests.tournaments.services.event import PARTNERSHIP, Event, swiss
from tournaments import selectors
from tournaments.accounts.services import add_user
from tournaments.clubs.lists import MAX_BYTES
from tournaments.clubs.models import Player


def upload(data):
    return SimpleUploadedFile("list.csv", data)


def test_any_active_user_signs_in_and_is_led_to_a_club(db):
    user, client = add_user("nina", "double-six-66"), Client()
    signed_in = client.post(
        address("login"), {"username": "nina", "password": "double-six-66"}, follow=True
    )
    assert signed_in.wsgi_request.path == address("new_club")
    assert "Your first tournament" in Organiser(user).open("index").press("save", name="Quay")
    user.is_active = False
    user.save()
    assert client.get(address("index")).url.startswith(address("login"))


def test_an_invited_organiser_has_access_until_removed(cast, admin):
    link = re.search(r"/invitation/[\w-]+/", admin.open("club", "harbour").press("invite").html)[0]
    guest = Client()
    guest.post(link, {"name": "gunn", "password": "double-six-66"})
    assert guest.get(address("club", "harbour")).status_code == 200
    gunn = cast.club.memberships.get(user__username="gunn").user_id
    assert "Removed an organiser" in admin.open("club", "harbour").press(f"remove:{gunn}").agree()
    assert guest.get(address("club", "harbour")).status_code == 404


def test_a_new_personal_link_replaces_the_last_after_asking(cast, admin):
    player = cast.player("Ada")
    first = admin.open("player", player.id).press("link")
    second = first.press("link").agree()
    old, new = (re.search(r"/join/[\w-]+/", page.html)[0] for page in (first, second))
    assert (Client().get(old).status_code, Client().get(new).status_code) == (404, 200)
    assert "/join/" not in admin.open("player", player.id)


def test_anonymising_asks_first(cast, admin):
    asked = admin.open("player", cast.player("Ada Berg").id).press("anonymise")
    assert cast.club.players.get().name == "Ada Berg"
    assert "Ada Berg" not in asked.agree()


def test_only_the_list_that_was_previewed_is_imported(cast, admin):
    preview = admin.open("import", "harbour").press("preview", file=upload(b"Ada\n<b>Ben</b>\n"))
    assert "New: 2" in preview
    assert "<b>Ben" not in preview.html
    other = preview.press("import", file=upload(b"Cy\n"))
    assert "New: 1" in other
    assert not cast.club.players.exists()
    assert "Added 1 new player." in other.press("import", file=upload(b"Cy\n"))


def test_a_list_that_cannot_be_read_names_its_row_or_the_limit(cast, admin):
    page = admin.open("import", "harbour")
    assert "Row 3: " in page.press("preview", file=upload(b"Name;Rating\nAda;1200\n;1300\n"))
    assert "5 MB" in page.press("preview", file=upload(b"a" * (MAX_BYTES + 1))).error
    assert not cast.club.players.exists()


def test_a_list_is_entered_as_pairs_all_or_nothing(cast, admin):
    event = Event(cast, 0, swiss(1), rules=PARTNERSHIP)

    def import_into_event(names):
        page = admin.open("import", "harbour", query=f"?tournament={event.id}")
        return page.press("preview", pasted=names).press("import", pasted=names)

    page = admin.open("import", "harbour", query=f"?tournament={event.id}")
    assert page.press("preview", pasted="Ada\nBen\nCy").error == "Row 3: Cy has no partner."
    assert not cast.club.players.exists()
    import_into_event("Ada\nBen")
    import_into_event("Ada\nBen\nCy\nDi")
    assert [e.name for e in selectors.entrants(event.tournament)] == ["Ada & Ben", "Cy & Di"]


def test_players_are_listed_by_the_alphabet_across_pages(cast, admin, monkeypatch):
    monkeypatch.setattr(site.get_model_admin(Player), "list_per_page", 3)
    for name in ("Zoe", "Ángel", "de la Cruz", "Elin"):
        cast.player(name)

    def listed(query):
        page = admin.open("clubs_player_changelist", query=f"?club=harbour&{query}")
        return re.findall(r'class="field-shown_name"><a [^>]*>([^<]*)', page.html)

    assert listed("p=1") == ["Ángel", "de la Cruz", "Elin"]
    assert listed("p=2") == ["Zoe"]
    assert listed("o=-0") == ["Zoe", "Elin", "de la Cruz"]
    cast.player("Greedy", "greedy")
    assert listed("kind=bots") == ["Greedy"]
    assert listed("kind=people&p=2") == ["Zoe"]
    first = admin.open("clubs_player_changelist", query="?club=harbour&kind=people")
    assert "1–3 of 4" in first
    assert 'href="?club=harbour&kind=people&p=2"' in first


def test_tournaments_are_filtered_by_status(cast, admin):
    running, coming = Event(cast, 2, swiss(1)).start(), Event(cast, 2, swiss(1))

    def listed(status):
        return admin.open("tournaments_tournament_changelist", query=f"?club=harbour&{status=!s}")

    assert str(running.id) in listed("running")
    assert str(coming.id) not in listed("running")
    assert str(coming.id) in listed("")
    assert "Nothing matches" in listed("finished")
