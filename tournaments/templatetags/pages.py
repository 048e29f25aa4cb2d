"""Filters for the public pages and the printouts."""

from django import template

from tournaments.presenters.bracket_pictures import knockout_title
from tournaments.presenters.rulebook import game_title
from tournaments.selectors import Entrant, Table

register = template.Library()
register.filter(game_title)
register.filter(knockout_title)


@register.filter
def sides_with_scores(table: Table) -> list[tuple[tuple[Entrant, ...], int | None, bool]]:
    """Each side with its confirmed score, if any, and whether it came first."""
    unknown = [None] * len(table.sides)
    lines = zip(table.sides, table.scores or unknown, table.places or unknown, strict=False)
    return [(side, score, place == 1) for side, score, place in lines]
