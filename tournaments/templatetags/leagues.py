"""Filters and tags for a league's pages."""

import json
from datetime import datetime
from typing import Any

from django import template
from django.utils.formats import time_format

from games.wording import words
from tournaments.leagues.boards import Board
from tournaments.models import Entry, Tournament
from tournaments.presenters.dates import moment_title, short_date
from tournaments.presenters.leagues.calendar_links import CalendarLinks, calendar_links
from tournaments.presenters.leagues.cards import shown_cards
from tournaments.presenters.leagues.tables import division_title
from tournaments.selectors.leagues.fixtures import Fixture, Move

register = template.Library()
register.filter(division_title)


@register.filter
def day_and_time(moment: datetime, tournament: Tournament) -> str:
    return moment_title(moment, tournament.club.zone)


@register.filter
def short_day(moment: datetime | None, tournament: Tournament) -> str:
    return short_date(moment.astimezone(tournament.club.zone), "weekday") if moment else ""


@register.filter
def day_and_month(moment: datetime | None, tournament: Tournament) -> str:
    return short_date(moment.astimezone(tournament.club.zone), "day") if moment else ""


@register.filter
def time_of_day(moment: datetime | None, tournament: Tournament) -> str:
    return time_format(moment.astimezone(tournament.club.zone)) if moment else ""


@register.filter
def for_picker(moment: datetime | None, tournament: Tournament) -> str:
    return f"{moment.astimezone(tournament.club.zone):%Y-%m-%dT%H:%M}" if moment else ""


@register.filter
def as_request(move: Move) -> str:
    """The body that asks the API for this move."""
    starts_at = move.starts_at and move.starts_at.isoformat()
    return json.dumps({"starts_at": starts_at, "venue": move.venue})


@register.filter
def side_of(fixture: Fixture, team: Entry) -> int | None:
    return fixture.side_of(team.id)


@register.filter
def calendar_of(tournament: Tournament, team: Entry) -> CalendarLinks:
    return calendar_links(tournament, team.id)


@register.filter
def kind_of(board: Board) -> str:
    return words(board.title)


@register.filter
def is_far_from(move: Move, fixture: Fixture) -> bool:
    return move.is_far_from(fixture.starts_at)


@register.inclusion_tag("leagues/_for_captain.html")
def for_captain(tournament: Tournament, fixture: Fixture, side: int) -> dict[str, Any]:
    """What a captain has to answer or wait for at an open fixture."""
    cards = shown_cards(fixture, fixture.reports)
    return {
        "tournament": tournament,
        "fixture": fixture,
        "opponent": fixture.teams[1 - side],
        "ours": next((card for card in cards if card.result.reporting_side == side), None),
        "theirs": next((card for card in cards if card.result.reporting_side != side), None),
        "we_ask": fixture.move_requests.get(side),
        "they_ask": fixture.move_requests.get(1 - side),
    }
