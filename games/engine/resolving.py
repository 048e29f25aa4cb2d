"""From a preset and its overrides to rules that can be dealt."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from games.base.phrases import UNSAFE, Phrase, say
from games.base.refusals import AgainstRules
from games.engine.options import Option, Preset
from games.engine.rules import BadRules, Rules, rules_json
from games.engine.variants import VARIANTS, options_of, preset_named


def resolve_rules(raw: object, seats: int | None = None) -> Rules:
    """Check and settle every option. Without `seats`, a default hand size stays open."""
    if not isinstance(raw, Mapping):
        raise BadRules(say('The rules must be an object, such as {"preset": "draw"}.'))
    preset = _preset(raw.get("preset"))
    if seats is not None:
        require_dealable(preset.name)
    for name, value in raw.items():
        if name != "preset":
            _check_value(_option(preset, name), value)
    rules = load_rules(raw)
    rules.check()
    if seats is not None:
        return seated(rules, seats)
    _check_enough_tiles(rules, rules.table_sizes.start)
    return rules


def load_rules(stored: Mapping[str, Any]) -> Rules:
    """Rules that `rules_json` once wrote. Their values are not checked again.

    So they still open after an option is narrowed, and one added since takes its default.
    Only a preset or an option that is unknown here is refused, as it cannot be played.
    """
    preset = _preset(stored.get("preset"))
    for name in stored.keys() - preset.defaults.keys() - {"preset"}:
        raise _no_such_option(preset, name)
    return VARIANTS[preset.name](**{**preset.defaults, **stored}).filled_in()


def revise_rules(current: Rules, raw: object) -> Rules:
    """`current`, unchecked, if `raw` comes to the same rules; otherwise `resolve_rules(raw)`."""
    if isinstance(raw, Mapping) and raw.get("preset") == current.preset:
        preset, held = preset_named(current.preset), rules_json(current)
        for name, value in raw.items():
            if name not in held or (type(value), value) != (type(held[name]), held[name]):
                _check_value(_option(preset, name), value)
        if load_rules(raw) == current:
            return current
    return resolve_rules(raw)


def house_rules(game: Rules) -> dict[str, Any]:
    """The game's preset, and the options in which it departs from that."""
    rules = rules_json(game)

    def is_needed(name: str) -> bool:
        return name == "preset" or load_rules({k: rules[k] for k in rules if k != name}) != game

    return {name: value for name, value in rules.items() if is_needed(name)}


def varied_rules(game: Rules, options: Mapping[str, Any]) -> Rules:
    """The game with other values, which are not checked. A default that follows them does so."""
    return _varied(game, tuple(options.items()))


@lru_cache(maxsize=64)
def _varied(game: Rules, options: tuple[tuple[str, Any], ...]) -> Rules:
    return load_rules(house_rules(game) | dict(options))


def seated(rules: Rules, seats: int) -> Rules:
    """The rules for a table of `seats`, with the hand size settled. Refuses a wrong size."""
    require_dealable(rules.preset)
    check_seats(rules, seats)
    return rules.for_seats(seats)


def check_seats(rules: Rules, seats: int) -> None:
    _check_table_size(rules, seats)
    _check_enough_tiles(rules, seats)


def require_dealable(preset: object) -> None:
    """Refuse a game that only people can play."""
    if VARIANTS[_preset(preset).name].needs_real_tiles:
        raise AgainstRules(
            "needs_real_tiles",
            say(
                "This game is played with real tiles, and Boneyard only keeps its score. "
                "It cannot be played online, by bots or from a record."
            ),
        )


def _preset(name: object) -> Preset:
    if isinstance(name, str) and name in VARIANTS:
        return preset_named(name)
    raise BadRules(say("The rules need a preset, one of: %(presets)s.", presets=_listed(VARIANTS)))


def _option(preset: Preset, name: object) -> Option:
    if isinstance(name, str) and name in preset.defaults:
        return options_of(preset.name)[name]
    raise _no_such_option(preset, name)


def _no_such_option(preset: Preset, name: object) -> BadRules:
    return BadRules(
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
    if option.is_text:
        lines = re.split(r"\r?\n", value.replace("\t", " ")) if option.multiline else [value]
        return _is_in_range(option, len(value)) and not any(map(UNSAFE.search, lines))
    return _is_in_range(option, value)


def _is_in_range(option: Option, value: int) -> bool:
    return (option.minimum is None or value >= option.minimum) and (
        option.maximum is None or value <= option.maximum
    )


def _is_a(kind: str, value: object) -> bool:
    """Compare the exact type, since `isinstance` takes True for an integer."""
    return type(value) is {"integer": int, "boolean": bool, "string": str}[kind]


def _what_it_allows(option: Option) -> Phrase:
    name = option.name
    if option.choices:
        return say(
            "%(name)s must be one of: %(values)s.", name=name, values=_listed(option.choices)
        )
    if option.type == "boolean":
        return say("%(name)s must be true or false.", name=name)
    if option.is_text:
        return say(
            "%(name)s must be plain text of %(low)s to %(high)s characters.",
            name=name,
            low=option.minimum or 0,
            high=option.maximum,
        )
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


def _check_table_size(rules: Rules, seats: int) -> None:
    allowed = rules.table_sizes
    if seats in allowed:
        return
    if rules.partners:
        raise BadRules(say("Partners need exactly four seats, not %(seats)s.", seats=seats))
    if rules.needs_real_tiles:
        sizes = {"low": allowed[0], "high": allowed[-1], "seats": seats}
        raise BadRules(say("This game takes %(low)s to %(high)s seats, not %(seats)s.", **sizes))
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
        tiles = len(rules.tiles_to_deal(0, seats))
        raise BadRules(
            say(
                "A double-%(top)s set has %(tiles)s tiles to deal, which is at most %(most)s each "
                "for %(seats)s seats. Choose a smaller hand_size or a larger set.",
                top=rules.set,
                tiles=tiles,
                most=tiles // seats,
                seats=seats,
            )
        )


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))
