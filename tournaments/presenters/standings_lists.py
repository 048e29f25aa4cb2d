"""The standings that an address asks for: everyone's, a tag's, or the teams'."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.http import HttpRequest

from tournaments import selectors
from tournaments.clubs.names import MAX_NAME, label
from tournaments.models import Stage, Tournament
from tournaments.presenters.query_string import asked_page, rows_of
from tournaments.presenters.regions import figure, has_decimal_comma
from tournaments.presenters.standings import group_tables, rank_table, signed
from tournaments.selectors import TeamStanding
from tournaments.selectors.tournaments import current_stage

MOST_TAGS_OFFERED = 30


@dataclass(frozen=True, slots=True)
class TeamRow:
    team: TeamStanding
    points_against: str
    difference: str


def lists_on_offer(tournament: Tournament) -> dict[str, Any]:
    """For web/_standings_lists.html."""
    tags = islice(selectors.entry_tags(tournament).values(), MOST_TAGS_OFFERED)
    return {"tags": list(tags), "has_teams": selectors.has_teams(tournament)}


def asked_standings(
    request: HttpRequest, tournament: Tournament, stage: Stage | None, *, whole: bool = False
) -> dict[str, Any]:
    """The `teams`, or else `rankings` and any `tag`. A `page` of them, unless wanted `whole`."""
    number, typed = stage.number if stage else None, request.GET.get("tag", "")[:MAX_NAME]
    if "teams" in request.GET:
        return _teams(request, tournament, number, whole)
    if not typed and (groups := group_tables(tournament, stage or current_stage(tournament))):
        return {"rankings": groups}
    tag = selectors.tag_named(tournament, typed) if typed else None
    count = selectors.standings_length(tournament, number, typed)
    page = asked_page(request, range(count), count if whole else 0)
    rows = selectors.standings_slice(tournament, number, rows_of(page), typed)
    ranking = rank_table(tournament.club, rows, label(tag.name) if tag else "")
    return {"tag": tag, "page": page, "rankings": [ranking] if rows else []}


def _teams(
    request: HttpRequest, tournament: Tournament, stage: int | None, whole: bool
) -> dict[str, Any]:
    teams, comma = selectors.team_standings(tournament, stage), has_decimal_comma(tournament.club)
    page = asked_page(request, teams, len(teams) if whole else 0)
    rows = [TeamRow(t, figure(t.points_against, comma), signed(t.difference, comma)) for t in page]
    return {"by_team": True, "page": page, "teams": rows}
