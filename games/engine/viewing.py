"""What each seat is shown. A view is built from allowed fields, never by removing secrets."""

from collections.abc import Sequence
from typing import Any

from games.engine import events, muggins
from games.engine.breakdown import breakdown
from games.engine.commands import move_json
from games.engine.deal import commitment
from games.engine.events import Event, HandEnded, LastHand, Layout, Moved, TileDrawn, TilePlayed
from games.engine.rules import rules_json
from games.engine.state import State
from games.engine.tiles import Tile, names
from games.engine.turns import legal_moves
from games.engine.views import (
    AdjustmentView,
    CallView,
    LastHandView,
    LineView,
    PublicMove,
    SeatView,
    View,
    You,
)

_BARE_TABLE = Layout(None, {})


def view(state: State, seat: int | None) -> View:
    """The match as `seat` sees it, or an onlooker if that is None.

    With no hand in play, the table shows the last one as it ended.
    """
    hand, ledger = state.hand, state.ledger
    last = ledger.last_hand
    layout = hand.layout() if hand else last.layout if last else _BARE_TABLE
    held, in_doubt = state.tiles, _play_in_doubt(state)
    return {
        "status": state.status,
        "rules": rules_json(state.rules),
        "must_have_winner": state.must_have_winner,
        "time_called": ledger.time_called,
        "seats": [_seat(state, number, len(tiles)) for number, tiles in enumerate(held)],
        "scores": _scores(state, in_doubt),
        "score_sheet": [list(points) for points in ledger.sheet],
        "places": None if state.places is None else list(state.places),
        "hand": state.hand_number,
        "hand_worth": state.rules.hand_worth(ledger.sheet),
        "leader": hand.start.leader if hand else None,
        "turn": state.turn,
        "ends": dict(hand.ends) if hand else {},
        "open_ends": list(hand.open_ends) if hand else [],
        "counted_ends": state.rules.counted_ends(layout),
        "layout_kind": state.rules.hand_type.layout_kind,
        "line": _line(layout),
        "spinner": _name(layout.spinner),
        "markers": sorted(hand.markers) if hand else [],
        "open_double": hand.open_double if hand else None,
        "chaining": hand.chaining if hand else False,
        "call": _call(state, in_doubt) if in_doubt else None,
        "boneyard_count": len(hand.boneyard) if hand else 0,
        "history": [public_move(move, move is in_doubt) for move in hand.history] if hand else [],
        "commitment": commitment(hand.start.seed) if hand else None,
        "notices": [{"seat": notice.seat, "kind": notice.kind} for notice in ledger.notices],
        "last_hand": _last_hand(state, last) if last else None,
        "you": None if seat is None else _you(state, seat, held[seat]),
    }


def public_scores(state: State) -> list[int]:
    """The view's `scores`, without the cost of the rest of it."""
    return _scores(state, _play_in_doubt(state))


def visible_events(tail: Sequence[Event], state: State, seat: int | None) -> list[dict[str, Any]]:
    """Each event as `seat` may see it. `tail` is any run of the log that ends at `state`."""
    plays = [event for event in tail if type(event) is TilePlayed]
    in_doubt = plays[-1] if plays and _play_in_doubt(state) else None
    return [
        {"type": events.event_type(event), **_visible(event, seat, event is in_doubt)}
        for event in tail
    ]


def public_move(move: Moved, in_doubt: bool = False) -> PublicMove:
    shown: PublicMove
    if type(move) is TilePlayed:
        shown = _public_play(move, in_doubt)
    elif type(move) is events.MugginsCalled:
        shown = {"seat": move.seat, "action": "muggins", "points": move.points}
    else:
        shown = {"seat": move.seat, "action": "draw" if type(move) is TileDrawn else "pass"}
    if move.by:
        shown["by"] = move.by
    if move.bonuses:
        shown["bonuses"] = [
            {"reason": bonus.reason, "seat": bonus.seat, "points": bonus.points}
            for bonus in move.bonuses
        ]
    return shown


