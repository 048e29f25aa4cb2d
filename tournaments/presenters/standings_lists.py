"""The standings that an address can ask for besides everyone's: a tag's, or the teams'."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.http import HttpRequest

from tournaments import selectors
from tournaments.clubs.names import MAX_NAME, label
from tournaments.models import Stage, Tournament
from tournaments.presenters.query_string import asked_page
from tournaments.presenters.regions import figure, has_decimal_comma
from tournaments.presenters.standings import rank_table, signed
from tournaments.selectors import TeamStanding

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


def asked_list(
    request: HttpRequest, tournament: Tournament, stage: Stage | None, *, whole: bool = False
) -> dict[str, Any]:
    """The `teams`, or a `tag` and its `rankings`; a `page` of them, unless they are wanted whole.

    Empty if the address asks for neither.
    """
    number = stage.number if stage else None
    if "teams" in request.GET:
        teams, comma = (
            selectors.team_standings(tournament, number),
            has_decimal_comma(tournament.club),
        )
        page = asked_page(request, teams, len(teams) if whole else 0)
        rows = [
            TeamRow(t, figure(t.points_against, comma), signed(t.difference, comma)) for t in page
        ]
        return {"by_team": True, "page": page, "teams": rows}
    if not (typed := request.GET.get("tag", "")[:MAX_NAME]):
        return {}
    tag, count = (
        selectors.tag_named(tournament, typed),
        selectors.standings_length(tournament, number, typed),
    )
    page = asked_page(request, range(count), count if whole else 0)
    shown = slice(max(page.start_index() - 1, 0), page.end_index())
    found = selectors.standings_slice(tournament, number, shown, typed)
    rankings = [rank_table(tournament.club, found, label(tag.name))] if found else []
    return {"tag": tag, "page": page, "rankings": rankings}
