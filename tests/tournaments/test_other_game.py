"""Any game with real tiles: its score is kept, and nothing is refereed."""

import pytest

from games import engine
from tests.support.cast import refusal
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import SINGLE, Event, refused, swiss
from tests.tournaments.web.visitors import MARKUP, is_escaped, words
from tournaments import services
from tournaments.models import Tournament

MOON = {"preset": "other", "title": "Moon"}


def test_it_is_played_with_real_tiles_unless_told_and_then_refused(cast):
    body = {"club": "harbour", "name": "Friday", "rules": MOON, "stages": [SINGLE]}
    made = cast.organiser.post("tournaments/", body).json()
    assert (made["play"], made["auto_pair"]) == ("table", False)
    online = cast.organiser.post("tournaments/", body | {"play": "online"})
    assert refusal(online) == (422, "needs_real_tiles")


def test_no_table_of_it_goes_online_and_no_bot_sits_at_one(cast):
    event, bot = Event(cast, 3, swiss(2), rules=MOON).start(), cast.player("Eve", "external")
    for service, *arguments in [
        (services.set_play, event.pairing(event.ready()[0]), "online"),
        (services.add_entry, event.tournament, [bot.id]),
        (services.fill_with_bots, event.tournament),
        (services.substitute, event.entry(1), event.player(1), bot.id),
    ]:
        with refused("needs_real_tiles"):
            event.do(service, *arguments)


def test_a_tournament_with_bots_cannot_change_to_it(cast):
    event = Event(cast, 2, SINGLE, bot="greedy")
    with refused("needs_real_tiles"):
        event.do(services.change_tournament, event.tournament, rules=MOON)


@pytest.mark.parametrize("rules", [MOON, {"preset": "other"}])
def test_friendlies_and_records_refuse_it(cast, rules):
    seats = [str(cast.ada.player.id), str(cast.ben.player.id)]
    answer = cast.organiser.post("matches/", {"club": "harbour", "rules": rules, "seats": seats})
    assert refusal(answer) == (422, "needs_real_tiles")
    record = {"format": "boneyard-record/1", "rules": rules, "seats": 2, "hands": []}
    assert engine.check_record(record)["code"] == "needs_real_tiles"
    assert 'value="other"' not in cast.ada.client.get("/me/").text


def test_the_engine_and_the_arena_refuse_it(db, capsys):
    with refused("needs_real_tiles"):
        engine.new_match(engine.resolve_rules(MOON), 2)
    assert "real tiles" in Shell(capsys).refused("arena --preset other --bots greedy,random")


@pytest.mark.parametrize(
    "wrong",
    [
        {"title": " "},
        {"title": 42},
        {"title": "x" * 101},
        {"title": "Two\nlines"},
        {"text": "\x1b[2J"},
        {"text": "\x00"},
        {"target": 0},
        {"set": 9},
    ],
)
def test_a_wrong_option_is_named(wrong):
    with pytest.raises(engine.BadRules, match=next(iter(wrong))):
        engine.resolve_rules(MOON | wrong)


@pytest.mark.parametrize(
    ("options", "winner", "bye"),
    [({}, (300, 260), 0), ({"target": 7}, (300, 0), 3), ({"low_wins": True}, (40, 260), 40)],
)
def test_standings_and_byes_follow_its_options(cast, options, winner, bye):
    event = Event(cast, 3, swiss(1), rules=MOON | options).start()
    event.score(event.ready()[0], [300, 40])
    rows = {row.entry.seed: row for row in event.standings()}
    best = max(rows[1], rows[2], key=lambda row: row.wins)
    assert (best.points_for, best.rounds[0].capped_difference) == winner
    assert rows[3].points_for == bye


def test_its_title_and_text_are_shown_as_they_were_typed(cast):
    rules = {"preset": "other", "title": MARKUP, "text": "Bid 30%(s or more.\n\n<b>Marks</b>"}
    event, admin = Event(cast, 2, SINGLE, rules=rules).start(), Organiser(cast.organiser.user)
    page = cast.ada.client.get(f"/tournaments/{event.id}/rules/", headers={"Accept-Language": "es"})
    assert is_escaped(page)
    assert f"{MARKUP} Bid 30%(s or more. <b>Marks</b>" in words(page)
    assert "<li>&lt;b&gt;Marks&lt;/b&gt;</li>" in admin.open("print_rules", event.id).html
    sheet = admin.open("print_score_sheets", event.id).html
    assert "&lt;img src=x&gt;" in sheet
    assert "Bid 30%(s or more. &lt;b&gt;Marks" in sheet


def test_the_form_keeps_its_text_and_its_own_limits(cast):
    typed = {"preset": "other", "title": "42", "text": "Bid.\r\nPlay.", "target": "2500"}
    form = Organiser(cast.organiser.user).open("new_tournament", "harbour", query="?kind=knockout")
    form.press("save", **{f"rules-{name}": value for name, value in typed.items()})
    game = Tournament.objects.get().game
    assert (game.title, game.text, game.target) == ("42", "Bid.\nPlay.", 2500)


def test_the_command_line_leaves_its_title_as_it_was_typed(cast, capsys):
    boneyard = Shell(capsys)
    boneyard("tournament add harbour Friday --preset other -o title=42 -o text=No-Trumps")
    game = Tournament.objects.get().game
    assert (game.title, game.text) == ("42", "No-Trumps")
    assert "low_wins=false" in boneyard("rules other --options")
    assert "Other games\n  other  " in boneyard("rules")
