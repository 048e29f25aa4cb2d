"""Cards, deductions, disqualification and annulment."""

import pytest

from tests.tournaments.api.organiser import Organiser
from tests.tournaments.services.event import (
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    Event,
    refused,
    seeds,
    swiss,
)
from tournaments import selectors, services


@pytest.fixture
def api(cast):
    return Organiser(cast.organiser)


def table_of(api, event, *columns):
    seed_of = {str(entry): seed for seed, entry in event.entries.items()}
    rows = api.rows(f"tournaments/{event.id}/standings/")
    return [(seed_of[row["entry"]], *(row[name] for name in columns)) for row in rows]


def act(api, event, seed, what, status=200, **body):
    return api.send(f"entries/{event.entries[seed]}/{what}/", status, **body)


def test_a_card_changes_no_figure_and_a_deduction_only_league_points(cast, api):
    event = Event(cast, 2, ROUND_ROBIN, league_points={"win": 3, "loss": 1}).start().play_out()
    card = act(api, event, 1, "penalties", 201, card="yellow", reason="Signalling")
    assert (card["card"], card["points"], card["league_points"]) == ("yellow", 0, 0)
    act(api, event, 1, "penalties", 201, league_points=3, card="red", reason="Again")
    assert table_of(api, event, "cards", "metrics") == [
        (2, [], {"league_points": 1, "difference": -50, "points_for": 50}),
        (1, ["yellow", "red"], {"league_points": 0, "difference": 50, "points_for": 100}),
    ]
    cast.organiser.delete(f"tournaments/{event.id}/penalties/{card['id']}/")
    assert event.row(1).cards == ["red"]
    assert event.log()[-2:] == [
        "Round 1: gave Player 1 a red card and a deduction of 3 from the league points.",
        "Round 1: revoked a yellow card for Player 1.",
    ]


@pytest.mark.parametrize("body", [{}, {"points": 0}, {"card": "blue"}, {"league_points": -1}])
def test_a_penalty_must_be_something(cast, api, body):
    act(api, Event(cast, 2, swiss(1)).start(), 1, "penalties", 400, reason="Late", **body)


def test_the_disqualified_come_last_and_their_results_stand(cast, api):
    event = Event(cast, 4, ROUND_ROBIN).start().play_out()
    before = table_of(api, event, "place", "wins", "decided_by")
    act(api, event, 1, "disqualify", 400)
    entry = act(api, event, 1, "disqualify", reason="Marked tiles")
    assert (entry["withdrawn"], entry["disqualified"]) == (True, True)
    assert table_of(api, event, "place", "wins", "losses", "disqualified", "decided_by") == [
        (2, 1, 2, 1, False, None),
        (3, 2, 1, 2, False, "wins"),
        (4, 3, 0, 3, False, "wins"),
        (1, 4, 3, 0, True, "disqualified"),
    ]
    assert [entry.seed for entry in selectors.winners(event.tournament)] == [2]
    act(api, event, 1, "reinstate")
    assert table_of(api, event, "place", "wins", "decided_by") == before


def test_a_knockout_closes_up_and_the_disqualified_fall_below_those_who_missed_the_cut(cast):
    event = Event(cast, 5, ROUND_ROBIN, SINGLE | {"advance": 4}).start().play_out()
    event.do(services.disqualify_entry, event.entry(2), "Abuse")
    assert event.places() == {1: 1, 3: 2, 4: 2, 5: 4, 2: 5}
    assert [row.decided_by for row in event.standings()] == [
        *(None, "knockout", None, "stage", "disqualified")
    ]


def test_the_next_in_the_group_takes_the_place_of_one_who_is_disqualified(cast):
    event = Event(cast, 6, ROUND_ROBIN | {"groups": 2}, SINGLE | {"advance": 2}, auto_pair=False)
    event.start()
    for _ in range(3):
        event.publish()
        event.play_round()
    event.do(services.disqualify_entry, event.entry(1), "Abuse")
    assert (event.row(4).group_place, event.row(1).group_place) == (1, 3)
    assert sorted(seeds(event.draft().sheet.tables[0])) == [2, 4]


def test_typing_a_name_at_the_door_does_not_undo_a_disqualification(cast):
    event = Event(cast, 4, swiss(2)).start()
    event.do(services.disqualify_entry, event.entry(1), "Abuse")
    with refused("must_reinstate"):
        event.do(services.add_walk_in, event.tournament, ["Player 1"])


@pytest.mark.parametrize("all_at_once", [False, True])
def test_an_annulled_entrys_tables_are_sit_outs_played_or_not(cast, api, all_at_once):
    stage = ROUND_ROBIN | {"all_at_once": all_at_once}
    event = Event(cast, 4, stage, league_points={"win": 2, "loss": 1}).start()
    for table in event.tables(round__number=1):
        event.beat(*sorted(seeds(table)))
    assert act(api, event, 1, "withdraw", annul=True)["annulled"]
    assert event.play_out().status == "finished"
    assert table_of(api, event, "place", "played", "wins", "losses") == [
        (2, 1, 2, 2, 0),
        (3, 2, 2, 1, 1),
        (4, 3, 2, 0, 2),
    ]
    assert [row.metrics["league_points"] for row in event.standings()] == [4, 3, 2]
    own = api.rows(f"tournaments/{event.id}/pairings/", entry=event.entries[1])
    assert [each["annulled"] for each in own] == [True] * 3


@pytest.mark.parametrize("all_at_once", [False, True])
def test_reinstating_brings_back_the_results_and_the_open_tables(cast, api, all_at_once):
    event = Event(cast, 4, ROUND_ROBIN | {"all_at_once": all_at_once}).start()
    for table in event.tables(round__number=1):
        event.beat(*sorted(seeds(table)))
    before = event.standings(), event.meetings(status="ready")
    act(api, event, 1, "withdraw", annul=True)
    act(api, event, 1, "reinstate")
    assert (event.standings(), event.meetings(status="ready")) == before


def test_an_annulment_leaves_an_earlier_stage_as_it_was(cast):
    event = Event(cast, 4, ROUND_ROBIN, ROUND_ROBIN | {"advance": 3}).start()
    for _ in range(3):
        event.play_round()
    event.do(services.withdraw_entry, event.entry(1), annul=True)
    assert (event.places(1), list(event.places())) == ({1: 1, 2: 2, 3: 3, 4: 4}, [2, 3, 4])
    with refused("cannot_annul"):
        event.do(services.withdraw_entry, event.entry(4), annul=True)


@pytest.mark.parametrize(
    ("stage", "settings"),
    [(swiss(2), {}), (SINGLE, {}), (ROUND_ROBIN, {"rules": PARTNERSHIP, "partnering": "rotating"})],
)
def test_only_a_round_robin_of_fixed_entries_is_annulled(cast, api, stage, settings):
    event = Event(cast, 4, stage, **settings).start()
    act(api, event, 1, "withdraw", 422, annul=True)
    assert not event.entry(1).withdrawn
