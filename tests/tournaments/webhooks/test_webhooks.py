"""News goes to a real receiver on loopback."""

import ssl
import subprocess
from contextlib import closing
from datetime import timedelta

import pytest
from django.utils import timezone

from config.operations import expired_rows
from tests.support.cast import refusal
from tests.support.receiver import Receiver
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import ANY_ORDER, SINGLE, Event, swiss
from tournaments import services
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.webhooks import posting
from tournaments.webhooks.models import Attempt, Delivery, Webhook
from tournaments.webhooks.services import delivering


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32"]
    with closing(Receiver()) as receiver:
        yield receiver


def add(cast, url, **more):
    answer = cast.organiser.post("clubs/harbour/webhooks/", {"url": url, **more})
    assert answer.status_code == 201, answer.content
    return answer.json()


def deliver():
    for webhook in delivering.claim_due(10):
        delivering.send_due(webhook)


def let_time_pass():
    Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())


def outcomes():
    return list(Attempt.objects.order_by("id").values_list("outcome", flat=True))


def test_rounds_results_corrections_and_finishes_arrive_signed_and_in_order(cast, receiver):
    secret = add(cast, receiver.url)["secret"]
    event = Event(cast, 4, swiss(1), auto_pair=False).start()
    deliver()
    assert receiver.requests == []  # a draft is no news
    event.publish()
    services.enter_result(Caller(player_id=event.player(1)), event.pairing(event.table(1)), [9, 9])
    event.beat(1, 3)
    event.beat(3, 1, reason="Typed backwards")
    event.score(event.table(2), absent=[False, True])
    deliver()
    told = receiver.verified(secret)
    assert [(each["type"], each["data"]["text"]) for each in told] == [
        ("round.published", "Friday: The draw for round 1 is out."),
        ("result.recorded", "Friday: Round 1, Player 1 – Player 3: 100–40."),
        ("result.corrected", "Friday: Round 1, Player 1 – Player 3: corrected to 40–100."),
        ("result.recorded", "Friday: Round 1, Player 2 – Player 4: forfeited by Player 4."),
        ("tournament.finished", "Friday: Won by Player 3."),
    ]
    assert told[1]["data"]["scores"] == [100, 40]
    assert "backwards" not in str(told)
    assert {path for path, *_ in receiver.requests} == {"/news?key=1"}


def test_a_failure_holds_back_its_own_tournament_alone_and_is_sent_again(cast, receiver):
    add(cast, receiver.url)
    receiver.answers = [500]
    held, other = Event(cast, 2, SINGLE).start(), Event(cast, 2, SINGLE).start()
    held.play_out()
    Delivery.objects.filter(tournament=held.id).update(failures=3)
    deliver()
    deliver()
    assert [each["data"]["tournament"] for each in receiver.messages] == [
        str(held.id),
        str(other.id),
    ]
    let_time_pass()
    deliver()
    ids = [headers["webhook-id"] for _, headers, _ in receiver.requests]
    numbers = [each["data"]["number"] for each in receiver.messages[2:]]
    assert (ids[2], len(set(ids)), len(numbers)) == (ids[0], 4, 3)
    assert numbers == sorted(numbers)


@pytest.mark.parametrize(
    ("failures", "answer", "seconds"),
    [(2, 500, 15), (20, 500, 3600), (0, (429, {"Retry-After": "42"}), 42)],
)
def test_it_backs_off(cast, receiver, failures, answer, seconds):
    cast.organiser.post(f"webhooks/{add(cast, receiver.url)['id']}/test/")
    Delivery.objects.update(failures=failures)
    receiver.answers = [answer]
    deliver()
    waited = Delivery.objects.get().due_at - Attempt.objects.get().created_at
    assert round(waited.total_seconds()) == seconds


