"""From a preset and its overrides to rules that can be dealt."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules
from games.engine.options import OPTIONS, PRESETS, Option, Preset
from games.engine.rules import LineRules, Rules, TrainRules, rules_json


class BadRules(AgainstRules):
    """The rules are not a game that can be played."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("bad_rules", phrase)


def resolve_rules(raw: object, seats: int | None = None) -> Rules:
    """Settle every option. Without `seats`, a default hand size stays open."""
    if not isinstance(raw, Mapping):
        raise BadRules(say('The rules must be an object, such as {"preset": "draw"}.'))
    preset = _preset(raw.get("preset"))
    for name, value in raw.items():
        if name != "preset":
            _check_value(_option(preset, name), value)
    options = {**preset.defaults, **raw}
    rules = _train_rules(options) if preset.family == "train" else _line_rules(options)
    if seats is not None:
        return seated(rules, seats)
    _check_enough_tiles(rules, rules.seat_counts.start)
    return rules


def load_rules(stored: Mapping[str, Any]) -> Rules:
    """Rules that `rules_json` once wrote. Their values are not checked again.

    So they still open after an option is narrowed, and one added since takes its default.
    """
    preset = _preset(stored["preset"])
    options = {**preset.defaults, **stored}
    if preset.family == "train":
        return TrainRules(**options | {"hands": options["hands"] or options["set"] + 1})
    return LineRules(**options)


def revise_rules(current: Rules, raw: object) -> Rules:
    """`current`, unchecked, if `raw` comes to the same rules; otherwise `resolve_rules(raw)`."""
    if isinstance(raw, Mapping) and raw.get("preset") == current.preset:
        preset, held = PRESETS[current.preset], rules_json(current)
        for name, value in raw.items():
            if name not in held or (type(value), value) != (type(held[name]), held[name]):
                _check_value(_option(preset, name), value)
        if load_rules(raw) == current:
            return current
    return resolve_rules(raw)


def seated(rules: Rules, seats: int) -> Rules:
    """The rules for a table of `seats`, with the hand size settled."""
    if seats not in rules.seat_counts:
        _check_table_size(rules, seats)
        _check_enough_tiles(rules, seats)
    return rules if rules.hand_size else replace(rules, hand_size=rules.usual_hand_size(seats))


def _preset(name: object) -> Preset:
    if isinstance(name, str) and name in PRESETS:
        return PRESETS[name]
    raise BadRules(say("The rules need a preset, one of: %(presets)s.", presets=_listed(PRESETS)))


def _option(preset: Preset, name: object) -> Option:
    if isinstance(name, str) and name in preset.defaults:
        return OPTIONS[name]
    raise BadRules(
        say(
            "%(preset)s has no option %(name)s. Its options are: %(options)s.",
            preset=preset.name,
            name=json.dumps(str(name)[:40]),
            options=_listed(preset.defaults),
        )
    )


def _check_value(option: Option, value: Any) -> None:
    if not _allows(option, value):
        raise BadRules(_what_it_allows(option))


def _allows(option: Option, value: Any) -> bool:
    if value is None:
        return option.nullable
    if not _is_a(option.type, value):
        return False
    if option.choices:
        return value in option.choices
    return (option.minimum is None or value >= option.minimum) and (
        option.maximum is None or value <= option.maximum
    )


def _is_a(kind: str, value: object) -> bool:
    """Exactly, as Python would take True for an integer."""
    return type(value) is {"integer": int, "boolean": bool, "string": str}[kind]


def _what_it_allows(option: Option) -> Phrase:
    name = option.name
    if option.choices:
        return say(
            "%(name)s must be one of: %(values)s.", name=name, values=_listed(option.choices)
        )
    if option.type == "boolean":
        return say("%(name)s must be true or false.", name=name)
    if option.maximum is None:
        return say(
            "%(name)s must be a whole number, %(low)s or more.", name=name, low=option.minimum
        )
    return say(
        "%(name)s must be a whole number from %(low)s to %(high)s.",
        name=name,
        low=option.minimum,
        high=option.maximum,
    )


def _line_rules(options: dict[str, Any]) -> LineRules:
    rules = LineRules(**options)
    if rules.announce and not rules.fives:
        raise BadRules(say("announce needs fives: without it a play has no points to announce."))
    return rules


def _train_rules(options: dict[str, Any]) -> TrainRules:
    doubles = options["set"] + 1
    rules = TrainRules(**options | {"hands": options["hands"] or doubles})
    if rules.hands > doubles:
        raise BadRules(
            say(
                "A double-%(top)s set has %(doubles)s doubles, so hands can be at most that.",
                top=rules.set,
                doubles=doubles,
            )
        )
    return rules


def _check_table_size(rules: Rules, seats: int) -> None:
    allowed = replace(rules, hand_size=None).seat_counts
    if seats in allowed:
        return
    if rules.partners:
        raise BadRules(say("Partners need exactly four seats, not %(seats)s.", seats=seats))
    raise BadRules(
        say(
            "With a double-%(top)s set this game takes %(low)s to %(high)s seats, not %(seats)s.",
            top=rules.set,
            low=allowed[0],
            high=allowed[-1],
            seats=seats,
        )
    )


def _check_enough_tiles(rules: Rules, seats: int) -> None:
    if seats not in rules.seat_counts:
        raise BadRules(
            say(
                "A double-%(top)s set has %(tiles)s tiles to deal, which is at most %(most)s each "
                "for %(seats)s seats. Choose a smaller hand_size or a larger set.",
                top=rules.set,
                tiles=rules.tiles_to_deal,
                most=rules.tiles_to_deal // seats,
                seats=seats,
            )
        )


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))
