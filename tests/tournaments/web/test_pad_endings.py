"""The score pad, the score sheets and entered totals follow each game's own ending."""

import pytest

from games.engine import PRESETS
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import SINGLE, Event, refused, swiss
from tests.tournaments.services.test_pad import write
from tests.tournaments.web.test_me import Pad
from tests.tournaments.web.visitors import words
from tournaments import selectors, services
from tournaments.selectors.pads import unlikely_hand
from tournaments.selectors.verdicts import slips_in


def playing(cast, preset, sides=2, **options):
    rules = {"preset": preset, **options}
    return Event(cast, sides, swiss(1), rules=rules, table_size=sides).start()


def test_a_wipe_follows_from_who_won_and_is_undone_with_its_hand(cast):
    event = playing(cast, "six-love")
    pairing = write(event, [1, 0], [1, 0], [0, 0], [0, 1])
    pad = selectors.score_pad(pairing)
    assert (pad.hands[-1], pad.totals) == ([-2, 0], [0, 0])
    assert event.do(services.undo_hand, pairing, 4).totals == [2, 0]
    assert selectors.score_pad(write(event, *[[1, 0]] * 4)).complete


def test_at_a_table_of_three_only_the_last_side_to_score_wipes(cast):
    event = playing(cast, "cut-throat", sides=3)
    assert selectors.score_pad(write(event, [1, 0, 0], [0, 1, 0])).totals == [1, 1, 0]
    assert selectors.score_pad(write(event, [0, 0, 1])).totals == [0, 0, 0]


def test_the_pad_asks_only_who_won_where_a_hands_worth_is_fixed(cast):
    pad = Pad(playing(cast, "six-love", one_all_play_two=True))
    assert "Who won hand 1?" in words(pad.ada.get("/me/"))
    pad.send(pad.ada, "hand", version=0, side0=1)
    page = pad.send(pad.ada, "hand", version=1, side1=1)
    assert "Wiped: all back to love" in words(page)
    assert "It is worth 2" in words(page)
    assert 'name="side1" value="2"' in page.text
    assert "scores 2 for its winner" in words(pad.send(pad.ada, "hand", version=2, side1=1))


@pytest.mark.parametrize(
    ("preset", "options", "before", "hand"),
    [
        ("six-love", {}, [], [1, 1]),
        ("block", {"count": "hands", "target": 5}, [], [23, 0]),
        ("fives-and-threes", {}, [[58, 50]], [4, 0]),
        ("fives-and-threes", {}, [[58, 50]], [3, 11]),
    ],
)
def test_a_hand_that_cannot_have_been_played_is_refused(cast, preset, options, before, hand):
    event = playing(cast, preset, **options)
    write(event, *before)
    with refused("impossible_hand"):
        write(event, hand)


def test_the_pad_says_what_an_exact_finish_needs(cast):
    pad = Pad(playing(cast, "fives-and-threes"))
    assert "needs 3 needs 11" in words(pad.send(pad.ada, "hand", 58, 50, version=0))
    assert "Report 61–57" in words(pad.send(pad.ada, "hand", 3, 7, version=1))


def test_with_bonuses_a_tie_for_first_is_played_on(cast):
    event = playing(cast, "dominican")
    assert not selectors.score_pad(write(event, [180, 150], [25, 55])).complete
    assert selectors.score_pad(write(event, [0, 12])).complete


def test_a_hand_with_its_bonuses_is_not_doubted(cast):
    game = playing(cast, "puerto-rican").tournament.game
    assert (unlikely_hand(game, [245, 0]), len(unlikely_hand(game, [2450, 0]))) == ([], 1)


def test_a_game_with_no_ending_can_be_reported_after_any_hand(cast):
    pad = Pad(playing(cast, "other", title="Moon"))
    page = words(pad.send(pad.ada, "hand", 420, 0, version=0))
    assert "Report 420–0" in page
    assert "Points in hand 2" in page


@pytest.mark.parametrize(
    ("preset", "wrong", "reason", "right"),
    [
        ("fives-and-threes", [62, 40], "nobody can pass the target of 61", [61, 40]),
        ("six-love", [7, 0], "nobody can pass the target of 6", [6, 0]),
        ("six-love", [6, 2], "would have been wiped", [0, 6]),
        ("dominican", [205, 205], "another hand is then played", [205, 190]),
    ],
)
def test_totals_that_the_game_cannot_end_on_are_asked_about(cast, preset, wrong, reason, right):
    event = playing(cast, preset)
    pairing = event.pairing(event.ready()[0])
    assert reason in str(slips_in(pairing, wrong)[0])
    assert slips_in(pairing, right) == []


def test_a_script_must_stand_by_such_totals(cast, capsys):
    playing(cast, "six-love")
    assert "wiped" in Shell(capsys).refused("tournament score friday 1 6 2")


def test_hands_are_known_by_their_doubles(cast, capsys):
    event = playing(cast, "chickenfoot", first_hub=1, hands=3)
    pad = Pad(event)
    assert "Points in hand 2 0-0" in words(pad.send(pad.ada, "hand", 0, 12, version=0))
    admin = Organiser(cast.organiser.user)
    assert '<tr id="next-hand"><th>0-0</th>' in admin.open("table", event.id, pad.table.id)
    sheet = admin.open("print_score_sheets", event.id)
    assert all(f"<th>{row}</th>" in sheet for row in ("1 · 1-1", "2 · 0-0", "3 · 9-9"))
    assert "\n   9-9  ___" in Shell(capsys)("tournament score-sheets friday")


@pytest.mark.parametrize(
    ("preset", "options", "told", "rows"),
    [
        ("fives-and-threes", {}, "First to exactly 61", 10),
        ("six-love", {}, "all go back to 0", 20),
        ("block", {"count": "hands", "target": 5}, "First to 5 chalks", 10),
        ("puerto-rican", {}, "play another hand", 20),
        ("other", {"title": "Moon", "target": 50, "low_wins": True}, "Lowest when someone", 10),
    ],
)
def test_a_score_sheet_tells_the_ending_and_has_room_for_it(cast, preset, options, told, rows):
    event = playing(cast, preset, **options)
    sheet = Organiser(cast.organiser.user).open("print_score_sheets", event.id)
    assert told in sheet
    assert (f"<th>{rows}</th>" in sheet, f"<th>{rows + 1}</th>" in sheet) == (True, False)


@pytest.mark.parametrize(
    ("preset", "bye", "against"),
    [("fives-and-threes", 30, 61), ("six-love", 3, 6), ("puerto-rican", 250, 500)],
)
def test_a_forfeit_is_scored_by_the_games_target(cast, preset, bye, against):
    event = playing(cast, preset)
    event.score(event.ready()[0], absent=[False, True])
    scores = [(row.wins, row.points_for, row.points_against) for row in event.standings()]
    assert scores == [(1, bye, 0), (0, 0, against)]


@pytest.mark.parametrize("preset", ["six-love", "cut-throat", "fives-and-threes", "chickenfoot"])
def test_bots_play_a_knockout_of_it_to_a_champion(cast, preset):
    short = {"target": 2} if "target" in PRESETS[preset].defaults else {"hands": 1, "set": 6}
    event = Event(cast, 2, SINGLE, rules={"preset": preset, **short}, bot="random", play="online")
    assert event.start().status == "finished"
    assert sorted(event.places().values()) == [1, 2]