@pytest.mark.parametrize(("failures", "status"), [(0, 410), (delivering.FAILURES_TO_PAUSE, 500)])
def test_a_receiver_that_is_gone_is_paused_and_loses_nothing(cast, receiver, failures, status):
    path = f"webhooks/{add(cast, receiver.url)['id']}/"
    event, receiver.answers = Event(cast, 2, SINGLE).start(), [status]
    Delivery.objects.update(failures=failures)
    deliver()
    event.play_out()
    let_time_pass()
    deliver()
    shown = cast.organiser.get(path).json()
    assert (shown["paused"], shown["waiting"], "secret" in shown) == (True, 3, False)
    cast.organiser.patch(path, {"paused": False})
    deliver()
    assert outcomes() == ["refused", *["delivered"] * 3]


def test_a_sender_that_died_is_followed_once_its_lease_is_over(cast, receiver):
    add(cast, receiver.url)
    Event(cast, 2, SINGLE).start()
    assert len(delivering.claim_due(10)) == 1
    deliver()
    assert receiver.requests == []
    Webhook.objects.update(leased_until=timezone.now())
    deliver()
    assert len(receiver.requests) == 1


def test_no_redirect_is_followed(cast, receiver):
    add(cast, receiver.url)
    receiver.answers = [(307, {"Location": "/elsewhere"})]
    Event(cast, 2, SINGLE).start()
    deliver()
    assert (outcomes(), len(receiver.requests)) == (["redirected"], 1)


def test_the_address_is_checked_again_when_a_name_is_looked_up(cast, receiver, settings):
    add(cast, receiver.url.replace("127.0.0.1", "localhost"))
    Event(cast, 2, SINGLE).start()
    settings.WEBHOOK_NETWORKS = []
    deliver()
    assert (outcomes(), receiver.requests) == (["not_allowed"], [])
    answer = cast.organiser.post("clubs/harbour/webhooks/", {"url": receiver.url})
    assert refusal(answer) == (422, "address_not_allowed")


def test_a_receiver_that_drips_is_hung_up_on(receiver, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.3)
    receiver.answers = ["drip"]
    assert posting.post(receiver.url, b"{}", {}, ["127.0.0.1/32"]).outcome == "no_answer"


