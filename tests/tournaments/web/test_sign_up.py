import pytest
from django.test import Client

from tests.tournaments.services.event import PARTNERSHIP, Event, swiss
from tests.tournaments.web.visitors import MARKUP, field, is_escaped, words
from tournaments import services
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
    assert "You are entered" in words(phone.get(event.link))


@pytest.mark.parametrize(("partner", "reason"), [("", "required"), ("B\ten", "control characters")])
def test_a_mistake_keeps_what_was_typed(event, partner, reason):
    answer = Client().post(event.link, {"name": "Ada", "partner": partner})
    assert reason in words(answer)
    assert field(answer, "name") == "Ada"
    assert not SignUp.objects.exists()


def test_a_closed_link_says_so(event):
    event.do(services.close_sign_up, event.tournament)
    answer = Client().get(event.link)
    assert answer.status_code == 404
    assert "This sign-up link is closed" in answer.text
