"""What a command has to say, as JSON for programs and as plain lines for people."""

import inspect
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial, wraps
from typing import Any, TypeAlias
from uuid import UUID

from django.core.management import CommandError
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from django_typer.management import DTCommand, TyperCommand
from rich.cells import cell_len

from games.base.phrases import printable
from games.base.refusals import Conflict
from games.management.options import Json
from tournaments.services.after_change import guarding_edits

Row: TypeAlias = Mapping[str, Any]
SHORT_ID = 8


@dataclass(frozen=True, slots=True)
class Report:
    """`unconfirmed` is for a preview: it says how to go ahead, and makes the command fail."""

    data: object
    lines: Iterable[str]
    unconfirmed: str | None = None


class Subcommand(DTCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        """In plain text, since Rich's columns leave a long list of options no room to explain."""
        self.rich_markup_mode = None
        for each in self.params:
            if each.param_type_name == "argument" and not hasattr(each.type, "choices"):
                each.metavar = each.metavar or str(each.name).upper()
        super().format_help(ctx, formatter)


def offer(
    command: type[TyperCommand], *actions: Callable[..., Report], panel: str | None = None
) -> None:
    """Make each function a subcommand, with `--json`. `list_` is typed as `list`."""
    for action in actions:
        name = action.__name__.strip("_").replace("_", "-")
        command.command(name, cls=Subcommand, rich_help_panel=panel)(_printing(action))


def _printing(action: Callable[..., Report]) -> Callable[..., None]:
    @wraps(action)
    def run(*, as_json: bool, **arguments: object) -> None:
        with timezone.override(None):  # finding a club activates its time zone
            report = _minding_edits(partial(action, **arguments))
            if as_json:
                print(json.dumps(report.data, cls=DjangoJSONEncoder))
            else:
                for line in report.lines:
                    print(printable(line))
        if report.unconfirmed:
            sys.stdout.flush()
            raise CommandError(report.unconfirmed)

    flag = inspect.Parameter(
        "as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json
    )
    parameters = [*inspect.signature(action).parameters.values(), flag]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = action.__annotations__ | {"as_json": Json}
    return run


def _minding_edits(action: Callable[[], Report]) -> Report:
    """Say if a draft lost its swaps. Scripts cannot answer a question, as the admin's users do."""
    discarded: list[bool] = []
    with guarding_edits(lambda: discarded.append(True)):
        report = action()
    if not discarded or report.unconfirmed:
        return report
    note = "Note: The edited draft was discarded, with its swaps."
    return replace(report, lines=[note, *report.lines])


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def named(names: Sequence[str], many: str = "entries") -> str:
    """A few by name, and a crowd by number."""
    return ", ".join(names) if 0 < len(names) <= 4 else f"{len(names)} {many}"


def listing(rows: Sequence[Row], columns: Mapping[str, str], empty: str) -> Report:
    return Report(rows, grid(rows, columns) if rows else [empty])


def grid(rows: Sequence[Row], columns: Mapping[str, str]) -> Iterator[str]:
    """A line for each row, never wrapped, so that grep finds it. Empty columns are left out.

    `columns` gives the key under each heading.
    """
    drawn = [
        _column(heading, values)
        for heading, key in columns.items()
        if any(map(shown, values := [row.get(key) for row in rows]))
    ]
    for cells in zip(*drawn, strict=True):
        yield "  ".join(cells).rstrip()


def facts(values: Row) -> Iterator[str]:
    known = {label: text for label, value in values.items() if (text := shown(value))}
    width = max(map(len, known))
    return (f"{label:<{width}}  {text}" for label, text in known.items())


def _column(heading: str, values: Sequence[object]) -> list[str]:
    cells = [heading, *map(shown, values)]
    width = max(map(cell_len, cells))
    cells.insert(1, "-" * width)
    if all(value is None or type(value) in (int, float) for value in values):
        return [cell.rjust(width) for cell in cells]
    return [cell + " " * (width - cell_len(cell)) for cell in cells]


def shown(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.10g}"
        case UUID():
            return value.hex[:SHORT_ID]
        case datetime():
            return timezone.localtime(value).strftime("%Y-%m-%d %H:%M %Z")
        case list() | tuple():
            return ", ".join(map(shown, value))
    return printable(str(value))


@contextmanager
def working(what: str) -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal, and nothing anywhere else. It yields a way to change the text."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(Text(what)) as status:
        yield lambda text: status.update(Text(text))


@contextmanager
def confirmed_by(flag: str, code: str) -> Iterator[None]:
    """Name the flag that goes ahead in spite of the conflict with this code."""
    try:
        yield
    except Conflict as conflict:
        if conflict.code != code:
            raise
        raise CommandError(f"{conflict} To confirm, add {flag}.") from None
