"""Agreement with implementations that share no code with this one."""

import json
import random

import dominoes
import pytest

from games.engine import check_record
from tests.games.engine.tables import CASES, Table


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


def comparable(report):
    report.pop("detail", None)
    report.get("legal_moves", []).sort(key=lambda move: sorted(move.items()))
    return report


@pytest.mark.parametrize("name", ["hands-block.jsonl", "hands-partnership.jsonl"])
def test_single_hands(name):
    hands = cases(name)
    assert len(hands) == 150
    assert [check_record(case["record"])["hands"][0] for case in hands] == [
        case["expect"] for case in hands
    ]


@pytest.mark.parametrize("case", cases("records.jsonl") + cases("whole-matches.jsonl"))
def test_whole_records(case):
    assert comparable(check_record(case["record"])) == comparable(case["expect"])


def name(domino):
    return "-".join(map(str, sorted(domino)))


def their_choices(game, swapped):
    """In our words. Their left is the half that was written first, and equal ends are one."""
    if not game.moves:
        return {name(domino) for domino, _ in game.valid_moves}
    if game.board.left_end() == game.board.right_end():
        return {f"{name(d)} {end}" for d, _ in game.valid_moves for end in ("left", "right")}
    return {f"{name(d)} {'left' if left != swapped else 'right'}" for d, left in game.valid_moves}


def test_random_hands_in_step_with_the_dominoes_package(monkeypatch):
    rng = random.Random(61)
    monkeypatch.setattr(random, "shuffle", rng.shuffle)
    for _ in range(500):
        game, swapped = dominoes.Game.new(), False
        table = Table("partnership", 4, count="all_hands")
        table.deal(*(" ".join(map(name, hand)) for hand in game.hands))
        while game.result is None:
            while table.state.turn != game.turn:
                table.play("pass")
            assert table.choices() == their_choices(game, swapped)
            domino, left = rng.choice(game.valid_moves)
            swapped = swapped if game.moves else domino.first > domino.second
            game.make_move(domino, left)
            table.play(f"{name(domino)} {'left' if left != swapped else 'right'}")
        end, _, points = table.result
        assert (end == "domino", points[0] - points[1]) == (game.result.won, game.result.points)
