"""Lists all that a program can lean on, a line each: `python -m tests.released.surface > FILE`.

Add a file for each release. A line stays for good, so a released file is never made again.
"""

import inspect
import os
import re
from dataclasses import is_dataclass
from importlib import import_module

import django

OFFERED_PACKAGES = ("games.engine", "games.bots")
ENTRY_POINTS = {"config.asgi": "application", "config.cli": "main", "config.settings": "DATABASES"}
# The attributes that docs/python.md names. Other classes offer all their fields.
ATTRIBUTES = {
    "Preset": "name title family defaults",
    "Option": "name label type choices minimum maximum nullable",
    "Tile": "low high pips is_double name",
    "State": "rules seats must_have_winner status is_over needs_deal hand_number turn tiles "
    "scores places leavers callers",
    "HandStarted": "",
    "HandEnded": "end winner points tiles seed",
}
OF_RULES = ("preset", "partners", "target", "low_wins", "seat_counts", "side_of")


def surface():
    parts = (routes, api_fields, commands, python_names, stored_names)
    return sorted({line for part in parts for line in part()})


def routes():
    from django.urls import get_resolver

    def walk(prefix, patterns):
        for each in patterns:
            route = prefix + str(each.pattern)
            if hasattr(each, "url_patterns"):
                yield from walk(route, each.url_patterns)
            else:
                yield "route " + re.sub(r"<[^>]*>", "<>", route)

    return walk("/", get_resolver().url_patterns)


def api_fields():
    from drf_spectacular.generators import SchemaGenerator

    document = SchemaGenerator().get_schema(public=True)
    named = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"api {method.upper()} {re.sub(r'{[^}]*}', '<>', path)}"
            yield route
            for parameter in operation.get("parameters", []):
                if parameter["in"] != "path":
                    yield f"{route} {parameter['in']} {parameter['name']}"
            bodies = {"request": operation.get("requestBody", {})}
            bodies |= {code: body for code, body in operation["responses"].items() if code < "300"}
            for name, body in bodies.items():
                for content in body.get("content", {}).values():
                    found = _fields(content.get("schema", {}), named, "")
                    yield from (f"{route} {name} {field}" for field in found)


def _fields(schema, named, path):
    """Every field by its path, with each value of those that take only some."""
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    yield from (f"{path}={value}" for value in schema.get("enum", []))
    for name, field in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from _fields(field, named, f"{path}.{name}")
    parts = [part for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, [])]
    for part in [*parts, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(part, dict):
            yield from _fields(part, named, path)


def commands():
    from django.core.management import get_commands, load_command_class
    from typer.main import get_command

    from config.cli import OURS

    for name in OURS:
        command = load_command_class(get_commands()[name], name)
        yield from _flags(f"command {name}", get_command(command.typer_app))


def _flags(line, command):
    from config.cli.dispatch import DJANGO_OPTIONS

    yield line
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{line} argument {number}" for number, _ in enumerate(arguments, 1))
    for option in command.params:
        if option not in arguments and option.name not in DJANGO_OPTIONS:
            yield from (f"{line} {flag}" for flag in [*option.opts, *option.secondary_opts])
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(f"{line} {name}", subcommand)


def python_names():
    from games.bots import BOTS
    from games.engine import OPTIONS, PRESETS, resolve_rules

    for module, name in ENTRY_POINTS.items():
        if hasattr(import_module(module), name):
            yield f"python {module}.{name}"
    for package in map(import_module, OFFERED_PACKAGES):
        for name in package.__all__:
            line = f"python {package.__name__}.{name}"
            yield line
            yield from (f"{line} {part}" for part in _parts(name, getattr(package, name)))
    for name, keys in {"BOTS": BOTS, "OPTIONS": OPTIONS, "PRESETS": PRESETS}.items():
        yield from (f"python {name}[{key}]" for key in keys)
    for preset in PRESETS:
        rules = resolve_rules({"preset": preset})
        names = [name for name in (*OPTIONS, *OF_RULES) if hasattr(rules, name)]
        yield from (f"python Rules({preset}).{name}" for name in names)


def _parts(name, offered):
    if name in ATTRIBUTES:
        known = {*dir(offered), *inspect.signature(offered).parameters}
        yield from (f".{each}" for each in ATTRIBUTES[name].split() if each in known)
    elif inspect.isfunction(offered) or is_dataclass(offered) or _is_struct(offered):
        for number, each in enumerate(inspect.signature(offered).parameters.values(), 1):
            yield f"({each.name})"
            if each.kind is not each.KEYWORD_ONLY:
                yield f"({number}: {each.name})"


def _is_struct(offered):
    return hasattr(offered, "__struct_fields__")


def stored_names():
    """Names that outlive a process: in a database, a backup or a queue."""
    from django.apps import apps

    from config.celery import app

    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if not name.startswith("celery."))
    for model in apps.get_models():
        if model.__module__.startswith(("games.", "tournaments.")):
            yield f"table {model._meta.db_table}"


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print(*surface(), sep="\n")
