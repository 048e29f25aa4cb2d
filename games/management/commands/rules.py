import json
from collections.abc import Iterator
from typing import Annotated, Any

from django.core.management import CommandError
from django_typer.management import TyperCommand
from typer import Argument, Option

from games.engine import PRESETS, describe_rules, resolve_rules, rules_json
from games.engine import Option as GameOption
from games.engine.variants import options_of
from games.management.options import PRESET_HELP, Json, Options, preset_rules, typed_rules


class Command(TyperCommand):
    help = "Print a game's rules in plain words. With no preset, list the games."
    requires_system_checks = []

    def handle(
        self,
        preset: Annotated[str | None, Argument(help=PRESET_HELP)] = None,
        options: Options = None,
        list_options: Annotated[
            bool, Option("--options", help="List the game's options and their values instead.")
        ] = False,
        as_json: Json = False,
    ) -> None:
        if preset is None:
            if options or list_options:
                raise CommandError(f"Name the game first: {', '.join(PRESETS)}.")
            games = [_described({"preset": name}) for name in PRESETS]
            lines = [f"{game['rules']['preset']:<18}{game['description'][0]}" for game in games]
            self.stdout.write(json.dumps(games) if as_json else "\n".join(lines))
            return
        game = _described(typed_rules(preset_rules(preset), options))
        text = "\n".join(_options(game["rules"]) if list_options else game["description"])
        self.stdout.write(json.dumps(game) if as_json else text)


def _described(typed: dict[str, object]) -> dict[str, Any]:
    rules = resolve_rules(typed)
    return {"rules": rules_json(rules), "description": list(map(str, describe_rules(rules)))}


def _options(rules: dict[str, Any]) -> Iterator[str]:
    for name, option in options_of(rules["preset"]).items():
        value = "usual" if rules.get(name) is None else str(rules[name]).lower()
        yield f"{f'{name}={value}':<33}{option.label}: {_values(option)}"


def _values(option: GameOption) -> str:
    if option.choices:
        return ", ".join(map(str, option.choices))
    if option.type == "boolean":
        return "true, false"
    return f"{option.minimum} " + (f"to {option.maximum}" if option.maximum else "or more")
