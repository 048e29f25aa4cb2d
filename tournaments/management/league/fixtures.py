"""The fixture list, and changes to it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tournaments import selectors
from tournaments.accounts.callers import OPERATOR
from tournaments.formats import SKIP_DATES
from tournaments.management.league.arguments import (
    Away,
    Home,
    LeagueName,
    OneTeam,
    find_fixture,
    find_league,
    find_team,
)
from tournaments.management.reports import Report, Row, listing, shown
from tournaments.management.tournament.arguments import done
from tournaments.management.tournament.stages import typed_day, typed_moment
from tournaments.selectors.leagues.fixtures import Fixture, by_date, fixture_of, season
from tournaments.services.leagues import nights
from tournaments.services.leagues.moving import Wanted, move_fixture

COLUMNS = {
    "Round": "round",
    "When": "starts_at",
    "Home": "home",
    "Away": "away",
    "Score": "score",
    "Venue": "venue",
    "State": "state",
}


def fixtures(
    league: LeagueName,
    team: OneTeam = None,
    division: Annotated[int | None, Option(help="Only this division's.")] = None,
    waiting: Annotated[
        bool, Option("--waiting", help="Only cards that are overdue, unconfirmed or disputed.")
    ] = False,
) -> Report:
    """List the fixtures and results, by date."""
    found = find_league(league)
    rows = [
        fixture_row(each)
        for each in by_date(season(found, find_team(found, team).id if team else None))
        if not each.is_free_week and division in (None, each.group)
        if not waiting or each.is_overdue or each.reports
    ]
    return listing(rows, COLUMNS, "There are none.")


def move(
    league: LeagueName,
    home: Home,
    away: Away,
    to: Annotated[
        str | None, Option(metavar="TIME", help='Such as "2027-03-05 20:30"; none postpones it.')
    ] = None,
    venue: Annotated[str | None, Option(help="Empty for the home team's.")] = None,
) -> Report:
    """Move a fixture to another night or venue, or postpone it."""
    pairing, wanted = find_fixture(find_league(league), home, away), Wanted()
    if to is not None:
        wanted["starts_at"] = typed_moment(to)
    if venue is not None:
        wanted["venue"] = venue
    move_fixture(OPERATOR, pairing, **wanted)
    row = fixture_row(fixture_of(pairing))
    when = shown(row["starts_at"]) or "postponed"
    return Report(
        row, [shown([f"{row['home']} – {row['away']}: {when}", row["venue"]]).strip(", ")]
    )


def strike_out(
    league: LeagueName,
    dates: Annotated[list[str], Argument(metavar="DATE...", help="Such as 2027-12-23.")],
    undo: Annotated[bool, Option("--undo", help="Put them back instead.")] = False,
) -> Report:
    """Play no round on these dates. The later rounds each move on by one night."""
    found, days = find_league(league), list(map(typed_day, dates))
    stage = selectors.current_stage(found)
    nights.strike_out(OPERATOR, stage, [] if undo else days, put_back=days)
    stage.refresh_from_db()
    skipped = stage.plan[SKIP_DATES]
    return done(found, f"Struck out: {shown(skipped) or 'nothing'}.", skip_dates=skipped)


def calendar(
    league: LeagueName,
    file: Annotated[Path, Argument(help="Such as fixtures.ics.")],
    team: OneTeam = None,
) -> Report:
    """Write the fixtures to an iCalendar file."""
    from tournaments.presenters.leagues.calendar import calendar_of  # icalendar is slow to load

    found = find_league(league)
    own = find_team(found, team) if team else None
    file.write_bytes(calendar_of(found, season(found, own.id if own else None), own))
    return Report({"file": str(file)}, [f"Wrote {file}."])


def fixture_row(fixture: Fixture) -> Row:
    return {
        "id": fixture.id,
        "round": fixture.round,
        "group": fixture.group,
        "starts_at": fixture.starts_at,
        "home": fixture.home and fixture.home.name,
        "away": fixture.away and fixture.away.name,
        "venue": fixture.venue,
        "scores": fixture.scores or None,
        "score": "-".join(map(str, fixture.scores or ())),
        "state": _state(fixture),
    }


def _state(fixture: Fixture) -> str:
    if fixture.is_annulled:
        return "annulled"
    if fixture.reports:
        return "disputed" if fixture.is_disputed else "unconfirmed"
    return "overdue" if fixture.is_overdue else fixture.kind or ""


ACTIONS = (fixtures, move, strike_out, calendar)
