"""Mail goes to a real SMTP server on loopback."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Match
from tests.support import matches
from tests.support.cast import Actor, refusal
from tests.support.mailbox import paths_in
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.leagues.league import League
from tests.tournaments.web.visitors import phone_of, words
from tournaments import services
from tournaments.clubs.models import Player
from tournaments.mail import selectors
from tournaments.mail.models import Letter, Subscription, Topic

DAY = 24 * 60 * 60


def ask(actor, address="ada@example.org", **more):
    body = {"address": address, "topics": Topic.values} | more
    return actor.patch(f"players/{actor.player.id}/mail/", body)


def subscribe(post, actor, **more):
    ask(actor, f"{actor.player.name.lower()}@example.org", **more)
    (letter,) = post.collect()
    assert Client().post(paths_in(letter)[0]).status_code == 200


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(selectors, "LEFT_WAITING", timedelta())


def test_without_a_mail_server_none_is_offered(cast):
    assert refusal(ask(cast.ada)) == (404, "no_mail")
    assert "/mail/" not in phone_of(cast.ada.player.id).get("/me/").text


def test_nothing_comes_until_the_address_is_confirmed(cast, post, at_once):
    phone, page = phone_of(cast.ada.player.id), f"/players/{cast.ada.player.id}/mail/"
    assert page in phone.get("/me/").text
    chosen = {"address": "ada@example.org", "topics": ["turn"], "language": "es"}
    for _ in range(2):
        assert "A link is on its way" in words(phone.post(page, chosen, follow=True))
    matches.start(cast, move_seconds=DAY)
    (letter,) = post.collect()
    assert (letter["To"], letter["Subject"]) == (
        "ada@example.org",
        f"{cast.club.name}: Confirma tu dirección",
    )
    Client().get(paths_in(letter)[0])  # as a mail program's preview would
    assert post.collect() == []
    assert "Your address is confirmed" in words(Client().post(paths_in(letter)[0]))
    (turn,) = post.collect()
    assert "Es tu turno contra Ben." in turn.get_content()
    assert Player.objects.get(id=cast.ada.player.id).email == "ada@example.org"


def test_a_new_address_needs_confirming_and_the_old_link_does_not_do_it(cast, post):
    ask(cast.ada)
    (old,) = post.collect()
    Client().post(paths_in(old)[0])
    assert ask(cast.ada, "other@example.org").json()["confirmed"] is False
    assert Client().post(paths_in(old)[0]).status_code == 404


def test_bad_addresses_and_too_many_links_are_refused(cast, post):
    for address in ("ada", "ada@example.org\nBcc: x@example.org", "a@b.org, c@d.org"):
        assert ask(cast.ada, address).status_code == 400
    for number in range(5):
        ask(cast.ada, f"ada{number}@example.org")
        assert len(post.collect()) == 1
    assert refusal(ask(cast.ada)) == (409, "too_many_letters")


def test_one_letter_tells_of_every_slow_match_and_the_next_moves_bring_none(cast, post, at_once):
    subscribe(post, cast.ada)
    slow = [matches.start(cast, move_seconds=seconds) for seconds in (DAY, None)]
    matches.start(cast, move_seconds=60)
    matches.start(cast, cast.ada.player, cast.player("Greedy", "greedy"))
    (letter,) = post.collect()
    assert sorted(paths_in(letter)[:-1]) == sorted(f"/{match}" for match in slow)

    matches.move(cast.ada, slow[0])
    matches.play_until(lambda view: view["turn"] == 0, slow[0], cast.ada, cast.ben)
    assert post.collect() == []
    Letter.objects.update(released_at=timezone.now() - timedelta(hours=13))
    assert len(post.collect()) == 1


def test_a_turn_is_told_of_once_and_only_after_a_while(cast, post, monkeypatch):
    subscribe(post, cast.ada)
    matches.start(cast, move_seconds=DAY)
    assert post.collect() == []
    monkeypatch.setattr(selectors, "LEFT_WAITING", timedelta())
    monkeypatch.setattr("tournaments.mail.services.occasions.BETWEEN_TURN_LETTERS", timedelta())
    assert [len(post.collect()) for _ in range(2)] == [1, 0]


def test_squads_hear_of_a_move_and_the_other_captain_of_a_card(cast, post):
    league = League(cast).start()
    for name in ("A1", "A2", "B1"):
        subscribe(post, league.actor(name))
    league.secretary.send(league.at("AB", "schedule/"), 200, starts_at="2127-11-06T19:45")
    moved = post.collect()
    assert sorted(each["To"][:2] for each in moved) == ["a1", "a2", "b1"]
    assert "7:45" in moved[0].get_content()
    assert "The A Arms" in moved[0].get_content()

    league.actor("A1").post(league.at("AB", "results/"), {"scores": [2, 1]})
    (card,) = post.collect()
    assert (card["To"], card["Subject"]) == (
        "b1@example.org",
        f"{cast.club.name}: A card to confirm: A – B",
    )
    for name in ("A1", "B1"):  # confirmed before the courier came
        league.actor(name).post(league.at("BA", "results/"), {"scores": [2, 1]})
    assert post.collect() == []


def test_one_click_stops_it_all(cast, post, at_once):
    subscribe(post, cast.ada)
    matches.start(cast, move_seconds=DAY)
    (letter,) = post.collect()
    stop = paths_in(letter)[-1]
    assert letter["List-Unsubscribe"].strip().endswith(f"{stop}>")
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    program = Client(enforce_csrf_checks=True)
    program.get(stop)
    assert Subscription.objects.get().topics
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    Letter.objects.update(due_at=timezone.now())
    assert post.collect() == []


@pytest.mark.parametrize(("answer", "arrive"), [("451 Later", 1), ("550 Nobody here", 0)])
def test_a_letter_is_tried_again_unless_it_is_refused_for_good(cast, post, answer, arrive):
    post.refusals = [answer]
    ask(cast.ada)
    assert post.collect() == post.collect() == []
    Letter.objects.exclude(due_at=None).update(due_at=timezone.now())
    assert len(post.collect()) == arrive


def test_an_organiser_can_stop_mail(cast, post, capsys):
    for actor in (cast.ada, cast.ben):
        subscribe(post, actor, topics=["card"])
    assert "about: card." in Shell(capsys)("player mail harbour Ada")
    assert "about: nothing." in Shell(capsys)("player mail harbour Ada --stop")
    Organiser(cast.organiser.user).open("player", cast.ben.player.id).press("stop_mail")
    assert [each.topics for each in Subscription.objects.all()] == [[], []]


def test_merging_keeps_the_choices_and_anonymising_erases_them(cast, post):
    subscribe(post, cast.ada)
    services.merge_player(cast.organiser.caller, cast.ada.player, cast.ben.player.id)
    assert Subscription.objects.get().player == cast.ben.player
    ask(cast.ben, "new@example.org")
    services.anonymise_player(cast.organiser.caller, cast.ben.player)
    assert (Subscription.objects.count(), Letter.objects.count(), post.collect()) == (0, 0, [])


def test_a_challenge_brings_a_letter_but_many_do_not(cast, post):
    subscribe(post, cast.ben)
    body = {"rules": {"preset": "draw"}, "seats": [cast.ada.player.id, cast.ben.player.id]}
    first, _ = (cast.ada.post("clubs/harbour/offers/", body).json() for _ in range(2))
    (letter,) = post.collect()
    assert letter.get_content().count("Ada challenges you") == 2
    assert paths_in(letter)[0] == f"/offers/{first['id']}/"


def challenge(host, guest):
    body = {"rules": {"preset": "draw"}, "seats": [host.player.id, guest.player.id]}
    return f"offers/{host.post('clubs/harbour/offers/', body).json()['id']}/"


def test_later_challenges_wait_for_the_hour_and_come_in_one_letter(cast, post):
    subscribe(post, cast.ben)
    cast.ben.post(challenge(cast.ada, cast.ben) + "leave/")
    assert post.collect() == []  # and this has not used up the hour
    first = challenge(cast.ada, cast.ben)
    assert [each["Subject"] for each in post.collect()] == [f"{cast.club.name}: Ada challenges you"]
    cast.ben.post(first + "take/")
    later = [challenge(Actor.of_player(cast.player(name)), cast.ben) for name in ("Cy", "Di")]
    assert post.collect() == []
    held = Letter.objects.exclude(due_at=None)
    assert round((held.get().due_at - timezone.now()) / timedelta(minutes=1)) == 60
    held.update(due_at=timezone.now())
    (letter,) = post.collect()
    assert letter["Subject"].endswith("You have been challenged")
    assert paths_in(letter)[:-1] == [f"/{each}" for each in later]


def test_a_card_that_is_sent_over_and_over_fills_no_mailbox(cast, post):
    league = League(cast).start()
    subscribe(post, league.actor("B1"))
    arrived = []
    for scores in ([2, 1], [3, 0], [1, 2]):
        league.actor("A1").post(league.at("AB", "results/"), {"scores": scores})
        arrived.append(len(post.collect()))
    assert (arrived, Letter.objects.exclude(due_at=None).count()) == ([1, 0, 0], 1)


def test_a_turn_that_was_taken_before_its_letter_went_does_not_silence_the_next(
    cast, post, at_once
):
    subscribe(post, cast.ada)
    match, post.refusals = matches.start(cast, move_seconds=DAY), ["451 Later"]
    assert post.collect() == []
    cast.ada.post(match + "moves/", {"action": "resign"})
    Letter.objects.exclude(due_at=None).update(due_at=timezone.now())
    assert post.collect() == []
    matches.start(cast, move_seconds=DAY)
    assert len(post.collect()) == 1


def test_the_way_to_stop_is_in_the_players_language_too(cast, post):
    subscribe(post, cast.ben, language="es")
    challenge(cast.ada, cast.ben)
    assert "Para dejar de recibir este correo:" in post.collect()[0].get_content()


def test_a_turn_whose_clock_has_not_started_still_says_how_long_there_is(cast, post, at_once):
    subscribe(post, cast.ada)
    matches.start(cast, move_seconds=DAY)
    Match.objects.update(deadline=None)
    assert "against Ben. A day a move." in post.collect()[0].get_content()
