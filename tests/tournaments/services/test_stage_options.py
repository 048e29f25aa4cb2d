"""A stage's own rules and minutes, table winners going on, and the consolation."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.base.refusals import Refusal
from games.models import Match
from tests.tournaments.services.event import (
    BLOCK,
    DOUBLE,
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    TRAINS,
    Event,
    arrange,
    refused,
    seeds,
    swiss,
)
from tournaments import selectors, services

LONGER = {"rules": {"target": 300}}
WINNERS = {"advance_by": "table_winners"}
PLATE = SINGLE | {"consolation": True}


def test_caps_byes_and_pads_follow_the_stages_target(cast):
    event = Event(cast, 3, swiss(1), swiss(1, **LONGER)).start()
    event.play_round()
    (table,), (bye,) = event.ready(), event.tables(stage__number=2, status="bye")
    assert (selectors.score_pad(event.pairing(table)).target, bye.scores) == (300, [150])
    event.score(table, [320, 110])
    assert event.row(seeds(table)[0], stage=2).metrics["capped_difference"] == 190


def test_an_online_match_is_dealt_by_the_stages_rules(cast):
    event = Event(cast, 2, SINGLE | LONGER, play="online").start()
    assert Match.objects.get().rules["target"] == 300
    assert event.tournament.game.target == 100


def test_a_default_follows_the_option_that_the_stage_changes(cast):
    event = Event(cast, 0, swiss(1, rules={"set": 9}), rules={"preset": "mexican-train"})
    assert (event.tournament.game.hands, event.tournament.stages.get().game.hands) == (13, 10)


def test_a_stage_has_its_own_minutes(cast):
    event = Event(cast, 2, swiss(1), SINGLE | {"round_minutes": 90}, round_minutes=45).start()

    def minutes_left():
        return round((event.ready()[0].ends_at - timezone.now()) / timedelta(minutes=1))

    assert minutes_left() == 45
    event.play_round()
    assert minutes_left() == 90


def test_the_rules_of_a_stage_can_change_until_it_begins(cast):
    event = Event(cast, 2, swiss(1), SINGLE).start()
    event.do(services.change_tournament, event.tournament, stages=[swiss(1), SINGLE | LONGER])
    with refused("stage_begun"):
        event.do(services.change_tournament, event.tournament, stages=[swiss(1, **LONGER), SINGLE])


@pytest.mark.parametrize(
    ("stages", "settings", "named"),
    [
        ([swiss(1, rules={"preset": "draw"})], {}, ["rules", "preset"]),
        ([swiss(1, rules={"partners": True})], {}, ["rules", "partners"]),
        ([swiss(1, rules={"targte": 5})], {}, ["targte"]),
        ([swiss(1, rules={"target": [1]})], {}, ["target"]),
        ([swiss(1, rules=[300])], {}, ["object"]),
        ([swiss(1, rules={"hand_size": 10})], {"table_size": 4}, ["hand_size", "4 seats"]),
        ([swiss(1, best_of=3)], {"table_size": 4}, ["best_of", "table_size"]),
        ([swiss(1, best_of=2)], {}, ["best_of", "1, 3, 5, 7"]),
        ([swiss(1, final_best_of=3)], {}, ["final_best_of", "knockout"]),
        ([DOUBLE | {"consolation": True}], {}, ["consolation", "single elimination"]),
        ([swiss(1, all_at_once=True)], {}, ["all_at_once", "round robin"]),
        ([SINGLE | WINNERS], {}, ["advance_by", "Swiss"]),
        ([ROUND_ROBIN, SINGLE | WINNERS], {}, ["advance_by", "Swiss"]),
        ([swiss(1), SINGLE | WINNERS | {"advance": 4}], {}, ["advance_by", "(advance)"]),
        ([swiss(1)], {"league_points": {"close_loss": 1}}, ["close_loss", "close_margin"]),
        ([swiss(1)], {"forfeit_score": [20, 40]}, ["forfeit's score", "winner's first"]),
    ],
)
def test_what_cannot_work_together_is_refused_by_name(cast, stages, settings, named):
    with pytest.raises(Refusal) as caught:
        Event(cast, 0, *stages, rules=BLOCK, **settings)
    assert [name for name in named if name not in str(caught.value)] == []


def test_each_tables_winners_go_on_however_well_the_others_did(cast):
    stages = (swiss(1, metrics=["points_for"]), swiss(1, **WINNERS))
    event = Event(cast, 8, *stages, rules=TRAINS, table_size=4, auto_pair=False).start()
    arrange(event, (1, 2, 3, 4), (5, 6, 7, 8))
    event.score(event.table(1), [10, 20, 30, 40])
    event.score(event.table(5), [90, 60, 60, 70])
    assert sorted(seeds(event.draft().sheet.tables[0])) == [1, 6, 7]
    event.score(event.table(5), [50, 60, 60, 70])
    assert sorted(seeds(event.draft().sheet.tables[0])) == [1, 5]


def test_a_bye_and_a_forfeit_go_on_as_winners_and_a_void_table_sends_nobody(cast):
    event = Event(cast, 7, swiss(1), SINGLE | WINNERS, auto_pair=False, bye_result="nothing")
    arrange(event.start(), (1, 2), (3, 4), (5, 6))
    event.beat(2, 1)
    event.score(event.table(3), absent=[True, False])
    event.do(services.void_table, event.pairing(event.table(5)))
    event.publish()
    berths = event.tournament.stages.get(number=2).berths
    assert set(berths.values_list("entry__seed", flat=True)) == {2, 4, 7}


def test_both_rotating_partners_win_their_table(cast):
    stages = (swiss(1), swiss(1, **WINNERS))
    event = Event(cast, 8, *stages, rules=PARTNERSHIP, partnering="rotating").start()
    first = event.ready()
    for table in first:
        event.score(table, [100, 0])
    assert set(seeds(event.ready()[0])) == {seed for each in first for seed in seeds(each)[:2]}


def in_the_consolation(event):
    return {seed for each in event.tables(key__startswith="C") for seed in seeds(each)}


def test_a_seed_that_loses_after_a_bye_joins_the_consolation_and_keeps_its_place(cast):
    event = Event(cast, 6, PLATE).start()
    for winner, loser in [(4, 5), (3, 6), (4, 1), (2, 3), (2, 4)]:
        event.beat(winner, loser)
    places = event.places()
    assert (in_the_consolation(event), event.status) == ({1, 5, 6}, "running")
    event.play_out()
    assert event.places() == places == {2: 1, 4: 2, 1: 3, 3: 3, 5: 5, 6: 5}
    assert sum(row.wins for row in event.standings()) == 5 + 2
    assert [entry.seed for entry in selectors.winners(event.tournament)] == [2]


def test_a_correction_puts_the_new_loser_in_the_consolation(cast):
    event = Event(cast, 4, PLATE).start()
    event.play_round()
    assert in_the_consolation(event) == {3, 4}
    event.beat(4, 1)
    assert in_the_consolation(event) == {1, 3}


def test_a_second_bye_that_a_void_table_gives_leads_to_no_consolation(cast):
    event = Event(cast, 6, PLATE).start()
    event.do(services.void_table, event.pairing(event.table(4, 5)))
    for winner, loser in [(3, 6), (3, 2), (3, 1)]:
        event.beat(winner, loser)
    assert (in_the_consolation(event), event.play_out().status) == ({2, 6}, "finished")
