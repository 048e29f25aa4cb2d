"""The number of queries does not grow with the field."""

from itertools import groupby

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.services.event import (
    DOUBLE,
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    Event,
    swiss,
)
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.matches.services.refereeing import forfeit_seat
from tournaments.services.progress import collect_match


def queries(action):
    """SQLite takes few values at a time, so it splits one bulk write. Those count as one."""
    with CaptureQueriesContext(connection) as made:
        action()
    heads = [query["sql"].partition(" VALUES ")[0] for query in made]
    assert len(heads) < 100
    return sum(1 if h.startswith("INSERT") else len(list(run)) for h, run in groupby(heads))


def costs(cast, entries, stage, **options):
    event = Event(cast, entries, stage, auto_pair=False, play="online", **options)
    caller, tournament = event.caller, event.tournament
    services.start_tournament(caller, tournament)
    counted = {
        "draw": queries(lambda: services.catch_up(event.id)),
        "draft": queries(event.draft),
        "publish": queries(lambda: services.publish_draft(caller, tournament, 1)),
    }
    tournament, match = event.tournament, event.ready()[0].match_id
    forfeit_seat(OPERATOR, match, 0)
    return counted | {
        "collect": queries(lambda: collect_match(match)),
        "standings": queries(lambda: selectors.standings(tournament)),
        "rounds": queries(lambda: selectors.round_sheets(tournament)),
        "bracket": queries(lambda: selectors.bracket(selectors.current_stage(tournament))),
        "sweep": queries(services.behind),
        "log": queries(event.log),
    }


@pytest.mark.parametrize(
    ("stage", "options", "sizes"),
    [
        (swiss(3), {}, (5, 65)),
        (swiss(3), {"rules": PARTNERSHIP, "partnering": "rotating"}, (9, 67)),
        (ROUND_ROBIN | {"groups": 2}, {}, (6, 66)),
        (SINGLE, {}, (8, 64)),
        (DOUBLE, {}, (8, 64)),
    ],
)
def test_a_large_field_takes_as_many_queries_as_a_small_one(cast, stage, options, sizes):
    small, large = (costs(cast, entries, stage, **options) for entries in sizes)
    assert large == small
