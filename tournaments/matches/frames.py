"""A recorded hand as the replay page shows it: a frame for the deal, and one for each move."""

from typing import Any

from games import engine
from games.engine import State, View
from games.engine.records.replaying import replay_own_record

Frame = dict[str, Any]

_IN_HISTORY = ("play", "draw", "pass", "muggins")


def hand_frames(record: dict[str, Any], hand: int) -> list[Frame]:
    """The frames of one hand, counted from 0.

    The engine checks each deal against its seed and commitment on the way, and refuses a bad one.
    """
    frames: list[Frame] = []
    for move, state in replay_own_record(record | {"hands": record["hands"][: hand + 1]}):
        if state.hand_number == hand:
            frames.append(_frame(state, move, frames[-1] if frames else None))
    return frames


def _frame(state: State, recorded: dict[str, Any] | None, before: Frame | None) -> Frame:
    view = engine.view(state, None)
    tiles = [[tile.name for tile in sorted(held)] for held in state.tiles]
    move = recorded and _as_seen(recorded, view)
    if move and before and move["action"] == "draw":
        [move["tile"]] = set(tiles[move["seat"]]) - set(before["tiles"][move["seat"]])
    # A view has no boneyard once its hand is over.
    stock = view["boneyard_count"]
    if before and move and state.hand is None:
        stock = before["boneyard_count"] - (move["action"] == "draw")
    return {
        "move": move,
        "tiles": tiles,
        "boneyard_count": stock,
        "layout_kind": view["layout_kind"],
        "line": view["line"],
        "spinner": view["spinner"],
        "ends": view["ends"],
        "markers": view["markers"],
        "open_double": view["open_double"],
        "turn": view["turn"],
        "scores": view["scores"],
        "last_hand": view["last_hand"] if state.hand is None else None,
    }


def _as_seen(recorded: dict[str, Any], view: View) -> dict[str, Any]:
    """The move with what the table saw of it, such as its points, which a record leaves out."""
    if recorded["action"] not in _IN_HISTORY:
        return recorded
    last_hand = view["last_hand"]
    seen = view["history"][-1] if view["history"] else last_hand and last_hand["last_move"]
    return {**recorded, **(seen or {})}
