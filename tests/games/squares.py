"""A small game that the engine has never heard of. docs/adding-a-game.md shows it."""

from contextlib import contextmanager
from unittest.mock import patch

from games.base.phrases import say
from games.engine.line import LineRules
from games.engine.options import Option, Preset
from games.engine.variants import OPTIONS, PRESETS, VARIANTS, register


class Squares(LineRules, frozen=True):
    square: int

    hands = 3
    plays_score = True
    options = (Option("square", say("Points for a square"), "integer", minimum=1, maximum=9),)
    presets = (Preset("squares", say("Squares"), "line", {"square": 2}),)

    def points_for(self, hand, tile, end):
        if end is None:
            return 0
        ends = {**hand.ends, end: tile.other_half(hand.ends[end])}
        return self.square if ends["left"] == ends["right"] else 0

    def settle(self, hand, went_out):
        return went_out, [int(seat == went_out) for seat in range(len(hand.racks))]

    def explain(self, result, side, ledger):
        if side == result.winner:
            yield {"reason": "went_out", "points": 1}

    def describe(self):
        yield from super().describe()
        yield say("Making both ends alike scores %(points)s.", points=self.square)
        yield say("Going out scores 1. The most points after three hands win.")


@contextmanager
def registered(variant):
    with patch.dict(VARIANTS), patch.dict(PRESETS), patch.dict(OPTIONS):
        register(variant)
        yield
