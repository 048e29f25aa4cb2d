"""What the subcommands share: naming entries, rounds and tables, and saying what comes next."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import caught_up, entries_of, find_by_id
from tournaments.management.reports import Report, working
from tournaments.models import Entry, Pairing, Round, Stage, Tournament
from tournaments.selectors.pairings import last_settled_at

ENTRY = "An entry's number, its name, or either player's."
EntryName = Annotated[str, Argument(metavar="ENTRY", help=ENTRY)]
EntryNames = Annotated[list[str], Argument(metavar="ENTRY...", help=ENTRY)]
SomeEntryNames = Annotated[list[str] | None, Argument(metavar="[ENTRY]...", help=ENTRY)]
TableName = Annotated[
    str, Argument(metavar="TABLE", help="Its number, or a bracket's key such as W2-1.")
]
RoundNumber = Annotated[
    int | None, Option("--round", min=1, max=9999, help="The round, if not the current one.")
]
StageNumber = Annotated[
    int | None, Option("--stage", min=1, max=99, help="The stage, if not the current one.")
]
Reason = Annotated[str, Option(help="Why, for the log.", show_default=False)]

TABLE_NUMBER = re.compile(r"[0-9]{1,5}")

# The subcommand for each of the selectors' next steps.
COMMANDS = {
    "approve": "sign-ups",
    "add_entries": "enter",
    "check_in": "check-in",
    "start": "start",
    "publish": "draft, publish",
    "settle_dispute": "table, confirm",
    "enter_results": "score",
    "watch": "round; with no server, play-bots",
    "finished": "standings, export",
}


def done(tournament: Tournament, *lines: str, **data: object) -> Report:
    """How every change ends: the tournament moves on, and the organiser hears what is next."""
    tournament = moved_on(tournament)
    state = state_of(tournament)
    return Report(state | data, [*lines, next_line(state)])


def moved_on(tournament: Tournament) -> Tournament:
    with working("Bringing the tournament up to date"):
        return caught_up(tournament)


def state_of(tournament: Tournament) -> dict[str, Any]:
    step = selectors.next_step(OPERATOR, tournament)
    return {
        "id": tournament.id,
        "club": tournament.club.slug,
        "slug": tournament.slug,
        "status": tournament.status,
        "winners": [
            {"entry": each.id, "name": each.name} for each in selectors.winners(tournament)
        ],
        "next": {"code": step.code, "text": str(step.phrase)},
    }


def next_line(state: dict[str, Any]) -> str:
    step = state["next"]
    command = COMMANDS.get(step["code"])
    opening = "Next:"
    if step["code"] == "finished":
        opening = " ".join(
            ["Finished.", *winner_lines([each["name"] for each in state["winners"]])]
        )
    return f"{opening} {step['text']}" + (f" ({command})" if command else "")


def winner_lines(names: Sequence[str]) -> list[str]:
    title = "Winner" if len(names) == 1 else "Joint winners"
    return [f"{title}: {', '.join(names)}."] if names else []


def find_entry(tournament: Tournament, typed: str) -> tuple[Entry, selectors.Entrant]:
    entrant = entries_of(tournament).find(typed)
    return selectors.get_entry(OPERATOR, entrant.id), entrant


def find_stage(tournament: Tournament, number: int | None) -> Stage:
    if number is None:
        return selectors.current_stage(tournament)
    return selectors.get_stage(tournament, number)


def find_round(tournament: Tournament, number: int | None, stage: int | None) -> Round:
    if number is not None:
        return selectors.get_round(tournament, find_stage(tournament, stage).number, number)
    found = selectors.current_round(tournament)
    if found is None:
        raise CommandError("No round has been published yet.")
    if stage not in (None, found.stage.number):
        raise CommandError(f"Stage {stage} is not in play. Say which of its rounds, with --round.")
    return found


def find_rounds(tournament: Tournament, number: int | None, stage: int | None) -> list[Round]:
    """The round that is named, or else all that are in play."""
    found = find_round(tournament, number, stage)
    return selectors.rounds_in_play(tournament) if number is None else [found]


def also_open(tournament: Tournament, round: Round) -> list[selectors.Table]:
    """The open tables of other rounds. A knockout's matches open once their sides are known."""
    if round.stage.plan.all_at_once:
        return []
    return selectors.tables(selectors.published_pairings(tournament).ready().exclude(round=round))


def open_tables(tournament: Tournament) -> list[selectors.Table]:
    return selectors.tables(selectors.published_pairings(tournament).ready())


def find_table(
    tournament: Tournament,
    typed: str,
    round: int | None,
    stage: int | None,
    *,
    settled: bool = False,
) -> Pairing:
    """A number means the match now at that table, or if `settled` the one that was there."""
    if TABLE_NUMBER.fullmatch(typed):
        found_round = find_round(tournament, round, stage)
        if round is None and (there := _in_knockout(found_round, int(typed), settled)):
            return there
        return selectors.find_pairing(found_round, int(typed), settled=settled)
    published = selectors.published_pairings(tournament)
    keyed = published.filter(stage=find_stage(tournament, stage), key=typed.upper()).exclude(key="")
    if found := keyed.first():
        return found
    if len(typed) < 8:
        raise CommandError(f"There is no table “{typed}”. Give its number, or a bracket's key.")
    return find_by_id("table", published, typed)


def _in_knockout(current: Round, number: int, settled: bool) -> Pairing | None:
    """A knockout has several rounds in play at once, so its tables are looked for in all."""
    stage = current.stage
    if not stage.is_knockout:
        return None
    now = Pairing.objects.filter(stage=stage, table=number).ready().first()
    if now and not settled:
        return now
    if current.pairings.filter(table=number).exclude(result=None).exists():
        return None
    return last_settled_at(stage, number) or now
