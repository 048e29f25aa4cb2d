"""The options that commands share: `--json`, and a game's rules as they are typed."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from django.core.management import CommandError
from typer import Option

from games.engine import PRESETS

Json = Annotated[bool, Option("--json", help="Print only JSON.")]
PRESET_HELP = f"The game: {', '.join(PRESETS)}."
Options = Annotated[
    list[str] | None,
    Option(
        "--option",
        "-o",
        metavar="NAME=VALUE",
        help="A house rule, such as target=150. `boneyard rules PRESET --options` lists them.",
    ),
]
WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def typed_rules(base: Mapping[str, object], options: Sequence[str] | None) -> dict[str, object]:
    """`base` with the options over it. The engine judges the result."""
    return {**base, **dict(map(_option, options or ()))}


def preset_rules(preset: str) -> dict[str, object]:
    return {"preset": preset.lower().replace("_", "-").replace(" ", "-")}


def typed_value(text: str) -> int | bool | str | None:
    word = text.strip().lower().replace("-", "_")
    if re.fullmatch(r"[0-9]{1,9}", word):
        return int(word)
    return None if word in ("none", "null", "usual") else WORDS.get(word, word)


def _option(typed: str) -> tuple[str, object]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise CommandError(f"An option is NAME=VALUE, such as target=150, not “{typed}”.")
    return name.strip().lower().replace("-", "_"), typed_value(value)
