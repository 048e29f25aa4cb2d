from copy import deepcopy

import pytest
from django.test import Client

from games.engine import PRESETS
from games.models import Match
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, TRAINS, Event, seeds, swiss
from tests.tournaments.web.visitors import MARKUP, field, is_escaped, laptop_of, phone_of, words
from tournaments import selectors, services
from tournaments.clubs.models import Player
from tournaments.matches.services.access import claim_player, issue_access
from tournaments.models import Tournament


class Pad:
    """The score pad of a table for two, with each side's phone."""

    def __init__(self, event):
        self.event, self.table = event, event.ready()[0]
        self.ada, self.ben = (phone_of(event.player(seed)) for seed in seeds(self.table))
        self.seated = field(self.ada.get("/me/"), "seated")

    def send(self, phone, do, *scores, **fields):
        fields |= {f"side{side}": score for side, score in enumerate(scores)}
        body = {"do": do, "table": self.table.id, "seated": self.seated} | fields
        return phone.post("/me/", body, follow=True)

    @property
    def hands(self):
        return selectors.score_pad(self.event.pairing(self.table)).hands

    @property
    def scores(self):
        return selectors.table(self.event.pairing(self.table)).scores


@pytest.fixture
def pad(cast):
    return Pad(Event(cast, 2, SINGLE).start())


def test_a_stranger_is_told_to_scan_their_card(cast):
    for client in (Client(), laptop_of(cast.organiser)):
        assert "Scan your card" in words(client.get("/me/"))
        assert client.post("/me/", {"do": "play"}).status_code == 403


def test_a_player_sees_their_table_partner_and_opponents(cast):
    event = Event(cast, 5, swiss(2), rules=PARTNERSHIP, partnering="rotating")
    assert "You are entered" in words(phone_of(event.player(1)).get("/me/"))
    table = event.start().ready()[0]
    own, partner, *others = seeds(table)
    assert f"Table 1 With Player {partner} Against {table.names[1]}" in words(
        phone_of(event.player(own)).get("/me/")
    )
    (resting,) = {1, 2, 3, 4, 5} - {own, partner, *others}
    assert "You sit this round out" in words(phone_of(event.player(resting)).get("/me/"))


def test_names_are_text(pad):
    Player.objects.update(name=MARKUP)
    Tournament.objects.update(name=MARKUP)
    assert is_escaped(pad.send(pad.ada, "hand", 20, "", version=0))
    assert is_escaped(pad.send(pad.ben, "report", 100, 20))
    assert is_escaped(pad.send(pad.ada, "confirm", number=1))


def test_the_pad_counts_to_the_target_and_then_offers_the_report(pad):
    assert "Points in hand 2" in words(pad.send(pad.ada, "hand", 60, "", version=0))
    pad.send(pad.ben, "hand", "", 79, version=1)
    pad.send(pad.ben, "undo", version=2)
    page = words(pad.send(pad.ada, "hand", 45, "", version=3))
    assert pad.hands == [[60, 0], [45, 0]]
    assert "Report 105–0" in page
    assert "Add this hand" not in page


def test_a_double_tap_enters_nothing_twice(pad):
    pad.send(pad.ada, "hand", 10, "", version=0)
    for _ in range(2):
        assert "notice error" not in pad.send(pad.ada, "hand", 20, "", version=1).text
    assert pad.hands == [[10, 0], [20, 0]]
    for phone, do, scores, fields in [
        (pad.ada, "undo", (), {"version": 2}),
        (pad.ada, "report", (100, 5), {}),
        (pad.ben, "confirm", (), {"number": 1}),
    ]:
        for _ in range(2):
            assert "notice error" not in pad.send(phone, do, *scores, **fields).text
    assert pad.hands == [[10, 0]]
    assert pad.event.pairing(pad.table).results.count() == 2


def test_two_people_scoring_one_hand_enter_it_once(pad):
    pad.send(pad.ada, "hand", 37, "", version=0)
    answer = pad.send(pad.ben, "hand", 37, "", version=0)
    assert "Someone else has written on the pad" in words(answer)
    assert (field(answer, "side0"), field(answer, "version")) == ("37", "1")
    assert pad.hands == [[37, 0]]


