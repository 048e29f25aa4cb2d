"""Filters and tags for the pages and the printouts."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.conf import settings
from django.core.paginator import Page

from tournaments.presenters.bracket_pictures import knockout_title
from tournaments.presenters.clocks import seconds_left, shared_clock
from tournaments.presenters.dates import event_day, short_date, when_and_where
from tournaments.presenters.offers import clock_title
from tournaments.presenters.regions import rating_of
from tournaments.presenters.rulebook import game_title
from tournaments.presenters.seating import group_title, round_title, table_title
from tournaments.selectors import Entrant, Table
from tournaments.standings.score_text import dashed

register = template.Library()
register.filter(clock_title)
register.filter(seconds_left)
register.filter(shared_clock)
register.filter(event_day)
register.filter(short_date)
register.filter(game_title)
register.filter(rating_of)
register.filter(when_and_where)
register.filter(knockout_title)
register.filter(group_title)
register.filter(round_title)
register.filter(table_title)


@register.filter
def match_scores(matches: Sequence[Sequence[int]]) -> str:
    return ", ".join(map(dashed, matches))


@register.filter
def sides_with_scores(table: Table) -> list[tuple[tuple[Entrant, ...], int | None, bool]]:
    """Each side with its confirmed score, if any, and whether it came first."""
    unknown = [None] * len(table.sides)
    lines = zip(table.sides, table.played_scores, table.places or unknown, strict=False)
    return [(side, score, place == 1) for side, score, place in lines]


@register.inclusion_tag("web/_pager.html", takes_context=True)
def pager(context: template.Context, page: Page[Any] | str, name: str = "page") -> dict[str, Any]:
    """Links to the pages on either side. `name` is the list's number in the query string."""
    if not isinstance(page, Page):  # the view has shown its rows whole
        return {}

    def query(number: int) -> str:
        asked = context["request"].GET.copy()
        asked[name] = number
        return str(asked.urlencode())

    return {
        "page": page,
        "previous": page.has_previous() and query(page.number - 1),
        "next": page.has_next() and query(page.number + 1),
    }


@register.simple_tag
def site_url() -> str:
    return str(settings.SITE_URL)
