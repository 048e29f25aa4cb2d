"""The `boneyard` command: Django's command line, with every mistake told in one line."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import InterfaceError, OperationalError

from config.home import home_folder
from games.refusals import Refusal

WITHOUT_DATA = {"replay", "arena", "rules"}
WITH_DATA = {"serve", "demo", "verify", "backup", "user", "club", "player", "tournament", "match"}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        _set_environment(command)
        if command in WITH_DATA and "--help" not in sys.argv:
            _migrate()
        execute_from_command_line(["boneyard", *sys.argv[1:]])
    except (Refusal, ImproperlyConfigured) as mistake:
        sys.exit(str(mistake))
    except (OperationalError, InterfaceError) as error:
        sys.exit(f"The database is unavailable: {str(error).splitlines()[0]}")
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _set_environment(command: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command == "demo" or command in WITHOUT_DATA:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
    if command == "demo":
        os.environ["BONEYARD_HOME"] = str(home_folder() / "demo")
    if command in WITHOUT_DATA:
        os.environ.setdefault("BONEYARD_SECRET_KEY", "nothing is signed")


def _migrate() -> None:
    django.setup()
    from config.migrating import migrate

    migrate()
