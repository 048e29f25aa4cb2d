"""The rules of dominoes, as three pure functions: `decide`, `evolve` and `view`.

The names below are the offered ones; docs/python.md explains them. The modules are internal.
"""

from games.engine.commands import (
    Abandon,
    CallTime,
    Command,
    Deal,
    Forfeit,
    IllegalMove,
    Move,
    Notice,
    Pause,
    Resume,
    Void,
    move_json,
    parse_move,
)
from games.engine.events import Event, HandEnded, HandStarted, decode_event, encode_event
from games.engine.options import Option, Preset
from games.engine.records.exporting import export_record
from games.engine.records.reading import check_records, read_records
from games.engine.records.replaying import BadRecord, check_record, replay_record
from games.engine.referee import decide
from games.engine.resolving import load_rules, resolve_rules
from games.engine.rules import RULES_VERSION, BadRules, Rules, describe_rules, rules_json
from games.engine.state import State, evolve, new_match
from games.engine.tiles import Tile, parse_tile
from games.engine.turns import legal_moves
from games.engine.variants import OPTIONS, PRESETS
from games.engine.viewing import view, visible_events
from games.engine.views import MoveJson, View

__all__ = [
    "OPTIONS",
    "PRESETS",
    "RULES_VERSION",
    "Abandon",
    "BadRecord",
    "BadRules",
    "CallTime",
    "Command",
    "Deal",
    "Event",
    "Forfeit",
    "HandEnded",
    "HandStarted",
    "IllegalMove",
    "Move",
    "MoveJson",
    "Notice",
    "Option",
    "Pause",
    "Preset",
    "Resume",
    "Rules",
    "State",
    "Tile",
    "View",
    "Void",
    "check_record",
    "check_records",
    "decide",
    "decode_event",
    "describe_rules",
    "encode_event",
    "evolve",
    "export_record",
    "legal_moves",
    "load_rules",
    "move_json",
    "new_match",
    "parse_move",
    "parse_tile",
    "read_records",
    "replay_record",
    "resolve_rules",
    "rules_json",
    "view",
    "visible_events",
]
