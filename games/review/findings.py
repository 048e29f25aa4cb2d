"""Goes through a match's record, and judges every deal and every move."""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from games.bots.master.game import Game, game_for
from games.engine import State, View, load_rules, view
from games.engine.records.replaying import replay_own_record
from games.review import chances
from games.review.shapes import (
    DIGITS,
    Findings,
    ReviewedChoice,
    ReviewedHand,
    ReviewedPlay,
    TurningPoint,
)

LEAST_GAP = 0.01  # for a play to be called better, however sure the sampling is
MOST_TURNING_POINTS = 5
LEAST_SWING = 0.05


class _Step(NamedTuple):
    """A deal or a move, with side 0's chance on either side of it."""

    hand: int
    number: int | None  # None for the deal
    move: Mapping[str, Any]
    before: float
    after: float
    choice: ReviewedChoice | None


def review_record(
    record: Mapping[str, Any], tell: Callable[[float], None] = lambda _: None
) -> Findings:
    """`tell` hears what share is done. The same record gets the same findings again."""
    game = game_for(load_rules(record["rules"]), record["seats"])
    total, steps = sum(1 + len(hand["moves"]) for hand in record["hands"]), []
    for step in _steps(record, game):
        steps.append(step)
        tell(len(steps) / total)
    return {
        "hands": [_hand(list(each)) for _, each in groupby(steps, lambda step: step.hand)],
        "choices": [step.choice for step in steps if step.choice],
        "turning_points": _turning_points(steps),
    }


def _steps(record: Mapping[str, Any], game: Game) -> Iterator[_Step]:
    chance, number, earlier = round(chances.at_the_start(game), DIGITS), -1, None
    for move, state in replay_own_record(record):
        hand, number = state.hand_number, number + 1 if move else -1
        rng, move = np.random.default_rng([hand, number + 1]), move or {"action": "deal"}
        choice = _choice(earlier, game, hand, number, move, rng) if earlier else None
        before, earlier = chance, state
        if state.hand is None:
            chance = chance if state.status == "void" else chances.between_hands(state, game)
        elif choice or move["action"] not in ("play", "pass"):  # a forced move changes nothing
            chance = chances.face_up(state, game, rng)
        chance = round(chance, DIGITS)
        yield _Step(hand, number if number >= 0 else None, move, before, chance, choice)


def _choice(
    state: State,
    game: Game,
    hand: int,
    number: int,
    move: Mapping[str, Any],
    rng: np.random.Generator,
) -> ReviewedChoice | None:
    if move["action"] != "play":
        return None
    seen = view(state, move["seat"])
    if (judged := chances.judge(seen, game, rng)) is None:
        return None
    made = [(each["tile"], each.get("end")) for each in judged.moves].index(
        (move["tile"], move.get("end"))
    )
    order = sorted(range(len(judged.moves)), key=lambda n: (-judged.chances[n], n != made))
    gap, margin = judged.chances.max() - judged.chances[made], float(judged.margins[made])
    choice: ReviewedChoice = {
        "hand": hand,
        "move": number,
        "seat": move["seat"],
        "plays": [_play(judged, which, seen) for which in order],
        "played": order.index(made),
        "better": 0 if gap > max(margin, LEAST_GAP) else None,
        "margin": round(margin, DIGITS),
    }
    if "by" in move:
        choice["by"] = move["by"]
    return choice


def _play(judged: chances.Judgement, which: int, seen: View) -> ReviewedPlay:
    move = judged.moves[which]
    play: ReviewedPlay = {
        "tile": move["tile"],
        "chance": round(float(judged.chances[which]), DIGITS),
        "hand_chance": round(float(judged.hand_chances[which]), DIGITS),
    }
    if "end" in move:
        play["end"], play["on"] = move["end"], seen["ends"][move["end"]]
    return play


def _hand(steps: list[_Step]) -> ReviewedHand:
    luck = sum(s.after - s.before for s in steps if s.move["action"] in ("deal", "draw"))
    after = [step.after for step in steps]
    return {"before": steps[0].before, "chances": after, "luck": round(luck, DIGITS)}


def _turning_points(steps: list[_Step]) -> list[TurningPoint]:
    """The largest swings, in the order that they came. A run of draws is one swing."""
    swings = []
    for action, run in groupby(steps, lambda step: step.move["action"]):
        if action == "draw":
            draws = list(run)
            swings.append(draws[-1]._replace(before=draws[0].before))
        elif action == "play":
            swings += [step for step in run if step.choice]
        elif action in ("deal", "resign", "forfeit"):
            swings += run
    largest = sorted(swings, key=lambda step: -abs(step.after - step.before))[:MOST_TURNING_POINTS]
    return [
        {
            "hand": step.hand,
            "move": step.number,
            "action": step.move["action"],
            "seat": step.move.get("seat"),
            "tile": step.move.get("tile"),
            "before": step.before,
            "after": step.after,
        }
        for step in swings
        if step in largest and abs(step.after - step.before) >= LEAST_SWING
    ]
