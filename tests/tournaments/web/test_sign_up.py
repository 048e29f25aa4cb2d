import pytest
from django.http import HttpResponse
from django.test import Client

from tests.support.cast import refusal
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, Event, swiss
from tests.tournaments.web.visitors import (
    MARKUP,
    REFETCH,
    field,
    is_escaped,
    overtaken,
    phone_of,
    words,
)
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.clubs import change_club
from tournaments.clubs.services.players import change_player
from tournaments.models import SignUp


@pytest.fixture
def event(cast):
    event = Event(cast, 0, swiss(3), rules=PARTNERSHIP)
    event.link = f"/sign-up/{event.do(services.open_sign_up, event.tournament)}/"
    return event


def test_a_pair_signs_up_once_and_comes_back_for_the_answer(event):
    phone = Client()
    for _ in range(2):
        answer = phone.post(event.link, {"name": MARKUP, "partner": "Ben"}, follow=True)
    assert is_escaped(answer)
    assert "Thank you" not in words(Client().get(event.link))
    event.do(services.approve_sign_up, event.tournament, SignUp.objects.get().id)
    assert "You are entered" in words(phone.get(event.link, follow=True))


@pytest.mark.parametrize(("partner", "reason"), [("", "required"), ("B\ten", "control characters")])
def test_a_mistake_keeps_what_was_typed(event, partner, reason):
    answer = Client().post(event.link, {"name": "Ada", "partner": partner})
    assert reason in words(answer)
    assert field(answer, "name") == "Ada"
    assert not SignUp.objects.exists()


def test_a_closed_link_says_so_and_takes_no_name(event):
    event.do(services.close_sign_up, event.tournament)
    assert "This sign-up link is closed" in words(Client().get(event.link))
    Client().post(event.link, {"name": "Ada", "partner": "Ben"})
    assert not SignUp.objects.exists()
    change_club(OPERATOR, event.tournament.club, private=True)
    assert "Friday" not in Client().get(event.link).text
    assert Client().get("/sign-up/never-made/").status_code == 404


def opened(cast, players=0, stage=None):
    event = Event(cast, players, stage or swiss(3))
    event.link = f"/sign-up/{event.do(services.open_sign_up, event.tournament)}/"
    return event


def signed_up(event, name, phone=None, **more):
    phone = phone or Client()
    phone.post(event.link, {"name": name, **more})
    return phone


def answer(event, service=services.approve_sign_up, **options):
    waiting = SignUp.objects.filter(status="pending").latest("created_at")
    return event.do(service, event.tournament, waiting.id, **options)


def who(phone, event):
    phone.get(event.link)
    return [each["name"] for each in phone.get("/api/v1/me/").json().get("players", [])]


def test_approval_signs_in_the_browser_that_asked_and_no_other(cast):
    event = opened(cast)
    phone = signed_up(event, "Nora")
    copycat = Client()
    assert "waiting for an answer already" in words(copycat.post(event.link, {"name": "nora"}))
    assert who(phone, event) == []
    event.do(services.close_sign_up, event.tournament)
    answer(event)
    assert phone.get(event.link, headers=REFETCH).text == ""
    assert phone.get(event.link).url == "/me/"
    assert (who(phone, event), who(copycat, event)) == (["Nora"], [])
    phone.post("/me/sign-out/")
    assert who(phone, event) == []


def test_an_approval_that_overtakes_the_page_still_leads_to_the_table(cast):
    event = opened(cast)
    answers = overtaken(signed_up(event, "Nora"), event.link, lambda: answer(event))
    assert {each.text == "" or 'data-poll="5"' in each.text for each in answers} == {True}


@pytest.mark.parametrize("typed", ["Ada", "Adda"])
def test_a_members_name_never_gives_their_access_away(cast, typed):
    event, ada = opened(cast), cast.player("Ada")
    phone = signed_up(event, typed)
    answer(event, **({} if typed == "Ada" else {"players": [ada.id]}))
    assert who(phone, event) == []
    assert "A name alone does not sign in" in words(phone.get(event.link))


def test_nor_does_a_merge_afterwards(cast):
    event, ada = opened(cast), cast.player("Ada")
    phone = signed_up(event, "Adda")
    answer(event)
    assert who(phone, event) == ["Adda"]
    duplicate = change_player(OPERATOR, cast.club.players.get(name="Adda"), email="x@example.org")
    assert services.merge_player(OPERATOR, duplicate, ada.id).email == ""
    assert who(phone, event) == []


def test_a_friends_answer_is_not_ones_own(cast):
    event = opened(cast)
    phone = signed_up(event, "Pal", signed_up(event, "Nora"))
    answer(event, services.decline_sign_up)
    page = words(phone.get(event.link))
    assert "Thank you, Nora" in page
    assert "that you sent for someone else" in page
    other = signed_up(event, "Gran", do="friend")
    answer(event)
    assert who(other, event) == []
    assert "Entered: Gran" in words(other.get(event.link))


def test_a_cookie_from_an_earlier_version_still_finds_its_answer(cast):
    event, phone = opened(cast), Client()
    sent = services.sign_up(event.tournament.sign_up_key, ["Nora"])
    (old := HttpResponse()).set_signed_cookie("boneyard_sign_up", str(sent.id))
    phone.cookies = old.cookies
    assert "Thank you, Nora" in words(phone.get(event.link))


def test_a_member_enters_and_withdraws_until_the_start(cast):
    event, phone = opened(cast, 2), phone_of(cast.ada.player.id)
    for page in ("/clubs/harbour/", f"/tournaments/{event.id}/", "/me/"):
        assert event.link in phone.get(page).text
    for do, said in [("enter", "You are entered"), ("withdraw", "Enter as Ada")] * 2:
        for _ in range(2):
            assert said in words(phone.post(event.link, {"do": do}, follow=True))
    own = f"tournaments/{event.id}/own-entry/"
    assert cast.ada.post(own).json()["entry"] == str(cast.ada.player.entered.get().entry_id)
    event.start()
    assert refusal(cast.ada.delete(own)) == (409, "ask_organiser")
    assert cast.ben.post(own).json()["entry"] is None
    cast.player("Ben")
    assert answer(event).entry.members.get().player == cast.ben.player
    event.do(services.close_sign_up, event.tournament)
    assert refusal(cast.captain.post(own)) == (409, "sign_up_closed")
    assert event.link not in phone.get("/clubs/harbour/").text


def test_a_member_names_only_their_partner(cast, event):
    phone = phone_of(cast.ada.player.id)
    sent = phone.post(event.link, {"do": "enter", "partner": "Zoë"}, follow=True)
    assert "Thank you, Ada & Zoë" in words(sent)
    answer(event)
    assert "Withdraw us both" in words(phone.get(event.link))
    assert not cast.club.players.get(name="Zoë").credentials.exists()


def test_a_disqualified_member_cannot_let_themselves_back_in(cast):
    event = opened(cast)
    own = f"tournaments/{event.id}/own-entry/"
    cast.organiser.post(
        f"entries/{cast.ada.post(own).json()['entry']}/disqualify/", {"reason": "x"}
    )
    cast.ada.delete(own)
    assert refusal(cast.ada.post(own)) == (409, "must_reinstate")


def test_nothing_is_promised_once_nobody_can_join(cast):
    event = opened(cast, 4, SINGLE)
    phone = signed_up(event, "Nora")
    event.start()
    page = phone.post(event.link, {"name": "Late"})
    assert "approv" not in words(page)
    assert 'name="name"' not in page.text
    assert SignUp.objects.count() == 1
    assert event.link not in phone.get(f"/tournaments/{event.id}/").text
