import json
from collections.abc import Iterator
from typing import Annotated, Any

from django.core.management import CommandError
from django_typer.management import TyperCommand
from typer import Argument, Option

from games.engine import Option as GameOption
from games.engine import Rules, describe_rules, load_rules, resolve_rules, rules_json
from games.engine.options import GROUPS
from games.engine.variants import VARIANTS, all_presets, by_group, options_of
from games.management.options import PRESET_HELP, Json, Options, as_typed, preset_rules, typed_rules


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
                raise CommandError(f"Name the game first: {', '.join(VARIANTS)}.")
            games = [_described(load_rules({"preset": name})) for name in VARIANTS]
            self.stdout.write(json.dumps(games) if as_json else "\n".join(_listing()))
            return
        typed = typed_rules(preset_rules(preset), options)
        # A game's options can be listed before those that it requires are known.
        game = _described(
            load_rules(typed) if list_options and not options else resolve_rules(typed)
        )
        text = "\n".join(_options(game["rules"]) if list_options else game["description"])
        self.stdout.write(json.dumps(game) if as_json else text)


def _listing() -> Iterator[str]:
    width = max(map(len, VARIANTS)) + 2
    for group, presets in by_group(all_presets()).items():
        yield str(GROUPS[group])
        yield from (f"  {each.name:<{width}}{each.summary or each.title}" for each in presets)


def _described(rules: Rules) -> dict[str, Any]:
    return {"rules": rules_json(rules), "description": list(map(str, describe_rules(rules)))}


def _options(rules: dict[str, Any]) -> Iterator[str]:
    for name, option in options_of(rules["preset"]).items():
        needs = [as_typed(*each) for each in option.applies_when.items()]
        when = f" (with {' and '.join(needs)})" if needs else ""
        yield f"{as_typed(name, rules[name]):<32} {option.label}: {_values(option)}{when}"


def _values(option: GameOption) -> str:
    if option.choices:
        return ", ".join(map(str, option.choices))
    if option.type == "boolean":
        return "true, false"
    if option.is_text:
        return f"text, up to {option.maximum} characters"
    return f"{option.minimum} " + (f"to {option.maximum}" if option.maximum else "or more")
