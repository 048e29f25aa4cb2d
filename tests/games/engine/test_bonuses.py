import pytest
from hypothesis import given, settings

from games.engine import HandEnded, Move, visible_events
from tests.games.engine.tables import Table, finished
from tests.games.engine.test_properties import seeds, tables


def block(seats=2, **options):
    return Table("block", seats, first_lead="free", **options)


def bonuses(table):
    """Each bonus so far, with the move that brought it."""
    return [
        (event["action"], bonus["reason"], bonus["seat"], bonus["points"])
        for event in visible_events(table.log, table.state, None)
        for bonus in event.get("bonuses", ())
    ]


@pytest.mark.parametrize(
    ("moves", "earned"),
    [
        (("1-2", "2-3 right", "1-3 left"), True),
        (("1-1", "pass", "1-3 right"), True),  # both ends show the same number
        (("1-2", "2-3 right", "1-4 left"), False),
        (("1-3", "pass", "1-1 left"), False),
    ],
)
def test_capicua(moves, earned):
    reply = "5-6" if moves[1] == "pass" else "2-3"
    table = block(bonus_both_ends=25).deal(f"{moves[0]} {moves[2][:3]}", f"{reply} 5-5")
    assert bonuses(table.play(*moves)) == [("play", "bonus_both_ends", 0, 25)] * earned


def test_a_double_on_equal_ends_and_a_lead_are_no_capicua():
    table = block(bonus_both_ends=25).deal("1-2 1-3 1-1", "2-3 5-5")
    assert bonuses(table.play("1-2", "2-3 right", "1-3 right", "pass", "1-1 left")) == []
    assert bonuses(block(bonus_both_ends=25).deal("1-2", "5-5").play("1-2")) == []


def test_chuchazo_is_only_for_the_last_tile():
    table = block(bonus_double_blank=100).deal("0-0", "1-2").play("0-0")
    assert table.view()["last_hand"]["breakdown"][0] == [
        {"reason": "opponents_pips", "points": 3, "pips": 3},
        {"reason": "bonus_double_blank", "points": 100},
    ]
    assert bonuses(block(bonus_double_blank=100).deal("0-0 1-1", "0-2").play("0-0")) == []


@pytest.mark.parametrize(("lead", "points"), [("6-6", 25), ("5-6", 50)])
def test_a_lead_can_earn_both_pass_bonuses(lead, points):
    table = Table("dominican", 4, first_lead="free")
    table.deal(f"{lead} 4-6 0-0", "0-1", "0-2", "0-3").play(lead, "pass", "pass")
    assert bonuses(table) == [("pass", "bonus_first_pass", 0, points)]
    assert bonuses(table.play("pass"))[1:] == [("pass", "bonus_all_pass", 0, 25)]
    assert table.view()["scores"] == [points + 25, 0]


def test_passes_with_a_play_between_them_earn_nothing():
    table = block(3, bonus_all_pass=25, bonus_first_pass=25)
    table.deal("6-6 0-0", "5-6 4-6 1-1", "0-1 0-2").play("6-6", "5-6 left", "pass")
    assert bonuses(table) == []


def test_a_play_that_blocks_earns_no_pass_bonus():
    table = Table("dominican", 4).deal("6-6 0-0", "0-1", "0-2", "0-3").play("6-6")
    assert (table.result, bonuses(table)) == (("blocked", 0, [6, 0]), [])


def test_a_bonus_outlives_a_hand_that_is_cut_short():
    table = block(bonus_first_pass=25).deal("6-6 5-6", "0-1").play("6-6", "pass")
    parts = table.do(Move(1, "resign")).view()["last_hand"]["breakdown"]
    assert parts == [[{"reason": "bonus_first_pass", "points": 25}], []]


def test_early_hands_are_worth_less_and_less_and_a_tie_uses_one_up():
    table = Table("block", target=1000, bonus_early_hands=100)
    table.deal("6-6", "0-0").play("6-6")
    adjustments = [{"reason": "bonus_early_hands", "side": 0, "points": 100}]
    assert visible_events(table.log, table.state, None)[-1]["adjustments"] == adjustments
    table.deal("6-6 1-2", "0-3").play("6-6")
    for _ in range(3):
        table.deal("6-6", "0-0").play("6-6")
    assert [row[0] for row in table.view()["score_sheet"]] == [100, 0, 50, 25, 0]


def test_a_bonus_ends_no_hand_and_a_tie_at_the_target_plays_on():
    table = block(3, target=10, bonus_first_pass=10)
    table.deal("6-6 4-5", "0-1", "3-6").play("6-6", "pass")
    assert (table.state.scores, table.state.turn) == ((10, 0, 0), 2)
    assert (table.play("3-6 left").state.scores, table.state.status) == ((10, 0, 10), "playing")
    assert table.deal("0-1", "0-0", "6-6").play("6-6").state.places == (2, 3, 1)


def bonuses_due(rules, seats, hand):
    """The pass bonuses of a hand's moves, counted in another way than the engine's."""
    actions = "".join("x" if move["action"] == "play" else "-" for move in hand)
    due = actions.count("x" + "-" * (seats - 1)) * rules.bonus_all_pass
    if actions.startswith("x-"):
        low, high = hand[0]["tile"].split("-")
        due += rules.bonus_first_pass * (1 if low == high else 2)
    return due


@given(tables(["dominican", "block"], bonus_all_pass=7), seeds)
@settings(max_examples=40)
def test_passes_bring_what_is_due_and_the_match_has_one_winner(table, seed):
    state, hand = finished(table, seed).state, []
    for event, shown in zip(table.log, visible_events(table.log, state, None), strict=True):
        hand += [shown] * ("action" in shown)
        if isinstance(event, HandEnded):
            passes = [move for move in hand if move["action"] == "pass"]
            paid = sum(bonus["points"] for move in passes for bonus in move.get("bonuses", ()))
            assert paid == bonuses_due(state.rules, state.seats, hand)
            hand = []
    assert state.places.count(1) == 1
