import json
import sys
from pathlib import Path
from typing import Annotated, Any

from django_typer.management import TyperCommand
from typer import Argument

from games.base.phrases import say
from games.base.refusals import NotFound
from games.engine import check_records
from games.management.options import Json


class Command(TyperCommand):
    help = "Check match records against the rules. Exits 1 if any is wrong."
    requires_system_checks = []

    def handle(
        self,
        file: Annotated[
            str, Argument(help="One record, or JSON Lines of them; - for standard input.")
        ],
        as_json: Json = False,
    ) -> None:
        all_right = True
        for number, report in enumerate(check_records(_read(file)), start=1):
            all_right &= report["ok"]
            self.stdout.write(json.dumps(report) if as_json else _sentence(number, report))
        if not all_right:
            sys.exit(1)


def _read(file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        phrase = say("Cannot read %(file)s: %(reason)s.", file=file, reason=error.strerror)
        raise NotFound("unreadable_file", phrase) from error


def _sentence(number: int, report: dict[str, Any]) -> str:
    if not report["ok"]:
        where = ", ".join(
            f"{key} {report[key]}" for key in ("hand", "move") if report[key] is not None
        )
        return f"Record {number}: {report['code']}{where and f' at {where}'}. {report['detail']}"
    scores = ", ".join(map(str, report["scores"]))
    if report["places"]:
        result = f"finished; places {', '.join(map(str, report['places']))}"
    else:
        result = "void" if report["finished"] else "unfinished"
    return f"Record {number}: ok. Hands {len(report['hands'])}; scores {scores}; {result}."
