"""Stages as they are typed, such as `swiss:rounds=5` and `single_elimination:advance=8`."""

from collections.abc import Sequence
from typing import Any

from django.core.management import CommandError

from games.management.options import typed_value
from tournaments.models import Stage
from tournaments.pairing import Format
from tournaments.services import StageSpec

NUMBERS = ("rounds", "advance", "groups", "cycles")
SWITCHES = ("third_place", "reset")
USUAL = {"groups": 1, "cycles": 1, "third_place": False, "reset": True}


def typed_stage(typed: str) -> StageSpec:
    format, _, options = typed.partition(":")
    spec: Any = dict(_option(option) for option in options.split(",") if option.strip())
    spec["format"] = _word(format)
    return spec  # type: ignore[no-any-return]


def _option(typed: str) -> tuple[str, object]:
    name, equals, text = typed.partition("=")
    name, value = _word(name), typed_value(text) if equals else True
    if name == "metrics":
        return name, typed_metrics(text)
    if name not in NUMBERS + SWITCHES:
        known = ", ".join([*NUMBERS, *SWITCHES, "metrics"])
        raise CommandError(f"A stage has no option “{name}”. Its options are: {known}.")
    if name in NUMBERS and type(value) is not int:
        raise CommandError(f"A stage's {name} is a whole number, as in {name}=2.")
    if name in SWITCHES and type(value) is not bool:
        raise CommandError(f"A stage's {name} is yes or no.")
    return name, value


def typed_metrics(typed: str) -> list[str]:
    return [_word(name) for name in typed.replace("+", ",").split(",") if name.strip()]


def _word(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def adjusted(
    specs: Sequence[StageSpec], rounds: int | None, metrics: str | None
) -> list[StageSpec]:
    """With `--rounds` given to the one Swiss stage, and `--metrics` to every stage."""
    changed = [spec.copy() for spec in specs]
    if rounds is not None:
        swiss = [spec for spec in changed if spec["format"] == Format.SWISS]
        if len(swiss) != 1:
            raise CommandError("--rounds is for a tournament with one Swiss stage. Use --stage.")
        swiss[0]["rounds"] = rounds
    if metrics is not None:
        for spec in changed:
            spec["metrics"] = typed_metrics(metrics)
    return changed


def stage_text(stage: Stage) -> str:
    """As it would be typed, less the metrics."""
    values = {name: getattr(stage, name) for name in NUMBERS + SWITCHES}
    options = [
        f"{name}={str(value).lower()}" for name, value in values.items() if value != USUAL.get(name)
    ]
    return f"{stage.format}:{','.join(options)}".removesuffix(":")
