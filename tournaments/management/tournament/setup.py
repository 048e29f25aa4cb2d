"""Making a tournament, changing it and copying it."""

from typing import Annotated, Any

from django.core.management import CommandError
from typer import Argument, Option

from games.management.options import PRESET_HELP, Options, preset_rules, typed_rules, typed_value
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import ClubName, TournamentName, find_club, find_tournament
from tournaments.management.reports import Report
from tournaments.management.tournament.arguments import moved_on
from tournaments.management.tournament.overview import overview
from tournaments.management.tournament.stages import adjusted, typed_stage
from tournaments.models import Partnering, Play
from tournaments.pairing import Format
from tournaments.standings import METRICS

Stages = Annotated[
    list[str] | None,
    Option(
        "--stage",
        metavar="FORMAT[:OPTIONS]",
        help=f"One for each stage, in order: {', '.join(Format)}. Options are rounds, advance, "
        "groups, cycles, third_place, reset and metrics, as in "
        "single_elimination:advance=8,third_place.",
    ),
]
Rounds = Annotated[int | None, Option(help="The number of Swiss rounds.")]
Metrics = Annotated[
    str | None, Option(metavar="A,B,…", help=f"Rank by these, in order: {', '.join(METRICS)}.")
]
Where = Annotated[Play | None, Option(help="Online (the default), or with real tiles.")]
Partners = Annotated[Partnering | None, Option(help="Fixed (the default), or new each round.")]
TableSize = Annotated[int | None, Option(help="The most sides at a table.")]
AutoPair = Annotated[
    bool | None, Option("--auto-pair/--drafts", help="Publish each round unseen, or as a draft.")
]
CheckIn = Annotated[
    bool | None, Option("--check-in/--no-check-in", help="Draw only those who are checked in.")
]
MoveSeconds = Annotated[int | None, Option(help="The online clock for a move; 0 for none.")]
GraceMinutes = Annotated[int | None, Option(help="How long an online match waits for its players.")]
RoundMinutes = Annotated[int | None, Option(help="A round's length; 0 for no limit.")]
ByePoints = Annotated[
    str | None, Option(metavar="POINTS", help="A bye's score; `usual` is half the target.")
]


def add(
    club: ClubName,
    name: Annotated[str, Argument(help="The tournament's name.")],
    preset: Annotated[str, Option(help=PRESET_HELP)] = "draw",
    options: Options = None,
    stages: Stages = None,
    rounds: Rounds = None,
    metrics: Metrics = None,
    play: Where = None,
    partnering: Partners = None,
    table_size: TableSize = None,
    auto_pair: AutoPair = None,
    check_in: CheckIn = None,
    move_seconds: MoveSeconds = None,
    grace_minutes: GraceMinutes = None,
    round_minutes: RoundMinutes = None,
    bye_points: ByePoints = None,
    slug: Annotated[str | None, Option(help="Its name in links and commands.")] = None,
) -> Report:
    """Set up a tournament: a knockout, a Swiss with --rounds, or any --stage."""
    typed = stages or [Format.SINGLE_ELIMINATION if rounds is None else Format.SWISS]
    settings = _settings(play, partnering, table_size, auto_pair, check_in, bye_points)
    tournament = services.create_tournament(
        OPERATOR,
        find_club(club),
        name,
        typed_rules(preset_rules(preset), options),
        adjusted(list(map(typed_stage, typed)), rounds, metrics),
        slug=slug,
        **settings | _clocks(move_seconds, grace_minutes, round_minutes),
    )
    return overview(tournament)


def copy(
    tournament: TournamentName,
    name: Annotated[str, Argument(help="The new tournament's name.")],
    with_entries: Annotated[bool, Option("--with-entries", help="Enter the same people.")] = False,
) -> Report:
    """Set up a tournament just like an earlier one."""
    original = find_tournament(tournament)
    return overview(services.copy_tournament(OPERATOR, original, name, with_entries=with_entries))


def change(
    tournament: TournamentName,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    preset: Annotated[str | None, Option(help=PRESET_HELP)] = None,
    options: Options = None,
    stages: Stages = None,
    rounds: Rounds = None,
    metrics: Metrics = None,
    play: Where = None,
    partnering: Partners = None,
    table_size: TableSize = None,
    auto_pair: AutoPair = None,
    check_in: CheckIn = None,
    move_seconds: MoveSeconds = None,
    grace_minutes: GraceMinutes = None,
    round_minutes: RoundMinutes = None,
    bye_points: ByePoints = None,
) -> Report:
    """Change the settings that are given. --stage replaces all the stages."""
    event = find_tournament(tournament)
    changes = _settings(play, partnering, table_size, auto_pair, check_in, bye_points)
    changes |= _clocks(move_seconds, grace_minutes, round_minutes) | _given(name=name)
    if preset or options:
        changes["rules"] = typed_rules(preset_rules(preset) if preset else event.rules, options)
    if stages or rounds is not None or metrics is not None:
        specs = list(map(typed_stage, stages)) if stages else services.stage_specs(event)
        changes["stages"] = adjusted(specs, rounds, metrics)
    if not changes:
        raise CommandError("Say what to change. See `boneyard tournament change --help`.")
    return overview(moved_on(services.change_tournament(OPERATOR, event, **changes)))


def _settings(
    play: Play | None,
    partnering: Partnering | None,
    table_size: int | None,
    auto_pair: bool | None,
    check_in: bool | None,
    bye_points: str | None,
) -> dict[str, Any]:
    settings = _given(table_size=table_size, auto_pair=auto_pair, check_in=check_in)
    settings |= _given(play=play and play.value, partnering=partnering and partnering.value)
    if bye_points is not None:
        points = settings["bye_points"] = typed_value(bye_points)
        if points is not None and type(points) is not int:
            raise CommandError(f"A bye's score is a whole number or “usual”, not “{bye_points}”.")
    return settings


def _clocks(move: int | None, grace: int | None, round: int | None) -> dict[str, Any]:
    limits = _given(move_seconds=move, round_minutes=round)
    return {name: limit or None for name, limit in limits.items()} | _given(grace_minutes=grace)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


ACTIONS = (add, copy, change)
