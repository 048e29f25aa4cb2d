from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.admin.organiser import address
from tests.tournaments.admin.world import ONLY_A_LEAGUES, routes
from tests.tournaments.services.event import DOUBLE, PARTNERSHIP, Event, swiss
from tournaments.seasons.services.seasons import add_season


def counts(admin, event, pages=None):
    """The queries of every route that the tournament has, before and after each step of a round."""
    found = {}
    event.cast.player("Not entered")
    season = add_season(event.caller, event.cast.club, name="Winter")

    def count(moment, pairing=None, only=None):
        values = {"slug": "harbour", "tournament_id": event.id, "kind": "csv"}
        values |= {
            "entry_id": event.entries[1],
            "player_id": event.player(1),
            "pairing_id": pairing,
            "season_id": season.id,
        }
        for pattern, names in routes():
            is_list = pattern.name.endswith("changelist")
            if pattern.name == "export_club":  # it has every event and season, so it does grow
                continue
            if pattern.name in only if only else names or is_list:
                url = address(pattern.name, *(values[name] for name in names))
                with CaptureQueriesContext(connection) as queries:
                    status = admin.client.get(url + "?club=harbour" * is_list).status_code
                found[moment, pattern.name] = (status, len(queries))

    count("before", only=("control", "entries"))
    event.start()
    count("draft", only=("control", "bracket"))
    event.publish()
    table = event.ready()[0]
    event.score(table, [100, 40])
    count("running", table.id, pages)
    return found


def test_no_page_of_a_swiss_takes_more_queries_for_a_larger_field(cast, admin):
    settings = {"rules": PARTNERSHIP, "partnering": "rotating", "auto_pair": False}
    small, large = (counts(admin, Event(cast, size, swiss(4), **settings)) for size in (11, 35))
    assert small == large
    assert {key for key, (status, _) in large.items() if status != 200} == {
        ("draft", "bracket"),
        *(("running", name) for name in ("bracket", *ONLY_A_LEAGUES)),
    }


def test_a_knockouts_pages_do_not_grow_with_it(cast, admin):
    pages = ("control", "bracket", "standings", "table", "print_bracket")
    events = (Event(cast, size, DOUBLE, auto_pair=False) for size in (7, 19))
    small, large = (counts(admin, event, pages) for event in events)
    assert small == large
    assert {status for status, _ in large.values()} == {200}
