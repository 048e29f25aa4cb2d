"""Stages as they are typed, such as `swiss:rounds=5` and `single_elimination:advance=8`."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import assert_never

from django.core.management import CommandError
from django.utils import timezone

from games.management.options import typed_value
from tournaments.declarations import (
    Choice,
    Days,
    HouseRules,
    Moment,
    NumberList,
    NumberRecord,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.formats import FORMATS, ROUNDS, STAGE_RULES, stage_options
from tournaments.models import Stage
from tournaments.services import StageSpec

RULE = f"{STAGE_RULES.name}."  # as in rules.target=300


def typed_stage(typed: str) -> StageSpec:
    format, _, options = typed.partition(":")
    spec = dict(_option(option) for option in options.split(",") if option.strip())
    rules = {key.removeprefix(RULE): spec.pop(key) for key in list(spec) if key.startswith(RULE)}
    return spec | {"format": _word(format)} | ({STAGE_RULES.name: rules} if rules else {})


def _option(typed: str) -> tuple[str, object]:
    name, equals, text = typed.partition("=")
    name, value = _word(name), typed_value(text) if equals else True
    if name == "metrics":
        return name, typed_metrics(text)
    if name.startswith(RULE):
        return name, value
    if name not in stage_options():
        known = ", ".join([*stage_options(), "metrics"])
        raise CommandError(f"A stage has no option “{name}”. Its options are: {known}.")
    match option := stage_options()[name]:
        case WholeNumber():
            if type(value) is not int:
                raise CommandError(f"A stage's {name} is a whole number, as in {name}=2.")
        case Switch():
            if type(value) is not bool:
                raise CommandError(f"A stage's {name} is yes or no.")
        case Choice():
            value = _word(text)
        case Words():
            value = text.strip()
        case Moment():
            return name, typed_moment(text)
        case NumberList() | NumberRecord():
            return name, typed_numbers(option, text)
        case Days():
            return name, [typed_day(each) for each in text.split("+") if each.strip()]
        case HouseRules():
            raise CommandError(f"Give a stage's rules one by one, as in {RULE}target=300.")
        case _:
            assert_never(option)
    return name, value


def typed_moment(typed: str) -> datetime | None:
    if _word(typed) in ("", "none"):
        return None
    try:
        return datetime.fromisoformat(typed.strip())
    except ValueError:
        raise CommandError(f"“{typed}” is not a time. Write it as “2027-03-05 19:30”.") from None


def typed_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise CommandError(f"“{typed}” is not a date. Write it as 2027-12-23.") from None


def typed_numbers(setting: NumberList | NumberRecord, typed: str) -> object:
    """A list is typed as 40,20 or 40-20, and a record as win=3,draw=1. The service checks them."""
    if _word(typed) in ("", "none"):
        return None
    if isinstance(setting, NumberList):
        return [typed_value(each) for each in re.split(r"[,+]|(?<=\d)[-–]", typed)]
    pairs = (each.partition("=") for each in re.split("[,+]", typed))
    return {_word(name): typed_value(number) for name, _, number in pairs}


def typed_metrics(typed: str) -> list[str]:
    return [_word(name) for name in typed.replace("+", ",").split(",") if name.strip()]


def _word(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def adjusted(
    specs: Sequence[StageSpec], rounds: int | None, metrics: str | None
) -> list[StageSpec]:
    """The stages, with `--rounds` given to the one that takes it and `--metrics` to them all."""
    changed = [spec.copy() for spec in specs]
    if rounds is not None:
        takers = {name for name, format in FORMATS.items() if ROUNDS in format.options}
        counted = [spec for spec in changed if spec["format"] in takers]
        if len(counted) != 1:
            raise CommandError("--rounds is for a tournament with one Swiss stage. Use --stage.")
        counted[0][ROUNDS.name] = rounds
    if metrics is not None:
        for spec in changed:
            spec["metrics"] = typed_metrics(metrics)
    return changed


def stage_text(stage: Stage) -> str:
    """The stage as it would be typed, without its metrics or any option at its default."""
    spec = stage.spec
    given = {
        name: spec[name] for name, each in stage_options().items() if spec[name] != each.default
    }
    rules = {RULE + name: value for name, value in given.pop(STAGE_RULES.name, {}).items()}
    options = [f"{name}={_as_typed(value)}" for name, value in (given | rules).items()]
    return f"{stage.format}:{','.join(options)}".removesuffix(":")


def _as_typed(value: object) -> str:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%dT%H:%M}"
    return "+".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
