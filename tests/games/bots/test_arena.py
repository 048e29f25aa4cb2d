import json
from random import Random
from time import process_time

import pytest
from django.core.management import call_command

from games.base.refusals import Refusal
from games.bots import BOTS
from games.bots.arena import Contest, Trial, interval, report
from games.engine import resolve_rules


class FirstMoveBot:
    """Leaves nothing to chance, and notes each view that it is shown."""

    def __init__(self):
        self.views = []

    def choose(self, view, rng):
        self.views.append(view)
        return view["you"]["legal_moves"][0]


def contest(preset, *bots, matches=False, **options):
    return Contest(resolve_rules({"preset": preset, **options}), bots, 0, process_time, matches)


def arena(capsys, arguments):
    call_command("arena", *arguments.split())
    return capsys.readouterr().out


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize("preset", ["block", "partnership", "all-fives"])
def test_duplicate_deals_cancel_the_luck_between_equal_bots(preset, matches):
    equals = contest(preset, FirstMoveBot(), FirstMoveBot(), matches=matches, target=30)
    result = report(map(equals.play, equals.deals_for(8)))
    assert (result.games, result.win_rate, result.margin) == (8, 0.5, 0)


def test_with_partners_a_bot_plays_one_whole_side_and_then_the_other():
    bot = FirstMoveBot()
    contest("partnership", bot, BOTS["random"]).play(0)
    seats = [view["you"]["seat"] for view in bot.views]
    assert list(dict.fromkeys(seats)) == [0, 2, 1, 3]


def test_the_lowest_score_wins_a_hand_of_mexican_train():
    games = contest("mexican-train", FirstMoveBot(), FirstMoveBot(), set=6).play(0)
    assert sorted((game.margin < 0, game.share) for game in games) == [(False, 0), (True, 1)]


def test_a_tie_counts_half():
    one_each = contest("block", FirstMoveBot(), FirstMoveBot(), hand_size=2)
    level = [g.share for deal in range(150) for g in one_each.play(deal) if g.margin == 0]
    assert 0.5 in level


def test_muggins_is_called_out_of_turn_too():
    class Caller(FirstMoveBot):
        def choose(self, view, rng):
            move = BOTS["greedy"].choose(view, rng)
            self.views += [view] if move == {"action": "muggins"} else []
            return move

    caller = Caller()
    contest("muggins", BOTS["random"], BOTS["random"], caller, matches=True).play(0)
    assert any(view["turn"] != view["you"]["seat"] for view in caller.views)


def test_the_interval_is_narrow_only_when_each_deal_is_close():
    def width(*deals):
        low, high = report([Trial(share, 0, []) for share in deal] for deal in deals * 100).interval
        return high - low

    assert width((1, 0), (0, 1)) < 0.03
    assert width((1, 1), (0, 0)) == pytest.approx(2 * 1.96 * 0.5 / 200**0.5, rel=0.02)


def test_the_interval_holds_the_truth_about_95_times_in_100():
    rng = Random(0)
    runs = [interval(rng.choices([0, 0.5, 1], [1, 4, 5], k=50)) for _ in range(300)]
    assert 0.92 < sum(low < 0.7 < high for low, high in runs) / 300 < 0.99


def test_a_clean_sweep_does_not_claim_certainty():
    low, high = interval([1] * 10)
    assert low < 0.8
    assert high == 1


def test_the_command_reports_the_same_with_any_number_of_jobs(capsys):
    arguments = "--preset draw --bots greedy,random,random --hands 20 --seed 3 --json"
    alone, shared = (json.loads(arena(capsys, f"{arguments} --jobs {jobs}")) for jobs in (1, 2))
    assert alone["hands"] == 21
    assert alone["interval"][0] < alone["win_rate"] < alone["interval"][1]
    assert 0 < alone["ms_per_move"] <= alone["slowest_ms"]
    assert (alone["win_rate"], alone["margin"]) == (shared["win_rate"], shared["margin"])


def test_the_command_plays_whole_matches_under_changed_rules(capsys):
    told = arena(capsys, "--preset block --option target=20 --bots greedy,random --matches 4")
    assert told.startswith("greedy won ")
    assert "of 4 matches (95% interval" in told


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--preset chess --bots greedy,random", "need a preset, one of: block"),
        ("--preset block --bots greedy,clever", 'no bot called "clever". The bots are: random'),
        ("--preset block --bots greedy", "takes 2 to 4 seats, not 1"),
        ("--preset cuban --bots greedy,random,random,random", "name two bots"),
        ("--preset block --bots greedy,random --hands 2 --matches 2", "not both"),
        ("--preset block --bots greedy,random --option colour=red", "no option"),
    ],
)
def test_a_mistake_is_refused_with_its_reason(capsys, arguments, reason):
    with pytest.raises(Refusal, match=reason):
        arena(capsys, arguments)