@pytest.mark.parametrize(
    ("do", "scores", "reason"),
    [
        ("hand", ("", ""), "If nobody scored, type 0."),
        ("hand", ("-5", ""), "greater than or equal to 0"),
        ("report", ("100", "x"), "Enter a whole number."),
        ("report", ("80", "80"), "A knockout match cannot end level."),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(pad, do, scores, reason):
    answer = pad.send(pad.ada, do, *scores, version=0)
    assert reason in words(answer)
    assert not scores[0] or field(answer, "side0") == scores[0]
    assert (pad.hands, pad.event.table(1).reports) == ([], ())


def test_a_likely_slip_is_asked_about_once(pad):
    answer = pad.send(pad.ada, "report", 1000, 40)
    assert "more than twice the target" in words(answer)
    assert not pad.event.table(1).reports
    pad.send(pad.ada, "report", 1000, 40, checked=field(answer, "checked"))
    assert pad.event.table(1).reports[0].scores == [1000, 40]


def test_a_dispute_shows_both_reports_until_one_is_confirmed(pad):
    assert "Confirm this result" not in words(pad.send(pad.ada, "report", 100, 40))
    assert "The reports differ" in words(pad.send(pad.ben, "report", 40, 100))
    assert pad.scores is None
    answer = pad.send(pad.ben, "confirm", number=field(pad.ben.get("/me/"), "number"))
    assert pad.scores == [100, 40]
    assert "Your place: 2" in words(answer)
    assert "40–100 Lost" in words(answer)


def test_a_result_that_the_organiser_entered_meanwhile_stands(pad):
    pad.event.score(pad.table, [100, 1])
    assert "Only an organiser can correct" in words(pad.send(pad.ben, "report", 1, 100))
    assert pad.scores == [100, 1]


def test_only_its_own_players_write_on_a_pad(cast, pad):
    bystander = phone_of(cast.player("Cy").id)
    assert "Only its players" in words(pad.send(bystander, "hand", 5, "", version=0))
    outsider = phone_of(Player.objects.create(club=cast.rival.club, name="Di").id)
    assert pad.send(outsider, "hand", 5, "", version=0).status_code == 404
    assert pad.send(pad.ada, "hand", 5, table="nonsense").status_code == 404
    assert pad.hands == []


def test_an_organiser_who_plays_reports_like_anyone_else(cast, pad):
    claim_player(cast.organiser.caller, Player.objects.get(id=pad.event.player(1)))
    assert "Your side has reported" in words(pad.send(laptop_of(cast.organiser), "report", 100, 3))
    assert pad.scores is None


def test_once_time_is_called_the_pad_can_be_sent_as_it_stands(pad):
    assert "Report 30–0" not in words(pad.send(pad.ada, "hand", 30, "", version=0))
    pad.event.do(services.call_time, pad.event.round(1))
    assert "Report 30–0" in words(pad.ada.get("/me/"))


def test_mexican_train_is_scored_for_every_side(cast):
    event = Event(cast, 3, swiss(1), rules=TRAINS, table_size=3).start()
    body = {"do": "hand", "table": event.ready()[0].id, "version": 0, "side0": 9, "side2": 14}
    assert "Report 9–0–14" in words(phone_of(event.player(1)).post("/me/", body, follow=True))


@pytest.mark.parametrize("game", PRESETS)
def test_play_a_bot_now_deals_one_match_however_often_it_is_tapped(cast, game):
    player = cast.player("Cy")
    phone = phone_of(player.id)
    key = field(phone.get("/me/"), "key")
    body = {"do": "play", "key": key, "player": player.id, "game": game, "strength": "expert"}
    answers = [phone.post("/me/", body) for _ in range(2)]
    match = Match.objects.get()
    assert {answer.url for answer in answers} == {f"/matches/{match.id}/"}
    assert (match.rules["preset"], set(match.bots)) == (game, {None, "expert"})
    assert "Expert 1 bot" in words(phone.get("/me/"))


def test_a_finished_match_is_listed_with_its_replay(cast):
    event = Event(cast, 2, SINGLE, play="online").start()
    phone, match = phone_of(event.player(2)), event.table(2).match_id
    assert phone.post(
        f"/api/v1/matches/{match}/moves/", {"action": "resign"}, "application/json"
    ).json()["places"] == [1, 2]
    answer = phone.get("/me/")
    assert "Recent online matches Block Player 1 0–0 Lost" in words(answer)
    assert f"/matches/{match}/replay/" in answer.text


@pytest.mark.parametrize("play", ["online", "table"])
def test_a_scanned_card_leads_to_the_table_and_does_so_again(cast, play):
    event = Event(cast, 2, SINGLE, play=play).start()
    link = issue_access(event.caller, Player.objects.get(id=event.player(1))).link
    table = f"/matches/{event.table(1).match_id}/" if play == "online" else "/me/"
    phone = Client()
    assert "data-send-at-once" in phone.get(f"{link}?go").text
    assert "data-send-at-once" not in phone.get(link).text
    assert phone.post(link).url == phone.get(link).url == table
    assert Client().get(link).status_code == 404
    assert phone_of(event.player(2)).get(link).status_code == 404


def test_signing_out_revokes_the_cookie(cast):
    phone, copy = phone_of(cast.player("Cy").id), Client()
    copy.cookies = deepcopy(phone.cookies)
    assert phone.get("/me/sign-out/").status_code == 405
    assert "Play a bot" in words(copy.get("/me/"))
    phone.post("/me/sign-out/")
    assert "Scan your card" in words(copy.get("/me/"))


def test_an_unlikely_hand_is_asked_about_once(pad):
    answer = pad.send(pad.ada, "hand", 150, "", version=0)
    assert "150 is a great deal for one hand." in words(answer)
    assert pad.hands == []
    pad.send(pad.ada, "hand", 150, "", version=0, checked=field(answer, "checked"))
    assert pad.hands == [[150, 0]]


def test_once_time_is_called_the_pad_says_to_finish_the_hand(pad):
    assert "Finish the hand in play" not in words(pad.ada.get("/me/"))
    pad.event.do(services.call_time, pad.event.round(1))
    assert "Finish the hand in play" in words(pad.ada.get("/me/"))
