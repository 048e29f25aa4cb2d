import json
from pathlib import Path
from typing import Annotated

from django_typer.management import TyperCommand
from typer import Argument

from config.operations import backup
from config.operations.backup.progress import counting_rows
from games.management.options import Json


class Command(TyperCommand):
    help = "Restore a backup into an empty database, of either kind."
    requires_system_checks = []

    def handle(
        self,
        file: Annotated[Path, Argument(help="The backup; - is standard input.")],
        as_json: Json = False,
    ) -> None:
        with backup.opened(file) as source, counting_rows("Restoring") as show:
            rows = backup.restore(source, show)
        report = json.dumps({"format": backup.FORMAT, "file": str(file), "rows": rows})
        self.stdout.write(report if as_json else f"Restored {rows:,} rows.")
