"""The `boneyard` command: Django's command line, with every mistake told in one line."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from config.home import home_folder
from games.base.phrases import printable
from games.base.refusals import Refusal

# Written out, so that the first screen needs neither Django nor the database.
COMMANDS = {
    "Run the service": {
        "demo": "Serve a sample club, with a seat for you",
        "serve": "Serve the site",
        "worker": "Play the bots and draw the rounds (with REDIS_URL)",
        "beat": "Have the workers sweep every second (with REDIS_URL)",
    },
    "Organise": {
        "club": "Clubs: organisers, ratings, imports and exports",
        "player": "A club's players: lists, tokens and links",
        "tournament": "Set up and run a tournament",
        "league": "A league's teams, fixtures, cards and tables",
        "season": "Seasons and their tables",
        "match": "Start, watch and referee online matches",
        "webhook": "Tell a website or a chat of rounds and results",
        "user": "Accounts and their API tokens",
    },
    "Look after the data": {
        "status": "Say whether the service is keeping up",
        "backup": "Write the whole installation to a file",
        "restore": "Read a backup into an empty database",
        "verify": "Check the stored matches, places and ratings",
    },
    "Without a database": {
        "rules": "Print a game's rules in plain words",
        "replay": "Check match records against the rules",
        "arena": "Play bots against each other",
    },
}
OURS = {name for group in COMMANDS.values() for name in group}
WITHOUT_DATA = set(COMMANDS["Without a database"])
WITH_DATA = {"serve", "demo", "verify", *COMMANDS["Organise"]}


def main(arguments: Sequence[str] | None = None) -> None:
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or ["help"]
    if name == "help" and rest and not rest[0].startswith("-"):
        name, rest = rest[0], [*rest[1:], "--help"]
    if name in ("--help", "-h") or (name == "help" and rest != ["--commands"]):
        print(*_overview(), sep="\n")
    elif name in ("--version", "version"):
        from importlib.metadata import version

        print(f"boneyard {version('boneyard')}")
    else:
        with _mistakes_in_one_line():
            _run(name, rest)


def _overview() -> Iterator[str]:
    yield "Boneyard, a tournament service for domino clubs.\n"
    yield "Usage: boneyard COMMAND [ARGUMENTS]"
    for heading, commands in COMMANDS.items():
        yield f"\n{heading}"
        yield from (f"  {name:<12}{summary}" for name, summary in commands.items())
    yield "\n`boneyard COMMAND --help` says more. Django's own commands, such as check, migrate"
    yield "and shell, work too: `boneyard help --commands` lists them all."


def _run(name: str, arguments: list[str]) -> None:
    from config.cli import dispatch

    _set_environment(name)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="replace")  # not every terminal has every letter
    if name in OURS:
        dispatch.run_ours(name, arguments, migrate_first=name in WITH_DATA)
    else:
        dispatch.run_djangos(name, arguments)
    sys.stdout.flush()


def _set_environment(command: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command == "demo" or command in WITHOUT_DATA:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    if command == "demo":
        os.environ["BONEYARD_HOME"] = str(home_folder() / "demo")
    if command in WITHOUT_DATA:
        os.environ.setdefault("BONEYARD_SECRET_KEY", "nothing is signed")


@contextmanager
def _mistakes_in_one_line() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError, InterfaceError, OperationalError

    from config.operations.logs import first_line

    try:
        yield
    except CommandError as mistake:
        _fail(str(mistake), mistake.returncode)
    except (Refusal, ImproperlyConfigured) as mistake:
        _fail(str(mistake))
    except (OperationalError, InterfaceError) as error:
        _fail(f"The database is unavailable: {first_line(error)}")
    except DatabaseError as error:
        _fail(f"The database refused: {first_line(error)}")
    except UnicodeError:
        _fail("What was typed is not valid text. Set the terminal to UTF-8.")
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        _fail("Interrupted.", 130)


def _fail(message: str, status: int = 1) -> NoReturn:
    print(printable(message).strip(), file=sys.stderr)
    sys.exit(status)
