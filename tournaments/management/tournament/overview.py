"""A tournament as a whole: where it has got to, its rules, its log, and its end."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from typing import Annotated, Any

from django.core.management import CommandError
from django.db.models import Count
from typer import Argument, Option

from games.engine.variants import preset_named
from games.management.options import as_typed
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.league.boards import boards_text
from tournaments.management.naming import TournamentName, find_club, find_tournament
from tournaments.management.reports import Report, confirmed_by, facts, listing
from tournaments.management.tournament.arguments import done, next_line, state_of
from tournaments.management.tournament.sheets import round_title
from tournaments.management.tournament.stages import stage_text
from tournaments.models import Play, Tournament
from tournaments.presenters.dates import event_day, when_and_where
from tournaments.presenters.rulebook import Chapter, game_rules, game_title, rulebook


def list_(club: Annotated[str | None, Argument(help="Only this club's.")] = None) -> Report:
    """List the tournaments, newest first."""
    found = selectors.organised_tournaments(OPERATOR).annotate(entry_count=Count("entries"))
    rows = [
        {
            "id": each.id,
            "club": each.club.slug,
            "slug": each.slug,
            "name": each.name,
            "preset": each.rules["preset"],
            "entries": each.entry_count,
            "status": each.status,
            "starts_at": each.starts_at,
            "venue": each.venue,
            "day": event_day(each, "Y-m-d") or None,
        }
        for each in (found if club is None else found.filter(club=find_club(club)))
    ]
    columns = {key.capitalize(): key for key in ("club", "slug", "name", "entries", "status")}
    return listing(
        rows, columns | {"Game": "preset", "Day": "day"}, "There are no tournaments yet."
    )


def show(tournament: TournamentName) -> Report:
    """Show the settings, where things stand, and what to do next."""
    return overview(find_tournament(tournament))


def rules(tournament: TournamentName) -> Report:
    """Print the rules in plain words, for the notice board."""
    event = find_tournament(tournament)
    chapters = rulebook(event)
    data = {"rules": event.rules, "description": game_rules(event)}
    lines = [*filter(None, [event.name, when_and_where(event)]), *chain(*map(_chapter, chapters))]
    return Report(data | {"chapters": list(map(asdict, chapters))}, lines)


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield from ("", chapter.title, *(f"- {sentence}" for sentence in chapter.sentences))
    if chapter.metrics:
        yield "- Places go by these, in order:"
    for number, metric in enumerate(chapter.metrics, start=1):
        yield f"  {number}. {metric.label}. {metric.explanation}"


def log(
    tournament: TournamentName,
    last: Annotated[int | None, Option(min=1, max=10**6, help="Only the latest lines.")] = None,
) -> Report:
    """Show who did what, oldest first."""
    entries = selectors.log_entries(OPERATOR, find_tournament(tournament))[:last]
    rows = [
        {
            "id": line.id,
            "public": line.public,
            "ids": asdict(line.ids),
            "number": line.number,
            "at": line.at,
            "actor": line.actor,
            "action": line.action,
            "text": str(line.phrase),
            "reason": line.reason,
        }
        for line in reversed(selectors.log_lines(entries))
    ]
    columns = {"Line": "number", "When": "at", "Who": "actor", "What": "text", "Reason": "reason"}
    return listing(rows, columns, "The log is empty.")


def erase_reason(
    tournament: TournamentName,
    line: Annotated[int, Argument(help="The line of the log that gives the reason.")],
) -> Report:
    """Blank a reason that should not be kept."""
    event = find_tournament(tournament)
    entry = selectors.log_entries(OPERATOR, event).filter(number=line).first()
    if entry is None or entry.remark_id is None:
        raise CommandError(f"The log has no line {line} with a reason.")
    services.erase_reason(OPERATOR, event, entry.remark_id)
    return done(event, f"Erased the reason on line {line}.")


def close(
    tournament: TournamentName,
    void_open: Annotated[bool, Option("--void-open", help="Void the tables still open.")] = False,
) -> Report:
    """Finish now, with the standings as they are."""
    event = find_tournament(tournament)
    with confirmed_by("--void-open", "tables_open"):
        services.close_tournament(OPERATOR, event, void_open=void_open)
    return done(event, f"Closed {event}.")


def reopen(tournament: TournamentName) -> Report:
    """Go on with a tournament that was closed early."""
    event = find_tournament(tournament)
    services.reopen_tournament(OPERATOR, event)
    return done(event, f"Reopened {event}.")


def overview(tournament: Tournament) -> Report:
    data: dict[str, Any] = state_of(tournament) | {
        "name": tournament.name,
        "rules": tournament.rules,
        "boards": tournament.boards,
        "season": tournament.season_id,
        "stages": services.stage_specs(tournament),
        **tournament.settings,
        "entries": tournament.entries.count(),
        "playing": selectors.playing_entries(tournament).count(),
        "warnings": list(map(str, selectors.setup_warnings(tournament))),
    }
    warnings = [f"Warning: {warning}" for warning in data["warnings"]]
    return Report(data, [*facts(_facts(tournament, data)), *warnings, next_line(data)])


def _facts(tournament: Tournament, data: dict[str, Any]) -> dict[str, object]:
    round = selectors.current_round(tournament)
    stages = {
        f"Stage {stage.number}": f"{stage_text(stage)}, ranked by {', '.join(stage.metrics)}"
        for stage in tournament.stages.all()
    }
    return {
        "Tournament": f"{tournament.name} ({data['club']}/{data['slug']})",
        "Status": [tournament.status, *([round_title(round).lower()] if round else [])],
        "Starts": tournament.starts_at,
        "Venue": tournament.venue,
        "Season": tournament.season,
        "Game": _game(tournament),
        "Boards": " ".join(map(boards_text, tournament.boards or ())),
        **stages,
        "Tables": _tables(tournament),
        "Rounds": _rounds(tournament),
        "Bye": _bye(tournament),
        "Forfeit": "–".join(map(str, tournament.forfeit_score or ())),
        "League points": [
            f"{name}={points}"
            for name, points in (tournament.league_points or {}).items()
            if points
        ],
        "Entries": f"{data['entries']}, of which {data['playing']} playing",
        "Check-in": tournament.check_in,
    }


def _bye(tournament: Tournament) -> list[str]:
    points = [] if tournament.bye_points is None else [f"{tournament.bye_points} points"]
    return points if tournament.bye_result == "win" else [tournament.bye_result, *points]


def _game(tournament: Tournament) -> list[str]:
    preset = preset_named(tournament.rules["preset"])
    title = game_title(tournament.rules)
    return [title] + [
        as_typed(name, value)
        for name, value in tournament.rules.items()
        if value != title
        and ((name == "target" and value) or value != preset.defaults.get(name, value))
    ]


def _tables(tournament: Tournament) -> list[str]:
    parts = [tournament.get_play_display().lower()]
    if tournament.game.partners and not tournament.is_league:
        parts.append("a new partner each round" if tournament.rotating else "fixed pairs")
    if tournament.table_size > 2:
        parts.append(f"up to {tournament.table_size} sides")
    if tournament.play == Play.ONLINE and tournament.move_seconds:
        parts.append(f"{tournament.move_seconds} s a move")
        parts.append(f"{tournament.grace_minutes} min of grace")
    return parts


def _rounds(tournament: Tournament) -> list[str]:
    drawn = "published as they are drawn" if tournament.auto_pair else "drawn as drafts"
    return [drawn, *([f"{tournament.round_minutes} min each"] if tournament.round_minutes else [])]


ACTIONS = (list_, show, rules, log, erase_reason, close, reopen)
