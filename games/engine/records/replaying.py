"""Playing a record through, to check it or to watch it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed, Refusal
from games.engine.commands import (
    Abandon,
    CallTime,
    Command,
    Deal,
    Forfeit,
    Void,
    move_json,
    parse_move,
)
from games.engine.deal import Held, commitment
from games.engine.events import Event, HandEnded, HandStarted
from games.engine.records.exporting import FORMAT, recorded_move
from games.engine.referee import decide, start_hand, tiles_to_deal
from games.engine.resolving import load_rules, resolve_rules
from games.engine.rules import RULES_VERSION, BadRules
from games.engine.state import State, blank_match, evolve, new_match
from games.engine.tiles import Tile, parse_tile
from games.engine.turns import legal_moves
from games.engine.views import By

T = TypeVar("T")
_DIGEST = re.compile(r"[0-9a-fA-F]{64}")
_KINDS = {
    int: say("a whole number"),
    bool: say("true or false"),
    str: say("text"),
    list: say("a list"),
}


class BadRecord(Malformed):
    """The record cannot be read."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("bad_record", phrase)


def check_record(record: object) -> dict[str, Any]:
    """How the record's match stands after its last move, or else its first fault."""
    try:
        state, hands = _opening(record)
        results = []
        for events, state in _steps(state, hands):  # noqa: B007, B020 (the last one is wanted)
            results += [event for event in events if isinstance(event, HandEnded)]
    except Refusal as refusal:
        return fault_report(refusal)
    return _report(state, results)


def replay_record(record: object) -> Iterator[tuple[dict[str, Any] | None, State]]:
    """Each move, as a record holds it, with the state after it. A deal comes as None.

    A fault raises a Refusal whose `facts` give its `hand` and `move`.
    """
    yield from _moves(*_opening(record))


def replay_own_record(record: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any] | None, State]]:
    """Like `replay_record` for a stored match, whose rules are not validated again."""
    blank = blank_match(load_rules(record["rules"]), record["seats"], record["must_have_winner"])
    return _moves(blank, record["hands"])


def fault_report(refusal: Refusal) -> dict[str, Any]:
    hand, move = refusal.facts.get("hand"), refusal.facts.get("move")
    return {"ok": False, "code": refusal.code, "hand": hand, "move": move, "detail": str(refusal)}


def _report(state: State, results: list[HandEnded]) -> dict[str, Any]:
    hands = [{"end": r.end, "winner": r.winner, "points": list(r.points)} for r in results]
    if state.hand:
        points = state.rules.points_in_play(state.hand)
        hands.append({"end": None, "winner": None, "points": list(points)})
    moves = [] if state.turn is None else legal_moves(state, state.turn)
    return {
        "ok": True,
        "finished": state.is_over,
        "scores": list(state.scores),
        "places": None if state.places is None else list(state.places),
        "turn": state.turn,
        "legal_moves": [move_json(move) for move in moves],
        "hands": hands,
    }


def _opening(record: object) -> tuple[State, list[object]]:
    if not isinstance(record, Mapping) or record.get("format") != FORMAT:
        raise BadRecord(say('A record is an object with "format": "%(format)s".', format=FORMAT))
    if "rules" not in record:
        raise BadRecord(say('"%(key)s" is missing.', key="rules"))
    seats, hands = _field(record, "seats", int), _field(record, "hands", list)
    must_have_winner = _field(record, "must_have_winner", bool, False)
    if _field(record, "rules_version", int, RULES_VERSION) != RULES_VERSION:
        raise BadRules(say("This Boneyard knows only rules_version %(n)s.", n=RULES_VERSION))
    rules = resolve_rules(record["rules"], seats)
    return new_match(rules, seats, must_have_winner=must_have_winner), hands


def _moves(blank: State, hands: list[object]) -> Iterator[tuple[dict[str, Any] | None, State]]:
    for events, state in _steps(blank, hands):
        if events:
            yield next(filter(None, map(recorded_move, events)), None), state


def _steps(state: State, hands: list[object]) -> Iterator[tuple[list[Event], State]]:
    for hand_number, hand in enumerate(hands):
        with _located(hand_number, None):
            if not isinstance(hand, Mapping):
                raise BadRecord(say("A hand must be an object."))
            start, moves = _start(state, hand), _field(hand, "moves", list, [])
        state = evolve(state, start)
        yield [start], state
        for move_number, move in enumerate(moves):
            with _located(hand_number, move_number):
                events = decide(state, _command(move, state.seats))
            for event in events:
                state = evolve(state, event)
            yield events, state


