import json
from pathlib import Path

import pytest

from tests.tournaments.services.event import DOUBLE, SINGLE, Event, refused, seeds, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.pairing import LoserOf, Seed, WinnerOf

LINES = (Path(__file__).parents[2] / "cases" / "brackets.jsonl").read_text().splitlines()
CASES = [case for case in map(json.loads, LINES) if case["entries"] in (3, 5)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['format']}-{case['entries']}")
def test_stored_knockouts_agree_with_an_independent_implementation(cast, case):
    stage = {"format": case["format"], "third_place": case.get("third_place", False)}
    event = Event(cast, case["entries"], stage).start()
    opening = [tuple(seed for seed in pair if seed) for pair in case["first_round"]]
    assert event.meetings(round__number=1) == opening
    event.play_out()
    assert len(event.tables(status="finished")) == case["matches"]
    assert [place for _, place in sorted(event.places().items())] == case["places"]


def test_a_match_opens_as_soon_as_both_its_sides_are_known(cast):
    event = Event(cast, 8, SINGLE).start()
    event.beat(1, 8)
    assert (event.table(1).status, event.table(1).names) == ("waiting", ["Player 1", ""])
    with refused("not_ready"):
        event.score(event.table(1), [100, 0])
    event.beat(4, 5)
    assert event.meetings(status="ready") == [(2, 7), (3, 6), (1, 4)]
    assert [row.entry.seed for row in event.standings() if not row.still_in] == [5, 8]


def test_a_knockout_refuses_a_tie(cast):
    event = Event(cast, 2, SINGLE).start()
    with refused("tie_not_allowed"):
        event.score(event.table(1), [70, 70])


def test_a_correction_that_keeps_the_winner_changes_nothing_else(cast):
    event = Event(cast, 4, SINGLE).start().play_out()
    final = event.table(1, 2)
    event.beat(1, 4, by=(120, 3))
    assert (event.table(1, 2), event.status) == (final, "finished")


def test_a_correction_moves_the_new_winner_into_a_match_that_has_not_begun(cast):
    event = Event(cast, 4, SINGLE, play="online").start()
    event.play_round()
    dealt = event.table(1, 2)
    event.beat(4, 1)
    (final,) = event.ready()
    assert (final.id, seeds(final)) == (dealt.id, (4, 2))
    assert final.match_id not in (None, dealt.match_id)


def test_a_correction_voids_later_matches_only_on_confirmation(cast):
    event = Event(cast, 8, SINGLE).start().play_out()
    first, semi_final, final = event.table(1, 8), event.table(1, 4), event.table(1, 2)
    preview = selectors.consequences(event.caller, event.pairing(first), [0, 100])
    assert (preview.voided, preview.reseated) == ([semi_final, final], [])
    with refused("has_dependants") as caught:
        event.beat(8, 1)
    assert caught.value.facts == {"dependants": [str(semi_final.id), str(final.id)]}
    assert event.places()[1] == 1

    event.beat(8, 1, void_dependants=True)
    assert (event.status, event.meetings(status="ready")) == ("running", [(8, 4)])
    assert event.table(2, 3).status == "finished"
    kinds = [result.kind for result in selectors.result_history(event.pairing(final))]
    assert kinds == ["played", "void"]
    assert event.play_out().places()[2] == 1


@pytest.mark.parametrize("begin", ["report", "hand"])
def test_a_report_or_a_hand_means_that_a_match_has_begun_and_goes_with_it(cast, begin):
    event = Event(cast, 4, SINGLE).start()
    event.play_round()
    final, player = event.pairing(event.table(1, 2)), Caller(player_id=event.player(2))
    if begin == "report":
        services.enter_result(player, final, [0, 100])
    else:
        services.add_hand(player, final, [0, 30], 0)
    with refused("has_dependants"):
        event.beat(4, 1)
    event.beat(4, 1, void_dependants=True)
    assert (event.table(4, 2).reports, selectors.score_pad(final).hands) == ((), [])


def test_scores_typed_for_sides_that_have_since_changed_are_stale(cast):
    event = Event(cast, 4, SINGLE).start()
    event.play_round()
    seen = event.table(1, 2)
    event.beat(4, 1)
    with refused("stale"):
        event.score(seen, [100, 0], sides=seen.side_ids)


def test_correcting_the_first_final_brings_the_second_in_and_takes_it_out(cast):
    event = Event(cast, 2, DOUBLE).start().play_out()
    (final,) = event.tables(key="F1")
    event.score(final, [0, 100])
    assert ([table.key for table in event.ready()], event.status) == (["F2"], "running")
    event.score(event.tables(key="F1")[0], [100, 0])
    assert (event.tables(key="F2"), event.status) == ([], "finished")


def test_the_bracket_says_what_feeds_each_match(cast):
    event = Event(cast, 3, DOUBLE).start()
    event.beat(3, 2)
    cells = {
        cell.key: cell for cell in selectors.bracket(selectors.current_stage(event.tournament))
    }
    assert [(slot.feed, slot.seed, slot.score, slot.won) for slot in cells["W1-2"].slots] == [
        (Seed(2), 2, 40, False),
        (Seed(3), 3, 100, True),
    ]
    assert [slot.feed for slot in cells["L2-1"].slots] == [LoserOf("W2-1"), WinnerOf("L1-1")]
    assert [slot.entry and slot.entry.name for slot in cells["L2-1"].slots] == [None, "Player 2"]


def test_a_later_stage_takes_the_best_who_are_still_there(cast):
    event = Event(cast, 6, swiss(1), SINGLE | {"advance": 2}, auto_pair=False).start()
    event.publish()
    for winner, lost_with in [(3, 0), (1, 10), (2, 20)]:
        event.beat(winner, winner + 3, by=(100, lost_with))
    assert seeds(event.draft().sheet.tables[0]) == (3, 1)
    assert event.standings(stage=2) == []
    event.do(services.withdraw_entry, event.entry(1))
    event.play_out()
    assert [(row.entry.seed, row.place, row.wins, row.decided_by) for row in event.standings()] == [
        (2, 1, 2, None),
        (3, 2, 1, "knockout"),
        (1, 3, 1, "stage"),
        (5, 4, 0, "wins"),
        (4, 5, 0, "capped_difference"),
        (6, 6, 0, "capped_difference"),
    ]


def test_a_change_of_play_reaches_the_matches_that_have_not_opened(cast):
    event = Event(cast, 4, SINGLE).start()
    event.do(services.change_tournament, event.tournament, play="online")
    assert [table.play for table in event.tables()] == ["table", "table", "online"]
    event.play_round()
    assert event.ready()[0].match_id


@pytest.mark.parametrize("entries", [3, 5, 6])
def test_a_knockout_that_is_over_stays_at_the_round_of_its_final(cast, entries):
    event = Event(cast, entries, SINGLE | {"consolation": True}).start().play_out()
    last = selectors.current_round(event.tournament)
    assert last.pairings.filter(result__kind="played").exists()
