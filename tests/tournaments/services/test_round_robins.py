import json
from collections import Counter
from pathlib import Path

from tests.tournaments.services.event import (
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    Event,
    refused,
    seeds,
)
from tournaments import selectors, services

BERGER = json.loads((Path(__file__).parents[2] / "cases" / "berger.json").read_text())


def test_the_stored_rounds_are_the_berger_tables(cast):
    event = Event(cast, 6, ROUND_ROBIN).start().play_out()
    drawn = [[list(pair) for pair in event.meetings(round__number=n)] for n in range(1, 6)]
    assert drawn == BERGER["6"]


def test_a_sit_out_scores_nothing(cast):
    event = Event(cast, 3, ROUND_ROBIN | {"cycles": 2}).start().play_out()
    assert Counter(event.meetings(status="bye")) == {(1,): 2, (2,): 2, (3,): 2}
    assert [(row.wins, row.losses) for row in event.standings()] == [(4, 0), (2, 2), (0, 4)]


def test_those_due_to_meet_one_who_has_withdrawn_get_walkovers(cast):
    event = Event(cast, 4, ROUND_ROBIN).start()
    event.do(services.withdraw_entry, event.entry(1))
    event.play_out()
    kinds = [table.result.kind for table in event.tables() if 1 in seeds(table)]
    assert kinds == ["played", "forfeit", "forfeit"]


def test_a_latecomer_takes_the_free_place_of_an_odd_field_and_nobody_else_can(cast):
    event = Event(cast, 3, ROUND_ROBIN).start()
    event.enter()
    with refused("too_late"):
        event.enter()
    met = [frozenset(pair) for pair in event.play_out().meetings(status="finished")]
    assert len(met) == len(set(met)) == 5


def test_group_winners_are_seeded_above_the_runners_up(cast):
    event = Event(cast, 6, ROUND_ROBIN | {"groups": 2}, SINGLE | {"advance": 4}).start().play_out()
    groups = selectors.group_standings(event.tournament, selectors.get_stage(event.tournament, 1))
    assert {n: [row.entry.seed for row in rows] for n, rows in groups.items()} == {
        1: [1, 4, 5],
        2: [2, 3, 6],
    }
    rows = event.standings(stage=1)
    assert [row.group_place for row in rows] == [1, 1, 2, 2, 3, 3]
    assert [row.decided_by for row in rows][1:3] == ["lot", "group_place"]
    for semi_final in event.meetings(stage__number=2, round__number=1):
        assert [seed <= 2 for seed in semi_final] == [True, False]


def test_with_rotating_partners_everyone_partners_everyone_once(cast):
    event = Event(cast, 5, ROUND_ROBIN, rules=PARTNERSHIP, partnering="rotating").start().play_out()
    sides = [side for table in event.tables(status="finished") for side in table.side_ids]
    assert len({frozenset(side) for side in sides}) == len(sides) == 10


def test_a_swap_in_round_one_holds_for_the_whole_schedule(cast):
    event = Event(cast, 4, ROUND_ROBIN, auto_pair=False).start()
    pair = event.entries[1], event.entries[2]
    event.do(services.swap_in_draft, event.tournament, event.draft().version, *pair)
    event.publish()
    event.play_round()
    with refused("fixed_schedule"):
        event.do(services.swap_in_draft, event.tournament, event.draft().version, *pair)
    assert len({frozenset(pair) for pair in event.play_out().meetings()}) == 6


def test_one_who_checks_out_forfeits_the_rounds_until_back(cast):
    event = Event(cast, 4, ROUND_ROBIN).start()
    event.do(services.check_in, event.tournament, [event.entries[1]], present=False)
    event.play_round()
    assert event.log()[-1].endswith("forfeited by Player 1.")
    event.do(services.check_in, event.tournament, [event.entries[1]])
    kinds = [table.result.kind for table in event.play_out().tables() if 1 in seeds(table)]
    assert kinds == ["played", "forfeit", "played"]


def test_a_rotating_player_who_checks_out_is_not_seated(cast):
    event = Event(cast, 8, ROUND_ROBIN, rules=PARTNERSHIP, partnering="rotating").start()
    event.do(services.check_in, event.tournament, [event.entries[2]], present=False)
    event.play_round()
    drawn = [seed for each in event.meetings(round__number=2) for seed in each]
    assert (sorted(drawn), len(event.ready())) == ([1, 3, 4, 5, 6, 7, 8], 1)


def test_the_schedule_waits_while_everyone_is_checked_out(cast):
    event = Event(cast, 4, ROUND_ROBIN).start()
    event.do(services.check_in, event.tournament, list(event.entries.values()), present=False)
    event.play_round()
    assert (event.status, event.tournament.rounds.count()) == ("running", 1)
