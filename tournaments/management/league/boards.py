"""A league's boards as they are typed, such as `6:singles` and `3:pairs,target=121`."""

import re
from collections.abc import Sequence
from typing import Annotated

from django.core.management import CommandError
from typer import Option

from games.management.options import typed_value
from tournaments.leagues.boards import BoardSpec

KINDS = {"singles": 1, "pairs": 2}
USUAL_STAGE = "round_robin:cycles=2,all_at_once"

Boards = Annotated[
    list[str] | None,
    Option(
        "--boards",
        metavar="COUNT:KIND[,OPTIONS]",
        help="Make it a league. One for each kind of board, as in 6:singles and "
        "3:pairs,target=121,best_of=3.",
    ),
]


def typed_boards(typed: Sequence[str]) -> list[BoardSpec]:
    return [_item(each) for each in typed]


def _item(typed: str) -> BoardSpec:
    found = re.fullmatch(r"(\d{1,4}):(singles|pairs)((?:,\w+=[^,]+)*)", typed.strip())
    if found is None:
        raise CommandError(
            f"“{typed}” is no kind of board. Write 6:singles, or 3:pairs,target=121."
        )
    options = (each.partition("=") for each in found[3].split(",")[1:])
    rules = {name: typed_value(value) for name, _, value in options}
    best_of = rules.pop("best_of", None)
    return {"count": int(found[1]), "players": KINDS[found[2]], "best_of": best_of, "rules": rules}


def boards_text(spec: BoardSpec) -> str:
    options = spec.get("rules", {}) | {name: spec[name] for name in spec.keys() & {"best_of"}}
    kind = next(name for name, players in KINDS.items() if players == spec["players"])
    return ",".join([f"{spec['count']}:{kind}", *(f"{k}={v}".lower() for k, v in options.items())])
