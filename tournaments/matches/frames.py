"""A recorded hand as the replay page shows it: a frame for the deal, and one for each move."""

from collections.abc import Iterable, Sequence
from typing import Any

from games import engine
from games.engine import State
from games.engine.records.replaying import replay_own_record
from games.engine.viewing import public_move
from tournaments.matches.selectors import Holder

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


def name_seats(frames: Sequence[Frame], holders: Iterable[Sequence[Holder]]) -> None:
    """Give each frame's seats the players who held them then, and say which were played by bots.

    A bot may have stood in for a person, so that goes by who made the seat's latest move.
    """
    moves = [frame["move"] for frame in frames if "seat" in (frame["move"] or {})]
    by_bot = {move["seat"]: move.get("by") == "bot" for move in reversed(moves)}
    for frame, seated in zip(frames, holders, strict=True):
        if "seat" in (move := frame["move"] or {}):
            by_bot[move["seat"]] = move.get("by") == "bot"
        for number, (seat, holder) in enumerate(zip(frame["seats"], seated, strict=True)):
            seat |= {"name": holder.label, "bot": bool(holder.bot or by_bot.get(number))}


def _frame(state: State, recorded: dict[str, Any] | None, before: Frame | None) -> Frame:
    view = engine.view(state, None)
    tiles = [[tile.name for tile in sorted(held)] for held in state.tiles]
    move = recorded and _with_points(recorded, state)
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
        "open_ends": view["open_ends"],
        "hand_worth": view["hand_worth"],
        "counted_ends": view["counted_ends"],
        "markers": view["markers"],
        "open_double": view["open_double"],
        "turn": view["turn"],
        "scores": list(state.scores),  # a view withholds the points that Muggins may be called on
        "status": view["status"],
        "places": view["places"],
        "seats": [{"side": seat["side"], "left": seat["left"]} for seat in view["seats"]],
        "last_hand": view["last_hand"] if state.hand is None else None,
    }


def _with_points(recorded: dict[str, Any], state: State) -> dict[str, Any]:
    """The move with what a record leaves out, such as its points."""
    if recorded["action"] not in _IN_HISTORY:
        return recorded
    last_hand = state.ledger.last_hand
    made = state.hand.history[-1] if state.hand else last_hand and last_hand.last_move
    return {**recorded, **(public_move(made) if made else {})}
