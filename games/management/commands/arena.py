import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Annotated

from django_typer.management import TyperCommand
from rich.console import Console
from rich.progress import track
from typer import Option

from games.base.phrases import say
from games.base.refusals import Malformed
from games.bots import BOTS, Bot
from games.bots.arena import ArenaReport, Contest, Trial, report
from games.engine import resolve_rules
from games.engine.resolving import require_dealable
from games.management.options import PRESET_HELP, Options, preset_rules, typed_rules

USUAL_HANDS = 200


class Command(TyperCommand):
    help = "Play bots against each other on duplicate deals, and report on the first of them."
    requires_system_checks = []

    def handle(
        self,
        preset: Annotated[str, Option(help=PRESET_HELP)],
        bots: Annotated[str, Option(help="One for each side, such as expert,greedy.")],
        hands: Annotated[
            int | None, Option(min=1, help=f"Hands to play; {USUAL_HANDS} unless told.")
        ] = None,
        matches: Annotated[int | None, Option(min=1, help="Play whole matches instead.")] = None,
        seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
        options: Options = None,
        jobs: Annotated[int, Option(min=1, max=61, help="Processes to play in.")] = 1,
        as_json: Annotated[bool, Option("--json", help="Print only JSON.")] = False,
    ) -> None:
        if hands and matches:
            raise Malformed("malformed", say("Give either --hands or --matches, not both."))
        names = [name.strip() for name in bots.split(",")]
        typed = typed_rules(preset_rules(preset), options)
        require_dealable(typed["preset"])
        rules = resolve_rules(typed)
        sides = [_bot(name) for name in names]
        contest = Contest(rules, sides, seed, time.process_time, whole_matches=bool(matches))
        deals = contest.deals_for(matches or hands or USUAL_HANDS)
        played = track(
            _play(contest, deals, jobs),
            description="Playing",
            total=len(deals),
            console=Console(stderr=True),
            transient=True,
            disable=not sys.stderr.isatty(),
        )
        result, unit = report(played), "matches" if matches else "hands"
        self.stdout.write(_json(result, unit) if as_json else _sentences(result, unit, names[0]))


def _bot(name: str) -> Bot:
    if name not in BOTS:
        phrase = say(
            'There is no bot called "%(name)s". The bots are: %(bots)s.',
            name=name,
            bots=", ".join(BOTS),
        )
        raise Malformed("bad_bots", phrase)
    return BOTS[name]


def _play(contest: Contest, deals: range, jobs: int) -> Iterator[list[Trial]]:
    if jobs == 1:
        yield from map(contest.play, deals)
    else:
        with ProcessPoolExecutor(min(jobs, len(deals)), get_context("spawn")) as pool:
            yield from pool.map(contest.play, deals)


def _json(result: ArenaReport, unit: str) -> str:
    return json.dumps(
        {
            "win_rate": round(result.win_rate, 4),
            "interval": [round(bound, 4) for bound in result.interval],
            "ms_per_move": round(result.ms_per_move, 3),
            "slowest_ms": round(result.slowest_ms, 3),
            "margin": round(result.margin, 2),
            unit: result.games,
        }
    )


def _sentences(result: ArenaReport, unit: str, name: str) -> str:
    low, high = result.interval
    return (
        f"{name} won {result.win_rate:.1%} of {result.games:,} {unit} "
        f"(95% interval {low:.1%} to {high:.1%}).\n"
        f"Its score less its rivals' was {result.margin:+.1f} on average.\n"
        f"It took {result.ms_per_move:.1f} ms of CPU for a choice, "
        f"and at most {result.slowest_ms:.1f} ms."
    )
