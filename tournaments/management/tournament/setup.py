"""Making a tournament, changing it and copying it."""

from typing import Annotated, Any
from uuid import UUID

from django.core.management import CommandError
from typer import Argument, Option

from games.management.options import PRESET_HELP, Options, preset_rules, typed_rules
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Club
from tournaments.formats import FORMATS, stage_options
from tournaments.management.league.boards import USUAL_STAGE, Boards, typed_boards
from tournaments.management.naming import (
    ClubName,
    TournamentName,
    Yes,
    find_club,
    find_season,
    find_tournament,
)
from tournaments.management.reports import Report
from tournaments.management.tournament.arguments import moved_on
from tournaments.management.tournament.overview import overview
from tournaments.management.tournament.setting_flags import with_setting_flags
from tournaments.management.tournament.stages import adjusted, typed_stage
from tournaments.standings import METRICS

Stages = Annotated[
    list[str] | None,
    Option(
        "--stage",
        metavar="FORMAT[:OPTIONS]",
        help=f"One for each stage, in order: {', '.join(FORMATS)}. "
        f"Options are {', '.join(stage_options())} and metrics, as in "
        "single_elimination:advance=8,third_place,rules.target=300.",
    ),
]
Rounds = Annotated[int | None, Option(help="The number of Swiss rounds.")]
Metrics = Annotated[
    str | None, Option(metavar="A,B,…", help=f"Rank by these, in order: {', '.join(METRICS)}.")
]
SeasonName = Annotated[str | None, Option(metavar="NAME", help="The season it counts in, or none.")]


@with_setting_flags
def add(
    club: ClubName,
    name: Annotated[str, Argument(help="The tournament's name.")],
    preset: Annotated[str, Option(help=PRESET_HELP)] = "draw",
    options: Options = None,
    stages: Stages = None,
    rounds: Rounds = None,
    metrics: Metrics = None,
    *,
    settings: dict[str, Any],
    boards: Boards = None,
    season: SeasonName = None,
    slug: Annotated[str | None, Option(help="Its name in links and commands.")] = None,
) -> Report:
    """Set up a knockout, a Swiss with --rounds, a league with --boards, or any --stage."""
    usual = USUAL_STAGE if boards else "single_elimination"
    typed = stages or [usual if rounds is None else "swiss"]
    tournament = services.create_tournament(
        OPERATOR,
        found := find_club(club),
        name,
        typed_rules(preset_rules(preset), options),
        adjusted(list(map(typed_stage, typed)), rounds, metrics),
        slug=slug,
        boards=typed_boards(boards) if boards else None,
        season=_season(found, season),
        **settings,
    )
    return overview(tournament)


def copy(
    tournament: TournamentName,
    name: Annotated[str, Argument(help="The new tournament's name.")],
    with_entries: Annotated[bool, Option("--with-entries", help="Enter the same people.")] = False,
    promote: Annotated[int, Option(help="In a league: how many go up, and down, a division.")] = 0,
) -> Report:
    """Set up a tournament just like an earlier one."""
    original = find_tournament(tournament)
    return overview(
        services.copy_tournament(
            OPERATOR, original, name, with_entries=with_entries, promote=promote
        )
    )


@with_setting_flags
def change(
    tournament: TournamentName,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    preset: Annotated[str | None, Option(help=PRESET_HELP)] = None,
    options: Options = None,
    stages: Stages = None,
    rounds: Rounds = None,
    metrics: Metrics = None,
    *,
    settings: dict[str, Any],
    boards: Boards = None,
    season: SeasonName = None,
) -> Report:
    """Change the settings that are given. --stage replaces all the stages."""
    event = find_tournament(tournament)
    changes = dict(settings)
    if name is not None:
        changes["name"] = name
    if boards:
        changes["boards"] = typed_boards(boards)
    if season is not None:
        changes["season"] = _season(event.club, season)
    if preset or options:
        changes["rules"] = typed_rules(preset_rules(preset) if preset else event.rules, options)
    if stages or rounds is not None or metrics is not None:
        specs = list(map(typed_stage, stages)) if stages else services.stage_specs(event)
        changes["stages"] = adjusted(specs, rounds, metrics)
    if not changes:
        raise CommandError("Say what to change. See `boneyard tournament change --help`.")
    return overview(moved_on(services.change_tournament(OPERATOR, event, **changes)))


def _season(club: Club, typed: str | None) -> UUID | None:
    return find_season(club, typed).id if typed and typed.lower() != "none" else None


def delete(tournament: TournamentName, yes: Yes = False) -> Report:
    """Delete a tournament that has no published round. Its players stay in the club."""
    event = find_tournament(tournament)
    if not yes:
        raise CommandError(f"This deletes {event} and its entries for good. Add --yes.")
    services.delete_tournament(OPERATOR, event)
    return Report({"id": event.id}, [f"Deleted {event}."])


ACTIONS = (add, copy, change, delete)
