"""The match record: a match as one JSON object that anyone can check."""

from collections.abc import Iterable
from typing import Any

from games.engine import events
from games.engine.deal import commitment
from games.engine.events import Event, HandStarted
from games.engine.rules import RULES_VERSION, Rules, rules_json
from games.engine.tiles import names
from games.engine.viewing import public_move

FORMAT = "boneyard-record/1"
_MOVE_KEYS = ("seat", "action", "tile", "end", "announce", "by")


def export_record(
    rules: Rules, seats: int, must_have_winner: bool, log: Iterable[Event]
) -> dict[str, Any]:
    """The record of a match's whole log. A hand in play is left out, as its deal is secret."""
    hands: list[dict[str, Any]] = []
    ended = 0
    for event in log:
        if isinstance(event, HandStarted):
            hands.append(_hand(event))
        elif isinstance(event, events.HandEnded):
            ended = len(hands)
        if move := recorded_move(event):
            hands[-1]["moves"].append(move)
    return {
        "format": FORMAT,
        "rules": rules_json(rules.for_seats(seats)),
        "rules_version": RULES_VERSION,
        "seats": seats,
        "must_have_winner": must_have_winner,
        "hands": hands[:ended],
    }


def recorded_move(event: Event) -> dict[str, Any] | None:
    """The event as an item of a hand's `moves`, if a record keeps it."""
    match event:
        case events.TilePlayed() | events.TileDrawn() | events.Passed() | events.MugginsCalled():
            return {key: value for key, value in public_move(event).items() if key in _MOVE_KEYS}
        case events.SeatLeft():
            action = "resign" if event.how == "resigned" else "forfeit"
            return {"seat": event.seat, "action": action, **({"by": event.by} if event.by else {})}
        case events.TimeCalled():
            return {"action": "time_called"}
        case events.HandEnded(end="resigned" | "forfeit", winner=None):
            return {"action": "abandon"}
        case events.MatchVoided():
            return {"action": "void"}
    return None


def _hand(start: HandStarted) -> dict[str, Any]:
    proof = {"seed": start.seed, "commitment": commitment(start.seed)} if start.seed else {}
    deal = [names(tiles) for tiles in start.deal]
    return {"deal": deal, "boneyard": names(start.boneyard), **proof, "moves": []}