@pytest.mark.slow
def test_https_needs_a_trusted_certificate(tmp_path, monkeypatch):
    pem, key = tmp_path / "own.pem", tmp_path / "own.key"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=own -addext"
    names = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", pem]
    subprocess.run([*making.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    with closing(Receiver(tls)) as receiver:
        sent = (receiver.url, b"{}", {}, ["127.0.0.1/32"])
        assert posting.post(*sent).outcome == "bad_certificate"
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert posting.post(*sent).outcome == "delivered"


@pytest.mark.parametrize(
    "url", ["", "example", "ftp://a.test/", "http://", "http://me:pw@a.test/", "http://a.test:x/"]
)
def test_what_is_no_address_is_refused(cast, url):
    assert cast.organiser.post("clubs/harbour/webhooks/", {"url": url}).status_code == 400


def test_a_name_in_a_chat_is_never_a_mention_or_markup(cast, receiver):
    add(cast, receiver.url, format="text", language="es")
    event = Event(cast, 2, SINGLE).start()
    Player.objects.filter(id=event.player(1)).update(name="@everyone <!channel> <@U1> [a](b) &lt;")
    event.play_out()
    deliver()
    told = receiver.messages[1]
    assert not set("@<>") & set(told["text"] + told["content"])
    assert "Ronda 1, ＠everyone ‹!channel› ‹＠U1› [a](b) &amp;lt;" in told["text"]
    assert r"\[a\](b) &lt;" in told["content"]
    assert told["allowed_mentions"] == {"parse": []}


def test_news_that_waits_does_not_keep_an_anonymised_name(cast, receiver):
    add(cast, receiver.url)
    event = Event(cast, 2, SINGLE).start().play_out()
    event.do(services.anonymise_player, Player.objects.get(id=event.player(1)))
    deliver()
    assert len(receiver.messages) == 3
    assert "Player 1" not in str(receiver.messages)


def test_only_what_has_arrived_is_forgotten(cast, receiver):
    add(cast, receiver.url)
    event = Event(cast, 2, SINGLE).start()
    deliver()
    event.play_out()
    Delivery.objects.update(created_at=timezone.now() - timedelta(days=31))
    expired_rows.remove()
    assert (Delivery.objects.count(), outcomes()) == (2, [])


def test_the_admin_shows_the_secret_once_and_every_attempt(cast, receiver):
    admin = Organiser(cast.organiser.user)
    page = admin.open("webhooks", "harbour").press("add", url=receiver.url, format="json")
    secret = Webhook.objects.get().secret
    assert secret in page
    page.press("test").press("test")
    receiver.answers = [503]
    Delivery.objects.update(failures=3)
    deliver()
    page = admin.open("webhooks", "harbour")
    assert (secret in page, "Not sent yet: 1" in page) == (False, True)
    assert "The receiver refused it (503)" in page
    page.press("remove").agree()
    assert not Webhook.objects.exists()


def test_the_command_line(cast, receiver, capsys):
    boneyard = Shell(capsys)
    made = boneyard.json(f"webhook add harbour {receiver.url}")
    for verb in ("pause", "test", "resume"):
        boneyard(f"webhook {verb} {made['id'][:8]}")
    deliver()
    assert receiver.verified(made["secret"])[0]["type"] == "webhook.test"
    assert "delivered" in boneyard(f"webhook attempts {made['id']}")
    boneyard(f"webhook remove {made['id']}")
    assert boneyard.json("webhook list harbour") == []


def test_a_correction_after_the_finish_says_who_has_won_now(cast, receiver):
    add(cast, receiver.url)
    event = Event(cast, 2, SINGLE).start()
    event.beat(1, 2)
    deliver()
    event.beat(2, 1, reason="Typed backwards")
    deliver()
    _, recorded, _, corrected = (each["data"] for each in receiver.messages)
    assert corrected["text"].endswith("corrected to 40–100. Won by Player 2.")
    assert (corrected["winners"], "winners" in recorded) == (corrected["sides"][1], False)
    assert corrected["names"] == ["Player 1", "Player 2"]


def test_closing_early_is_a_finish_too(cast, receiver):
    add(cast, receiver.url)
    event = Event(cast, 2, swiss(3), auto_pair=False).start()
    event.publish()
    event.beat(2, 1)
    event.do(services.close_tournament, event.tournament)
    deliver()
    last = receiver.messages[-1]
    assert (last["type"], last["data"]["names"]) == ("tournament.finished", ["Player 2"])


def test_the_admin_tells_two_channels_of_one_chat_apart(cast, receiver):
    for channel in ("/services/T1/B1/secretsecretAAAA", "/services/T1/B2/secretsecretBBBB"):
        add(cast, receiver.url.replace("/news?key=1", channel))
    page = Organiser(cast.organiser.user).open("webhooks", "harbour")
    assert ("…AAAA" in page, "…BBBB" in page, "secretsecret" in page) == (True, True, False)


def test_news_of_a_deleted_tournament_goes_under_the_clubs_name(cast, receiver):
    add(cast, receiver.url)
    event = Event(cast, 2, swiss(1), auto_pair=False).start()
    event.publish()
    event.do(services.withdraw_round, event.tournament.rounds.get())
    event.do(services.delete_tournament, event.tournament)
    deliver()
    assert receiver.messages[-1]["data"]["text"].startswith(f"{cast.club.name}: The draw")


def test_rounds_that_are_published_together_are_told_as_a_schedule(cast, receiver):
    secret = add(cast, receiver.url)["secret"]
    event = Event(cast, 4, ANY_ORDER, auto_pair=False).start()
    event.publish()
    event.do(services.withdraw_round, event.round(1))
    deliver()
    assert [each["data"]["text"] for each in receiver.verified(secret)] == [
        "Friday: The schedule is out.",
        "Friday: The schedule has been taken back.",
    ]
