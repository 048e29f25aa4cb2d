"""Finds a management command and runs it. A mistake in its usage becomes a `CommandError`."""

import re
import sys
from argparse import ArgumentParser
from difflib import get_close_matches
from typing import Any

import django
from django.apps import apps
from django.core.management import (
    BaseCommand,
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.core.management.base import handle_default_options

BAD_USAGE = 2
HELP = ["--help", "-h"]
DJANGO_OPTIONS = {
    *("verbosity", "version", "settings", "pythonpath", "traceback", "skip_checks"),
    *("no_color", "force_color", "show_locals", "hide_locals"),
}


def run_ours(name: str, arguments: list[str], *, migrate_first: bool) -> None:
    """Run our command through Typer itself, since Django answers a slip with the whole help."""
    from django_typer.management import TyperCommand
    from typer import Abort, Exit, TyperException

    _set_up()
    TyperCommand.suppressed_base_arguments = DJANGO_OPTIONS
    command = _load(name)
    assert isinstance(command, TyperCommand)
    if not set(HELP) & set(arguments):
        _prepare(command, migrate_first)
    try:
        command.typer_app(
            arguments,
            prog_name=f"boneyard {name}",
            django_command=command,
            help_option_names=HELP,
        )
    except Exit as stop:
        if stop.exit_code:
            sys.exit(stop.exit_code)
    except Abort:
        raise KeyboardInterrupt from None
    except TyperException as mistake:
        raise CommandError(_usage(mistake), returncode=BAD_USAGE) from None


def run_djangos(name: str, arguments: list[str]) -> None:
    _choose_settings(arguments)
    _set_up()
    if name != "help":
        try:
            _load(name).create_parser("boneyard", name).parse_args(arguments)
        except CommandError as mistake:
            message = str(mistake).removeprefix("Error: ")
            raise CommandError(message, returncode=BAD_USAGE) from None
    execute_from_command_line(["boneyard", name, *arguments])


def _set_up() -> None:
    if not apps.ready:
        django.setup()


def _choose_settings(arguments: list[str]) -> None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--settings", nargs="?")
    parser.add_argument("--pythonpath", nargs="?")
    handle_default_options(parser.parse_known_args(arguments)[0])


def _load(name: str) -> BaseCommand:
    commands = get_commands()
    if name in commands:
        return load_command_class(commands[name], name)
    likely = get_close_matches(name, commands, n=1)
    advice = f"Did you mean {likely[0]}?" if likely else "`boneyard --help` lists the commands."
    raise CommandError(f"There is no command “{name}”. {advice}", returncode=BAD_USAGE)


def _prepare(command: BaseCommand, migrate_first: bool) -> None:
    if migrate_first:
        from config.operations.migrating import migrate

        migrate()
    if command.requires_system_checks:
        command.check()


def _usage(mistake: Any) -> str:
    message: str = mistake.format_message()
    context = getattr(mistake, "ctx", None)
    if context is None:
        return message
    if message == "Missing command.":
        message = f"Say what to do: {', '.join(context.command.list_commands(context))}"
    elif re.match("No such option: -[0-9]", message):
        message = "A number here cannot be negative"
    stop = "" if message.endswith((".", "?", ")")) else "."
    return f"{' '.join(message.split())}{stop} See `{context.command_path} --help`."
