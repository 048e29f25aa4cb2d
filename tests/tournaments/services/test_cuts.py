"""From one stage into a knockout: group-mates are parted, and a play-off can overrule a lot."""

import pytest

from tests.tournaments.services.event import ROUND_ROBIN, SINGLE, Event, refused, seeds, swiss
from tournaments import services
from tournaments.selectors.cuts import ties_at_cut

TWO_GROUPS = ROUND_ROBIN | {"groups": 2}


def at_the_cut(event, play=Event.play_round):
    event.start()
    while event.draft().sheet.round.stage.number == 1:
        event.publish()
        play(event)
    return event


def all_tie(event):
    for table in event.ready():
        event.score(table, [50, 50])


def through(event):
    sheet = event.draft().sheet
    return {seed for table in (*sheet.tables, *sheet.byes) for seed in seeds(table)}


def swap(event, one, other):
    pair = event.entries[one], event.entries[other]
    event.do(services.swap_in_draft, event.tournament, event.draft().version, *pair)


def notes(event):
    return [(note.code, str(note.phrase)) for note in event.draft().sheet.notes]


def test_group_mates_do_not_meet_in_the_semi_finals(cast):
    """Group 1 has the better winner and the worse runner-up, who would meet by seeding."""
    event = Event(cast, 4, TWO_GROUPS, SINGLE).start()
    event.beat(1, 4, by=(100, 0))
    event.beat(2, 3, by=(100, 90))
    assert event.meetings(status="ready") == [(1, 3), (2, 4)]


def test_the_draft_says_when_group_mates_cannot_be_parted(cast):
    event = Event(cast, 4, TWO_GROUPS, SINGLE | {"advance": 3}, auto_pair=False).start()
    event.publish()
    event.beat(1, 4, by=(100, 0))
    event.beat(2, 3, by=(100, 90))
    assert notes(event) == [
        ("same_group", "At table 1, Player 2 and Player 3 come from one group.")
    ]


@pytest.mark.parametrize(
    ("first", "entries", "advance"), [(swiss(1), 4, 3), (TWO_GROUPS, 6, 4), (TWO_GROUPS, 4, 3)]
)
def test_a_play_off_puts_in_one_whom_the_lot_left_out(cast, first, entries, advance):
    stages = first, SINGLE | {"advance": advance}
    event = at_the_cut(Event(cast, entries, *stages, auto_pair=False), all_tie)
    tie = ties_at_cut(event.tournament, event.draft().sheet.round.stage)[-1]
    seed_of = {str(entry): seed for seed, entry in event.entries.items()}
    leaving, coming = seed_of[tie.entries[0]], seed_of[tie.left_out[0]]
    assert notes(event)[0][0] == "cut_by_lot"
    assert coming in [entry.seed for entry in event.draft().left_out]

    expected = through(event) - {leaving} | {coming}
    swap(event, coming, leaving)
    assert through(event) == expected
    assert "cut_by_play_off" in dict(notes(event))
    assert f"Put Player {coming} through in place of Player {leaving}" in event.log()[-1]

    event.do(services.redraw, event.tournament, event.draft().version)
    assert through(event) == expected
    event.publish()
    assert {row.entry.seed for row in event.standings(stage=1)[:advance]} == expected


def test_the_standings_give_the_play_off_as_the_reason(cast):
    event = Event(cast, 4, swiss(1), SINGLE | {"advance": 3}, auto_pair=False)
    (coming,) = at_the_cut(event).draft().left_out
    (leaving,) = through(event) - {1, 2}
    assert notes(event) == [
        ("cut_by_lot", f"A lot put Player {leaving} through, ahead of {coming}. They were level.")
    ]
    with refused("not_in_draw"):
        swap(event, 1, coming.seed)
    swap(event, leaving, coming.seed)
    event.publish()
    last = event.standings(stage=1)[-1]
    assert (last.entry.seed, last.place, last.decided_by) == (leaving, 4, "play_off")


def test_a_cut_that_the_results_decide_has_no_note_and_takes_no_swap(cast):
    event = at_the_cut(Event(cast, 4, swiss(1), SINGLE | {"advance": 2}, auto_pair=False))
    assert (notes(event), event.draft().left_out) == ([], [])
    with refused("not_in_draw"):
        swap(event, 2, 3)
