"""A flag for each declared setting of a tournament."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, assert_never

from django.core.management import CommandError
from typer import Option

from games.management.options import typed_value
from tournaments.declarations import (
    Choice,
    Flag,
    Moment,
    NumberList,
    NumberRecord,
    Setting,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.management.reports import Report
from tournaments.management.tournament.stages import typed_moment, typed_numbers
from tournaments.models import SETTINGS


def with_setting_flags(action: Callable[..., Report]) -> Callable[..., Report]:
    """Offer the flags in place of the parameter `settings`, which receives those that are typed."""

    @wraps(action)
    def run(**arguments: Any) -> Report:
        typed = {name: arguments.pop(name) for name in SETTINGS}
        settings = {
            name: _value(SETTINGS[name], each) for name, each in typed.items() if each is not None
        }
        return action(settings=settings, **arguments)

    parameters: list[inspect.Parameter] = []
    for each in inspect.signature(action).parameters.values():
        parameters += map(_parameter, SETTINGS.values()) if each.name == "settings" else [each]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _flag(setting: Setting) -> Flag:
    return setting.flag or Flag(help=f"{setting.label}.")


def _parameter(setting: Setting) -> inspect.Parameter:
    flag, dashed = _flag(setting), setting.name.replace("_", "-")
    spelling = f"--{dashed}"
    takes: Any
    match setting:
        case Switch():
            takes, spelling = bool, f"--{dashed}/--no-{dashed}"
        case Choice():
            takes = Literal[tuple(setting.choices)]
        case WholeNumber():
            takes = str if _zero_is_a_value(setting) else int
        case Words() | Moment() | NumberList() | NumberRecord():
            takes = str
        case _:
            assert_never(setting)
    option = Option(flag.spelling or spelling, help=flag.help, metavar=flag.metavar)
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[takes | None, option],
    )


def _zero_is_a_value(setting: WholeNumber[Any]) -> bool:
    """Typing 0 empties a number. Where it cannot, because 0 is in range, `usual` does."""
    return setting.nullable and setting.least <= 0


def _value(setting: Setting, typed: Any) -> object:
    if isinstance(setting, Moment):
        return typed_moment(typed)
    if isinstance(setting, NumberList | NumberRecord):
        return typed_numbers(setting, typed)
    if not isinstance(setting, WholeNumber) or not setting.nullable:
        return typed
    if not _zero_is_a_value(setting):
        return typed or None
    number = typed_value(typed)
    if number is not None and type(number) is not int:
        subject = _flag(setting).subject or f"“{setting.label}”"
        raise CommandError(f"{subject} is a whole number or “usual”, not “{typed}”.")
    return number
