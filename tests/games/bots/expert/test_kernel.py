"""The kernel plays many deals at once, and the engine follows each of them move by move."""

from random import Random

import pytest

from games.bots.expert.habits import by_habit
from games.bots.expert.kernel import ImaginedHand, ImaginedSide, play_out
from games.bots.expert.line import END_NAMES, ImaginedLine
from games.bots.expert.scoring import settle
from games.bots.expert.worlds import first
from games.engine import Deal, Move, legal_moves
from tests.games.engine import tables

WORLDS = 60
GREEDY = first(WORLDS // 2)
GAMES = [
    *((name, 4, {}) for name in ("block", "draw", "all-fives", "muggins", "partnership", "cuban")),
    ("block", 2, {"count": "net", "blocked_tie": "blocker"}),
    ("block", 4, {"hand_size": 1, "blocked_tie": "blocker"}),
    ("block", 3, {"hand_size": 2, "count": "all_hands"}),
    ("cuban", 4, {"set": 6, "hand_size": 2, "blocked_tie": "blocker", "count": "net"}),
    ("draw", 2, {"spinner": True}),
    ("all-fives", 2, {"target": 25}),
    ("all-fives", 4, {"partners": True, "draw": False}),
    ("all-fives", 10, {"set": 12, "hand_size": 2, "target": 1000}),
    ("dominican", 4, {}),
    ("dominican", 4, {"hand_size": 2}),
    ("puerto-rican", 4, {}),
    ("puerto-rican", 4, {"hand_size": 3, "spinner": True, "bonus_double_blank": 7}),
    ("block", 2, {"hand_size": 3, "bonus_all_pass": 3, "bonus_first_pass": 50, "count": "hands"}),
    ("block", 4, {"hand_size": 2, "blocked_winner": "blocker_and_next", "blocked_tie": "leader"}),
    ("block", 4, {"hand_size": 1, "blocked_tie": "leader"}),
    ("all-fives", 4, {"reserve": 4, "rounding": "up", "first_score": 15}),
    ("all-fives", 2, {"rounding": "down", "first_score": 10, "target": 20}),
]


class SideBySide:
    def __init__(self, preset, seats, options):
        rng = Random(preset)
        self.matches = [
            tables.Table(preset, seats, first_lead="free", **options).do(Deal(rng.randbytes(32)))
            for _ in range(WORLDS)
        ]
        rules = self.matches[0].state.rules
        sides = [ImaginedSide(rules.target) for _ in range(rules.side_count(seats))]
        line = ImaginedLine(rules.set, spinner=rules.spinner)
        self.imagined = ImaginedHand(
            rules, line, [{} for _ in range(seats)], [], sides, first(WORLDS)
        )
        for world, match in enumerate(self.matches):
            self._copy_deal(match, 1 << world)
            self._lead(match, rng.choice(match.state.tiles[0]), 1 << world)
        self.imagined.credit(0, self.imagined.worlds)
        play_out(self.imagined, 1, 1000, lambda turn: self._take_turn(turn, rng))

    def _copy_deal(self, match, world):
        for hand, tiles in zip(self.imagined.holdings, match.state.tiles, strict=True):
            for tile in tiles:
                hand[tile] = hand.get(tile, 0) | world
        if self.imagined.rules.draw:
            drawable = match.state.hand.boneyard[: -self.imagined.rules.reserve or None]
            self.imagined.boneyard += [(tile, world) for tile in drawable]

    def _lead(self, match, tile, world):
        match.play(tile.name)
        self.imagined.line.follow({"action": "play", "tile": tile.name}, world)
        self.imagined.holdings[0][tile] ^= world

    def _take_turn(self, turn, rng):
        plays, put = [], turn.put

        def noting(tile, end, inner, worlds):
            name = END_NAMES[self.imagined.line.ends.index(end)]
            plays.append((Move(turn.seat, "play", tile, name), worlds))
            put(tile, end, inner, worlds)

        turn.put = noting
        by_habit(turn, GREEDY, rng)
        for world, match in enumerate(self.matches):
            while match.state.hand and "draw" in match.choices():
                match.play("draw")
            made = [play for play, worlds in plays if worlds >> world & 1]
            if match.state.hand or made:
                (move,) = made or [Move(turn.seat, "pass")]
                _check_habit(match, move, greedy=GREEDY >> world & 1)
                match.do(move)


def _points(match, play):
    return match.state.rules.points_for(match.state.hand, play.tile, play.end)


def _check_habit(match, move, greedy):
    plays = [play for play in legal_moves(match.state, move.seat) if play.tile]
    if greedy and plays:
        assert move.tile.pips == max(play.tile.pips for play in plays)
    elif any(_points(match, play) for play in plays):
        ends = match.view()["ends"]
        # Scoring nothing by leaving a count of 0 is the one slip of the shrewd habit.
        rest = [n for end, n in ends.items() if end != move.end and match.view()["line"][end]]
        assert _points(match, move) or not any(rest)


@pytest.mark.parametrize(("preset", "seats", "options"), GAMES)
def test_every_world_ends_as_the_engine_says(preset, seats, options):
    both = SideBySide(preset, seats, options)
    results = settle(both.imagined)
    for world, match in enumerate(both.matches):
        _, winner, points = match.result
        assert [result.points.total(1 << world) for result in results] == points
        winners = [side for side, result in enumerate(results) if result.won >> world & 1]
        assert winners == ([] if winner is None else [winner])
