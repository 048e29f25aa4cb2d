"""A view of a match, drawn as plain text for a terminal."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.base.phrases import printable
from games.engine import load_rules, parse_tile

_WIDTH = 88
_ENDINGS = {
    "domino": "domino",
    "blocked": "blocked",
    "target": "target reached",
    "resigned": "resigned",
    "forfeit": "forfeited",
    "void": "void",
}
_REASONS = {
    "bonus_both_ends": "capicúa",
    "bonus_double_blank": "chuchazo",
    "bonus_all_pass": "pase corrido",
    "bonus_first_pass": "pase de salida",
    "bonus_early_hands": "early hand bonus",
    "one_all_play_two": "one all, play two",
    "wipe": "wipe",
    "overshoot": "past the target",
    "first_score": "too few for a first score",
}


def view_as_text(view: Mapping[str, Any]) -> str:
    """The seats, the table and the last move. `seq` and the seats' names are shown if given."""
    parts = (_heading(view), _seats(view), _table(view), _news(view))
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _heading(view: Mapping[str, Any]) -> Iterator[str]:
    rules = load_rules(view["rules"])
    exactly = "exactly " * rules.exact_target
    hands = "1 hand" if rules.hands == 1 else f"{rules.hands} hands"
    goal = f"to {exactly}{rules.target}" if rules.target else f"over {hands}"
    facts = [f"{rules.name} {goal}", f"hand {view['hand'] + 1}", view["status"]]
    if view["turn"] is not None and (view["hand_worth"] or 1) > 1:
        facts.append(f"this hand scores {view['hand_worth']}")
    if view["time_called"]:
        facts.append("time called")
    if "seq" in view:
        facts.append(f"seq {view['seq']}")
    yield ", ".join(facts)


def _seats(view: Mapping[str, Any]) -> Iterator[str]:
    names = [_name(view, seat) for seat in range(len(view["seats"]))]
    width = max(map(len, names))
    for number, (name, seat) in enumerate(zip(names, view["seats"], strict=True)):
        pointer = ">" if number == view["turn"] else " "
        score, count = view["scores"][seat["side"]], seat["tile_count"]
        tiles = f"{count:>2} {'tile ' if count == 1 else 'tiles'}"
        notes = ", ".join(_seat_notes(view, seat))
        points = f"{score:>4} {'point ' if score == 1 else 'points'}"
        yield f"{pointer} {number}  {name:<{width}}  {points}  {tiles}  {notes}".rstrip()


def _seat_notes(view: Mapping[str, Any], seat: Mapping[str, Any]) -> Iterator[str]:
    if len(view["scores"]) < len(view["seats"]):
        yield f"side {seat['side']}"
    if view["places"]:
        yield f"place {view['places'][seat['side']]}"
    if seat["left"]:
        yield _ENDINGS[seat["left"]]
    if seat["domino"]:
        yield "domino!"


def _table(view: Mapping[str, Any]) -> Iterator[str]:
    if view["line"]["centre"] is None:
        yield "No tile has been laid."
    else:
        yield from {"line": _line, "trains": _trains, "tree": _tree}[view["layout_kind"]](view)
    if view["turn"] is not None:
        yield f"Boneyard: {view['boneyard_count']}"


def _line(view: Mapping[str, Any]) -> Iterator[str]:
    line, spinner = view["line"], view["spinner"]
    centre = parse_tile(line["centre"])
    left = [(outer, inner) for inner, outer in reversed(_oriented(centre.low, line["left"]))]
    yield _row("Line", [*left, (centre.low, centre.high), *_oriented(centre.high, line["right"])])
    if spinner:
        yield f"{'Spinner':<10}{spinner}"
        for arm in ("up", "down"):
            if line[arm]:
                yield _row(arm.title(), _oriented(parse_tile(spinner).low, line[arm]))


def _trains(view: Mapping[str, Any]) -> Iterator[str]:
    line = view["line"]
    hub = parse_tile(line["centre"]).low
    yield _row("Hub", [(hub, hub)])
    marked = {f"train-{seat}" for seat in view["markers"]}
    for end in [end for end in line if end != "centre"]:
        notes = ["(marker)"] * (end in marked) + ["(cover this)"] * (end == view["open_double"])
        yield _row(end, _oriented(hub, line[end]), notes)


def _tree(view: Mapping[str, Any]) -> Iterator[str]:
    """Each arm comes after the one that it grows from, which ends in a double."""
    line = view["line"]
    hub = parse_tile(line["centre"]).low
    yield _row("Hub", [(hub, hub)])
    for end in sorted(line.keys() - {"centre"}):
        root = parse_tile(line[end[:-1]][-1]).low if end[:-1] else hub
        must_fill = end in view["open_ends"] and not line[end]
        yield _row(end, _oriented(root, line[end]), [f"(needs {root})"] * must_fill)


def _oriented(number: int, arm: Sequence[str]) -> list[tuple[int, int]]:
    """Each tile's inner and outer half, in an arm that starts on `number`."""
    halves = []
    for name in arm:
        outer = parse_tile(name).other_half(number)
        halves.append((number, outer))
        number = outer
    return halves


def _row(label: str, tiles: Sequence[tuple[int, int]], notes: Sequence[str] = ()) -> str:
    text = " ".join([*(f"[{first}|{second}]" for first, second in tiles), *notes]) or "-"
    return textwrap.fill(text, _WIDTH, initial_indent=f"{label:<10}", subsequent_indent=" " * 10)


def _news(view: Mapping[str, Any]) -> Iterator[str]:
    if view["history"]:
        yield f"Last move: {_move(view, view['history'][-1])}"
        for bonus in view["history"][-1].get("bonuses", ()):
            yield f"  {_name(view, bonus['seat'])}: {bonus['points']:+} ({_reason(bonus)})"
    if last := view["last_hand"]:
        points = ", ".join(map(str, last["points"]))
        yield f"Hand {last['hand'] + 1}: {_ENDINGS[last['end']]}; points by side: {points}"
        yield from _named_points(last)
    if view["you"]:
        yield f"Your tiles: {' '.join(view['you']['tiles']) or 'none'}"


def _named_points(last: Mapping[str, Any]) -> Iterator[str]:
    for side, parts in enumerate(last["breakdown"]):
        for part in parts:
            if "ignored" in part:
                yield f"  Side {side}: {part['ignored']} ignored ({_reason(part)})"
            elif part["reason"] in _REASONS:
                yield f"  Side {side}: {part['points']:+} ({_reason(part)})"


def _reason(points: Mapping[str, Any]) -> str:
    return _REASONS.get(points["reason"], str(points["reason"]))


def _move(view: Mapping[str, Any], move: Mapping[str, Any]) -> str:
    done = {"play": "played", "draw": "drew", "pass": "passed", "muggins": "called Muggins"}
    text = f"{_name(view, move['seat'])} {done[move['action']]}"
    if "tile" in move:
        text += f" {move['tile']}" + (f" on {move['end']}" if "end" in move else "")
    if "announce" in move:
        text += f", announcing {move['announce']}"
    if move.get("points"):
        text += f", {'scoring' if 'tile' in move else 'taking back'} {move['points']}"
    if ignored := move.get("ignored"):
        text += f"; {ignored['points']} ignored ({_reason(ignored)})"
    return text + (" (timed out)" if move.get("by") == "timeout" else "")


def _name(view: Mapping[str, Any], seat: int) -> str:
    return printable(view["seats"][seat].get("name") or f"Seat {seat}")
