import json
import sys
from dataclasses import asdict
from typing import Annotated

from django.core.management import CommandError
from django_typer.management import TyperCommand
from typer import Argument

from config.operations import status
from games.management.options import Json


class Command(TyperCommand):
    help = "Show what is alive and how far behind the workers are. Exits 1 if a part is down."
    requires_system_checks = []

    def handle(
        self,
        only: Annotated[
            list[str] | None,
            Argument(metavar="[PART]...", help="database, redis, web, beat, bots or pairing."),
        ] = None,
        as_json: Json = False,
    ) -> None:
        parts = status.parts()
        if unknown := [name for name in only or [] if name not in parts]:
            raise CommandError(f"There is no part {unknown[0]}. The parts are {', '.join(parts)}.")
        shown = {name: parts[name] for name in only or parts}
        is_well = all(part.is_well for part in shown.values())
        if as_json:
            details = {name: asdict(part) for name, part in shown.items()}
            self.stdout.write(json.dumps({"ok": is_well, "parts": details}))
        else:
            for name, part in shown.items():
                self.stdout.write(f"{name:<10}{part.state:<9}{part.detail}")
        if not is_well:
            sys.exit(1)