def _public_play(play: TilePlayed, in_doubt: bool) -> PublicMove:
    shown: PublicMove = {"seat": play.seat, "action": "play", "tile": play.tile.name}
    if play.end:
        shown["end"] = play.end
    if play.announce is not None:
        shown["announce"] = play.announce
    if play.points and not in_doubt:
        shown["points"] = play.points
    if play.domino:
        shown["domino"] = True
    if play.ignored:
        shown["ignored"] = {"reason": play.ignored.reason, "points": play.ignored.points}
    return shown


def _visible(event: Event, seat: int | None, in_doubt: bool) -> dict[str, Any]:
    match event:
        case TileDrawn() if event.seat == seat:
            return {**public_move(event), "tile": event.tile.name}
        case TilePlayed() | TileDrawn() | events.Passed() | events.MugginsCalled():
            return {**public_move(event, in_doubt)}
        case events.HandStarted():
            return {
                "hand": event.number,
                "commitment": commitment(event.seed),
                "leader": event.leader,
                "hub": _name(event.hub),
                "tile_counts": [len(tiles) for tiles in event.deal],
                "boneyard_count": len(event.boneyard),
                "tiles": None if seat is None else names(sorted(event.deal[seat])),
            }
        case HandEnded():
            return {
                "end": event.end,
                "winner": event.winner,
                "points": list(event.points),
                "tiles": _tiles_left(event),
                "seed": event.seed,
                **({"adjustments": _adjustments(event)} if event.adjustments else {}),
            }
        case events.SeatLeft():
            return {"seat": event.seat, "how": event.how}
        case events.NoticeGiven():
            return {"seat": event.seat, "kind": event.kind}
        case events.MatchFinished():
            return {"places": list(event.places)}
        case events.TimeCalled() | events.Paused() | events.Resumed() | events.MatchVoided():
            return {}


def _play_in_doubt(state: State) -> TilePlayed | None:
    """The play that Muggins may be called on. Its points are hidden, for players to work out."""
    return muggins.open_play(state.hand) if state.hand else None


def _scores(state: State, in_doubt: TilePlayed | None) -> list[int]:
    scores = list(state.scores)
    if in_doubt:
        scores[state.rules.side_of(in_doubt.seat)] -= in_doubt.points
    return scores


def _call(state: State, play: TilePlayed) -> CallView:
    return {"seat": play.seat, "announce": play.announce, "callers": list(state.callers)}


def _seat(state: State, seat: int, count: int) -> SeatView:
    left = [left.how for left in state.ledger.leavers if left.seat == seat]
    return {
        "side": state.rules.side_of(seat),
        "tile_count": count,
        "domino": count == 1 and state.hand is not None,
        "left": left[0] if left else None,
    }


def _you(state: State, seat: int, tiles: tuple[Tile, ...]) -> You:
    history = state.hand.history if state.hand else ()
    return {
        "seat": seat,
        "tiles": names(sorted(tiles)),
        "drawn": [m.tile.name for m in history if type(m) is TileDrawn and m.seat == seat],
        "legal_moves": [move_json(move) for move in legal_moves(state, seat)],
    }


def _last_hand(state: State, last: LastHand) -> LastHandView:
    result = last.result
    shown: LastHandView = {
        "hand": len(state.ledger.sheet) - 1,
        "end": result.end,
        "winner": result.winner,
        "points": list(result.points),
        "breakdown": breakdown(state.rules, result, state.ledger),
        "tiles": _tiles_left(result),
        "seed": result.seed,
        "commitment": commitment(result.seed),
        "line": _line(last.layout),
        "spinner": _name(last.layout.spinner),
        "counted_ends": state.rules.counted_ends(last.layout),
        "last_move": public_move(last.last_move) if last.last_move else None,
    }
    if result.adjustments:
        shown["adjustments"] = _adjustments(result)
    return shown


def _adjustments(result: HandEnded) -> list[AdjustmentView]:
    return [
        {"reason": each.reason, "side": each.side, "points": each.points}
        for each in result.adjustments
    ]


def _tiles_left(result: HandEnded) -> list[list[str]]:
    return [names(sorted(tiles)) for tiles in result.tiles]


def _line(layout: Layout) -> LineView:
    return {"centre": _name(layout.centre), **{end: names(arm) for end, arm in layout.arms.items()}}


def _name(tile: Tile | None) -> str | None:
    return tile.name if tile else None
