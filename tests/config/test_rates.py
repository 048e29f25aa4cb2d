from django.conf import settings

from config.server import rates
from config.server.rates import Allowance
from tests.support.cast import refusal


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def served(allowance, requests, address="hall"):
    return sum(allowance.take(address) for _ in range(requests))


def usual(clock):
    return Allowance(settings.RATE_LIMIT, settings.RATE_LIMIT * rates.BURST_SECONDS, clock)


def test_a_hall_of_500_phones_and_a_fast_bot_behind_one_address_are_never_refused():
    allowance = usual(clock := Clock())
    assert served(allowance, 500 * 30) == 500 * 30
    for clock.now in range(60):
        assert served(allowance, 1000 + 500) == 1500


def test_an_address_that_asks_for_more_is_held_to_the_rate_and_others_are_not():
    allowance = usual(clock := Clock())
    clock.now = 3600
    assert served(allowance, 25_000) == 20_000
    clock.now += 1
    assert (served(allowance, 5000), served(allowance, 5000, "elsewhere")) == (2000, 5000)


def test_only_so_many_addresses_are_remembered():
    allowance = Allowance(1, 1, Clock())
    assert served(allowance, 2) == 1
    for address in range(rates.MOST_ADDRESSES):
        allowance.take(str(address))
    assert served(allowance, 2) == 1


def test_sign_ups_have_a_tighter_limit_which_the_page_and_the_api_share(db, client, monkeypatch):
    monkeypatch.setattr(Allowance.__init__, "__defaults__", (Clock(),))

    def sign_up(**extra):
        return client.post("/api/v1/sign-ups/", {}, content_type="application/json", **extra)

    assert {sign_up().status_code for _ in range(600)} == {400}
    assert refusal(sign_up()) == (429, "too_many_requests")
    assert "Too many sign-ups" in client.post("/sign-up/key/").text
    assert sign_up(REMOTE_ADDR="127.0.0.2").status_code == 400
    assert client.get("/healthz").status_code == 200
