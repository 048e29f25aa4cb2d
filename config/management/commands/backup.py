import json
from pathlib import Path
from typing import Annotated

from django_typer.management import TyperCommand
from typer import Argument

from config.operations import backup
from config.operations.backup.files import PIPE
from config.operations.backup.progress import counting_rows
from games.management.options import Json


class Command(TyperCommand):
    help = "Write the whole installation to a file. Play can go on meanwhile."
    requires_system_checks = []

    def handle(
        self,
        file: Annotated[Path, Argument(help="Packed if it ends in .gz; - is standard output.")],
        as_json: Json = False,
    ) -> None:
        with backup.replacing(file) as output, counting_rows("Backing up") as show:
            rows = backup.save(output, show)
        if file != PIPE:
            report = json.dumps({"format": backup.FORMAT, "file": str(file), "rows": rows})
            self.stdout.write(report if as_json else f"Backed up {rows:,} rows to {file}.")
