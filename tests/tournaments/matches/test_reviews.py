import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from games import autoplay, review_process, review_queue
from games.models import Review
from games.review_process import ProcessFailed
from tests.support.cast import refusal
from tests.support.matches import move, play_until, row, start
from tournaments import services
from tournaments.matches.services import reviews

ONE_HAND = {"preset": "block", "target": 1, "first_lead": "free"}


@pytest.fixture(autouse=True)
def _as_urgent_as_the_other_tests(monkeypatch):
    monkeypatch.setattr(review_process, "NICENESS", 0)


def played(cast, rules=ONE_HAND):
    match = start(cast, rules=rules)
    play_until(lambda view: view["status"] == "finished", match, cast.ada, cast.ben)
    return match


def resigned(cast, rules=ONE_HAND):
    match = start(cast, rules=rules)
    cast.ada.post(match + "moves/", {"action": "resign"})
    return match


def work():
    """What the worker's thread does. Returns how many reviews it took."""
    claimed = review_queue.claim_due(5)
    for match in claimed:
        review_queue.make(match)
    return len(claimed)


def page(actor, match, query=""):
    return actor.client.get(f"/{match}replay/{query}").text


def test_it_is_made_once_for_whoever_asks_first_and_then_read_by_all(cast):
    match = played(cast)
    assert "Review this match" in page(cast.ada, match)
    assert work() == 0

    asked = cast.ada.get(match + "review/")
    assert (asked.status_code, asked["Retry-After"]) == (202, "1")
    assert asked.json() == {"id": str(row(match).id), "status": "waiting", "progress": 0}
    assert cast.ben.get(match + "review/").status_code == 202
    assert (work(), work()) == (1, 0)

    answer = cast.ben.get(match + "review/")
    review = answer.json()
    assert (answer.status_code, review["status"], review["progress"]) == (200, "done", 1)
    assert review == cast.organiser.get(match + "review/").json()
    for seat, (player, name) in enumerate(zip(review["players"], ["Ada", "Ben"], strict=True)):
        own = [choice for choice in review["choices"] if choice["seat"] == seat]
        assert (player["name"], player["side"], player["choices"]) == (name, seat, len(own))
    assert "Lucky hands for Ben:" in page(cast.ben, match)
    assert "Where you could have done better" in page(cast.ada, match)
    assert "The costliest mistakes" in page(cast.organiser, match)


def test_progress_shows_while_it_is_made(cast, monkeypatch):
    match, seen = resigned(cast), []
    cast.ada.get(match + "review/")
    monkeypatch.setattr(review_queue, "SECONDS_BETWEEN_NOTES", 0)
    [claimed] = review_queue.claim_due(1)
    review_queue.make(claimed, lambda _: seen.append(cast.ada.get(match + "review/").json()))
    assert [(each["status"], each["progress"]) for each in seen] == [
        ("working", 0),
        ("working", 0.5),
    ]


@pytest.mark.parametrize("ruling", [None, "pause/"])
def test_there_is_none_while_the_match_is_in_play(cast, ruling):
    match = start(cast, rules=ONE_HAND | {"target": 500})
    play_until(lambda view: view["last_hand"], match, cast.ada, cast.ben)
    if ruling:
        cast.organiser.post(match + ruling)
    for actor in (cast.ada, cast.organiser):
        assert refusal(actor.get(match + "review/")) == (409, "match_in_play")
    assert "A match can be reviewed once it is over." in page(cast.ada, match)
    assert not Review.objects.exists()


def test_a_game_without_one_says_so(cast):
    match = resigned(cast, {"preset": "muggins"})
    assert refusal(cast.ada.get(match + "review/")) == (422, "no_review")
    assert "This game has no review." in page(cast.ada, match)


def test_a_match_may_be_too_long(cast, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_HANDS", 0)
    assert refusal(cast.ada.get(resigned(cast) + "review/")) == (413, "too_long_to_review")


def test_one_person_has_only_so_many_waiting_and_so_many_a_day(cast, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_A_DAY", 4)
    *first, fourth, fifth = (resigned(cast) + "review/" for _ in range(5))
    assert [cast.ada.get(path).status_code for path in first * 2] == [202] * 6
    assert refusal(cast.ada.get(fourth)) == (409, "too_many_reviews")

    Review.objects.update(made_at=timezone.now())
    assert cast.ada.get(fourth).status_code == 202
    assert "4 reviews a day" in cast.ada.get(fifth).json()["detail"]
    Review.objects.update(asked_at=F("asked_at") - timedelta(days=1))
    assert cast.ada.get(fifth).status_code == 202


def test_one_that_a_dead_worker_held_is_begun_again(cast):
    match = resigned(cast)
    cast.ada.get(match + "review/")
    assert review_queue.claim_due(1) == [row(match).id]
    assert work() == 0
    Review.objects.update(leased_until=timezone.now())
    assert work() == 1
    assert cast.ada.get(match + "review/").status_code == 200


def test_one_that_keeps_failing_is_given_up_for_an_hour(cast, monkeypatch):
    def fail(record, tell):
        raise ProcessFailed("Out of memory.")

    path = resigned(cast) + "review/"
    monkeypatch.setattr(review_queue, "review_apart", fail)
    cast.ada.get(path)
    assert [work() for _ in range(4)] == [1, 1, 1, 0]
    assert refusal(cast.ada.get(path)) == (409, "review_failed")
    Review.objects.update(asked_at=F("asked_at") - reviews.RETRY_AFTER)
    assert cast.ada.get(path).status_code == 202
    assert work() == 1


def test_a_substitute_and_a_stand_in_bot_are_not_held_against_a_player(cast):
    match, cy = start(cast, rules=ONE_HAND | {"preset": "draw", "target": 60}), cast.player("Cy")
    move(cast.ada, match)
    for seat, body in ((0, {"player": str(cy.id)}), (0, {"bot": "greedy"}), (1, {"bot": "greedy"})):
        assert cast.organiser.post(f"{match}seats/{seat}/hand-over/", body).status_code < 300
    for _ in range(12):
        autoplay.act(row(match).id, row(match).seq)
    cast.organiser.post(match + "void/")
    cast.ada.get(match + "review/")
    work()
    review = cast.ada.get(match + "review/").json()
    assert len(review["choices"]) > 1
    counted = [(each["name"], each["seat"], each["choices"]) for each in review["players"]]
    assert counted == [("Ada", 0, 1), ("Cy", 0, 0), ("Ben", 1, 0)]


def test_it_stores_no_name_and_so_forgets_one_that_is_anonymised(cast):
    match = resigned(cast)
    cast.ben.get(match + "review/")
    work()
    services.anonymise_player(cast.organiser.caller, cast.ada.player)
    told = cast.ben.get(match + "review/").text + json.dumps(Review.objects.get().findings)
    assert "Anonymous 1" in told
    assert "Ada" not in told + page(cast.ben, match)


def test_the_command_makes_it_without_a_worker_and_prints_what_the_api_gives(cast, capsys):
    match = played(cast)
    call_command("match", "review", str(row(match).id)[:8], "--choices")
    printed = capsys.readouterr().out
    call_command("match", "review", str(row(match).id), "--json")
    review = cast.ada.get(match + "review/").json()
    assert json.loads(capsys.readouterr().out) == review
    ada = review["players"][0]
    assert re.search(rf"Ada +{ada['accuracy']:.0%} +{ada['choices']} +{ada['mistakes']} ", printed)
    assert len(printed.split("Chances\n")[1].splitlines()) == 1 + len(review["choices"])