@contextmanager
def _located(hand: int, move: int | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        fault = BadRecord(refusal.phrase) if isinstance(refusal, Malformed) else refusal
        fault.facts.update(hand=hand, move=move)
        raise fault from None


def _start(state: State, hand: Mapping[str, object]) -> HandStarted:
    if state.hand:
        raise BadRecord(say("This hand follows one that has not ended."))
    if state.is_over:
        raise AgainstRules("match_over", say("This hand comes after the end of the match."))
    deal = tuple(_tiles(tiles) for tiles in _field(hand, "deal", list))
    boneyard = _tiles(_field(hand, "boneyard", list, []))
    _check_tiles(state, deal, boneyard)
    seed, promised = _digest(hand, "seed"), _digest(hand, "commitment")
    if seed:
        _check_seed(state, deal, boneyard, seed)
    if seed and promised and commitment(seed) != promised:
        raise _bad_deal(say("The commitment is not the SHA-256 of the seed."))
    return start_hand(state, deal, boneyard, seed)


def _check_tiles(state: State, deal: Held, boneyard: tuple[Tile, ...]) -> None:
    size = state.rules.tiles_each(state.seats)
    if [len(tiles) for tiles in deal] != [size] * state.seats:
        raise _bad_deal(
            say(
                "The deal must give %(size)s tiles to each of %(n)s seats.",
                size=size,
                n=state.seats,
            )
        )
    given = Counter(tile for tiles in (*deal, boneyard) for tile in tiles)
    due = Counter(tiles_to_deal(state))
    for tile in given - due:
        if tile in due:
            raise _bad_deal(say("%(tile)s appears more than once.", tile=tile.name))
        raise _bad_deal(say("%(tile)s is not among this hand's tiles.", tile=tile.name))
    for tile in due - given:
        raise _bad_deal(say("%(tile)s is in neither the deal nor the boneyard.", tile=tile.name))


def _check_seed(state: State, deal: Held, boneyard: tuple[Tile, ...], seed: str) -> None:
    [due] = decide(state, Deal(bytes.fromhex(seed)))
    assert isinstance(due, HandStarted)
    if list(map(set, deal)) != list(map(set, due.deal)) or boneyard != due.boneyard:
        raise _bad_deal(say("The deal does not follow from the seed."))


def _command(move: object, seats: int) -> Command:
    if not isinstance(move, Mapping):
        raise BadRecord(say("A move must be an object."))
    action = move.get("action")
    if action == "time_called":
        return CallTime()
    if action == "void":
        return Void()
    if action == "abandon":
        return Abandon()
    seat, by = _field(move, "seat", int), move.get("by")
    if seat not in range(seats):
        raise BadRecord(say('"seat" must be from 0 to %(last)s.', last=seats - 1))
    if by is not None and by not in get_args(By):
        raise BadRecord(say('"by" must be "bot" or "timeout".'))
    return Forfeit(seat) if action == "forfeit" else replace(parse_move(move, seat), by=by)


def _field(data: Mapping[str, object], key: str, kind: type[T], default: T | None = None) -> T:
    value = data.get(key)
    if value is None:
        if default is None:
            raise BadRecord(say('"%(key)s" is missing.', key=key))
        return default
    if type(value) is not kind:
        raise BadRecord(say('"%(key)s" must be %(kind)s.', key=key, kind=_KINDS[kind]))
    return value


def _tiles(names: object) -> tuple[Tile, ...]:
    if not isinstance(names, list):
        raise BadRecord(say('"deal" must hold a list of tiles for each seat.'))
    return tuple(map(parse_tile, names))


def _digest(hand: Mapping[str, object], key: str) -> str | None:
    if hand.get(key) is None:
        return None
    text = _field(hand, key, str)
    if not _DIGEST.fullmatch(text):
        raise _bad_deal(say('"%(key)s" must be 64 hexadecimal digits.', key=key))
    return text.lower()


def _bad_deal(phrase: Phrase) -> AgainstRules:
    return AgainstRules("bad_deal", phrase)
