"""Ways to set a table for a test: by naming the tiles, or by letting chance play."""

from functools import reduce
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from games.base.refusals import Refusal
from games.engine import (
    CallTime,
    Deal,
    Forfeit,
    Move,
    Notice,
    Pause,
    Resume,
    decide,
    evolve,
    legal_moves,
    move_json,
    new_match,
    parse_move,
    parse_tile,
    resolve_rules,
    view,
)
from games.engine.referee import start_hand
from games.engine.variants import VARIANTS

CASES = Path(__file__).parents[2] / "cases"
ENGINE_PRESETS = [name for name, variant in VARIANTS.items() if hasattr(variant, "hand_type")]


def tiles(names):
    return tuple(map(parse_tile, names.split()))


class Table:
    """A match and its log. A move is written "3-5 left", "0-5 right 10", "draw" or "pass"."""

    def __init__(self, preset, seats=2, must_have_winner=False, **options):
        rules = resolve_rules({"preset": preset, **options}, seats)
        self.blank = self.state = new_match(rules, seats, must_have_winner=must_have_winner)
        self.log = []

    def deal(self, *held, boneyard=""):
        """Deal just these tiles, however few."""
        start = start_hand(self.state, tuple(map(tiles, held)), tiles(boneyard), None)
        return self._append([start])

    def do(self, *commands):
        for command in commands:
            self._append(decide(self.state, command))
        return self

    def play(self, *moves, seat=None):
        for text in moves:
            self.do(self._move(text, self.state.turn if seat is None else seat))
        return self

    def refusal(self, text, seat=None):
        with pytest.raises(Refusal) as refused:
            self.play(text, seat=seat)
        return refused.value

    def view(self, seat=None):
        return view(self.state, seat)

    def choices(self):
        moves = map(move_json, legal_moves(self.state, self.state.turn))
        return {" ".join(list(move.values())[1:]) or move["action"] for move in moves}

    @property
    def result(self):
        last = self.view()["last_hand"]
        return last and (last["end"], last["winner"], last["points"])

    def _append(self, events):
        self.log += events
        self.state = reduce(evolve, events, self.state)
        return self

    def _move(self, text, seat):
        first, *rest = text.split()
        if first.isalpha():
            return parse_move({"action": first}, seat)
        announce = int(rest.pop()) if rest and rest[-1].isdigit() else None
        return Move(seat, "play", parse_tile(first), rest[0] if rest else None, announce)


def played_at_random(table, seed, interruptions=0.0):
    """Play the match out, yielding the table after each command."""
    rng = Random(seed)
    while not table.state.is_over:
        yield table.do(_any_command(table.state, rng, interruptions))


def _any_command(state, rng, interruptions):
    if state.needs_deal:
        return Deal(rng.randbytes(32))
    if state.status == "paused":
        return Resume()
    seat = rng.randrange(state.seats)
    if rng.random() < interruptions:
        notice = Notice(seat, "token_reissued")
        return rng.choice(
            [CallTime(), Pause(), notice, notice, Forfeit(seat), Move(seat, "resign")]
        )
    if seat in state.callers and rng.random() < 0.4:
        return Move(seat, "muggins")
    move = rng.choice(legal_moves(state, state.turn))
    announce = rng.choice([None, 5, 10]) if move.action == "play" else None
    return replace(move, announce=announce, by=rng.choice([None, None, "bot", "timeout"]))


def short_match(preset, seats=4):
    """A table of `preset` that is soon played out."""
    rules = resolve_rules({"preset": preset})
    length = {"hands": 2} if rules.hands else {"target": 2 if rules.hand_worth(()) else 30}
    return Table(preset, seats, **length)


def finished(table, seed, interruptions=0.0):
    for _ in played_at_random(table, seed, interruptions):
        pass
    return table
