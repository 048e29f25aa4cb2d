"""The options that commands share: `--json`, and a game's rules as they are typed."""

import re
import shlex
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Annotated

from django.core.management import CommandError
from typer import Option

from games.engine.variants import VARIANTS, options_of

Json = Annotated[bool, Option("--json", help="Print only JSON.")]
PRESET_HELP = f"The game: {', '.join(VARIANTS)}."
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
    preset = str(base["preset"])
    known = options_of(preset).values() if preset in VARIANTS else ()
    texts = {option.name for option in known if option.is_text}
    typed = dict(map(_option, options or ()))
    return {**base, **{k: text if k in texts else typed_value(text) for k, text in typed.items()}}


def preset_rules(preset: str) -> dict[str, object]:
    return {"preset": preset.lower().replace("_", "-").replace(" ", "-")}


def typed_value(text: str) -> int | bool | str | None:
    word = text.strip().lower().replace("-", "_")
    if re.fullmatch(r"[0-9]{1,9}", word):
        return int(word)
    return None if word in ("none", "null", "usual") else WORDS.get(word, word)


def as_typed(name: str, value: object) -> str:
    """An option as `--option` takes it. Text is quoted, and cut short if it is long."""
    if isinstance(value, str):
        return f"{name}={shlex.quote(shorten(value, 40, placeholder='…'))}"
    return f"{name}={'usual' if value is None else str(value).lower()}"


def _option(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise CommandError(f"An option is NAME=VALUE, such as target=150, not “{typed}”.")
    return name.strip().lower().replace("-", "_"), value
