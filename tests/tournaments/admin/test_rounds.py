import pytest

from tests.tournaments.admin.organiser import address
from tests.tournaments.services.event import PARTNERSHIP, ROUND_ROBIN, SINGLE, Event, seeds, swiss
from tests.tournaments.web.visitors import words
from tournaments import services
from tournaments.accounts.callers import Caller
from tournaments.models import Result


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["100", ""], "Type a score for every side"),
        (["1o0", "40"], "“1o0” is not a score"),
        (["-5", "40"], "-5 is negative"),
        (["70", "70"], "A knockout match cannot end level"),
    ],
)
def test_a_bad_score_stays_in_its_row_with_the_reason(cast, admin, typed, reason):
    event = Event(cast, 2, SINGLE).start()
    page = admin.open("control", event.id).press("score", score=typed)
    assert reason in page
    assert page.typed("score")["score"] == typed
    assert not Result.objects.exists()


def test_agreeing_to_one_likely_slip_does_not_cover_another(cast, admin):
    event = Event(cast, 2, swiss(1)).start()
    asked = admin.open("control", event.id).press("score", score=[1000, 40])
    assert asked.question == ["1000 is more than twice the target of 100."]
    again = asked.press("score", score=[100, 104])
    assert again.question == ["More than one side has reached the target of 100."]
    again.press("score")
    assert Result.objects.get().scores == [100, 104]


def test_a_knockout_correction_lists_what_it_voids_and_waits(cast, admin):
    event = Event(cast, 4, SINGLE).start().play_out()
    semi = event.table(1, 4)
    assert f"/tables/{semi.id}/" in admin.open("bracket", event.id)
    asked = admin.open("table", event.id, semi.id).press("result", score=[40, 100])
    assert "Round 2, table 1 (Player 1 – Player 2) has begun or been played" in asked.question[1]
    assert event.places()[1] == 1
    asked.agree()
    assert event.meetings(status="ready") == [(4, 2)]


def test_the_bracket_offers_to_swap_only_those_who_have_not_played(cast, admin):
    event = Event(cast, 5, SINGLE).start()
    event.beat(4, 5)
    page = admin.open("bracket", event.id)
    assert [seed for seed in range(1, 6) if f">{seed}. Player {seed}<" in page] == [1, 2, 3]
    assert "swap" not in admin.open("bracket", event.play_out().id).buttons


def test_a_swiss_correction_shows_who_moves_and_stores_nothing_yet(cast, admin):
    event = Event(cast, 2, swiss(1)).start().play_out()
    page = admin.open("table", event.id, event.table(1, 2).id)
    asked = page.press("result", score=page.typed("result")["score"][::-1])
    assert "Player 2 moves from place 2 to place 1." in asked.question
    assert (event.places(), Result.objects.count()) == ({1: 1, 2: 2}, 1)


def test_an_absence_is_a_forfeit_for_that_player_alone(cast, admin):
    event = Event(cast, 4, swiss(2), rules=PARTNERSHIP, partnering="rotating").start()
    admin.open("table", event.id, event.ready()[0].id).press("result", absent=event.entries[3])
    assert {row.entry.seed: row.wins for row in event.standings()} == {1: 1, 2: 1, 3: 0, 4: 1}


def test_a_dispute_is_marked_and_settled_from_the_round(cast, admin):
    event = Event(cast, 4, swiss(1)).start()
    table = event.ready()[0]
    for (entry,), scores in zip(table.sides, ([100, 40], [100, 70]), strict=True):
        services.enter_result(Caller(player_id=entry.players[0].id), event.pairing(table), scores)
    page = admin.open("control", event.id)
    assert "Disputed" in page
    assert "Disputed" not in page.press(f"confirm:{table.id}/2")
    assert event.tables()[0].scores == [100, 70]


def test_a_typed_name_checks_in_enters_or_asks(cast, admin):
    event = Event(cast, 1, swiss(1), check_in=True)
    member = cast.player("Nora Vik")
    page = admin.open("control", event.id).press("arrive", name="player 1")
    assert event.entry(1).checked_in
    assert page.press("arrive", name="Nora").question == [
        "The club has no Nora, but it has: Nora Vik."
    ]
    page.press("arrive", name="NORA VIK")
    assert (member.entered.count(), cast.club.players.count()) == (1, 2)


def test_a_latecomer_does_not_cost_the_swaps_unasked(cast, admin):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    page = admin.open("control", event.id).press("swap", entry=[event.entries[1], event.entries[2]])
    assert "swaps made in its draft are lost" in page.press("arrive", name="Nora").question[0]
    assert event.draft().sheet.round.edited


def test_closing_says_how_many_tables_it_voids(cast, admin):
    event = Event(cast, 4, swiss(2)).start()
    asked = admin.open("control", event.id).press("close")
    assert asked.question[1] == "2 tables have no result, and will be made void."
    event.score(event.ready()[0], [100, 0])
    asked = asked.agree()
    assert asked.question[1] == "1 table has no result, and will be made void."
    asked.agree()
    assert event.status == "finished"


def test_the_pulse_changes_with_a_draft_a_result_and_a_sign_up(cast, admin):
    event = Event(cast, 4, swiss(2), auto_pair=False)
    key = services.open_sign_up(event.caller, event.tournament)
    steps = [
        lambda: services.sign_up(key, ["Nora"]),
        lambda: services.start_tournament(event.caller, event.tournament),
        lambda: services.catch_up(event.id),
        event.publish,
        lambda: event.score(event.ready()[0], [100, 0]),
    ]
    url = f"/admin/tournaments/{event.id}/pulse/"
    pulses = [admin.client.get(url).content]
    for step in steps:
        step()
        pulses.append(admin.client.get(url).content)
    assert len(set(pulses)) == len(pulses)
    assert pulses[-1].decode() in admin.open("control", event.id)


def test_scores_short_of_the_target_are_queried_until_time_is_called(cast, admin):
    event = Event(cast, 2, swiss(1)).start()
    asked = admin.open("control", event.id).press("score", score=[20, 90])
    assert asked.question == ["Nobody has reached the target of 100, and time has not been called."]
    admin.open("control", event.id).press("call_time").press("score", score=[20, 90])
    assert Result.objects.get().scores == [20, 90]


def test_a_sheet_typed_again_is_queried_when_the_next_match_has_taken_its_table(cast, admin):
    event = Event(cast, 3, SINGLE).start()
    final = admin.open("control", event.id).press("score", score=[100, 4])
    assert "had the same scores" in final.press("score", score=[100, 4]).question[0]


def test_scores_typed_over_a_forfeit_replace_it(cast, admin):
    event = Event(cast, 2, swiss(1)).start()
    event.score(event.table(1), absent=[True, False])
    asked = admin.open("table", event.id, event.table(1).id).press("result", score=[100, 4])
    assert asked.question[:2] == [
        "Round 1, table 1 changes from Forfeit to 100–4.",
        "You typed their scores, so nobody counts as absent any more.",
    ]
    asked.agree()
    assert (event.table(1).scores, event.table(1).result.absent) == ([100, 4], [])


def test_scores_typed_beside_a_new_tick_are_not_dropped_unasked(cast, admin):
    event = Event(cast, 2, swiss(1)).start()
    page = admin.open("table", event.id, event.table(1).id)
    asked = page.press("result", score=[100, 4], absent=event.entries[2])
    assert "not all of these scores will be kept" in asked.question[0]
    page.press("result", absent=event.entries[2])
    assert event.table(1).result.kind == "forfeit"


def test_a_round_robin_offers_a_swap_only_in_its_first_draft(cast, admin):
    event = Event(cast, 4, ROUND_ROBIN, auto_pair=False).start()
    assert 'name="entry"' in admin.open("control", event.id)
    event.publish()
    event.play_round()
    event.do(services.check_in, event.tournament, [event.entries[1]], present=False)
    page = admin.open("control", event.id)
    assert 'name="entry"' not in page
    assert "swap:" not in page
    assert "Those who are not here forfeit when you publish." in page


def test_a_substitute_who_has_the_bye_is_offered_the_seat(cast, admin):
    event = Event(cast, 3, swiss(1)).start()
    page = admin.open("entry", event.id, event.entries[2])
    asked = page.press("substitute", coming="Player 3")
    assert asked.question == ["Player 3 has a bye, and can take the seat. Player 2 then forfeits."]
    (seat,) = asked.setback.question.options
    asked.send(dict(asked.setback.fields) | {seat.field: seat.value})
    assert [seeds(table) for table in event.ready()] == [(1, 3)]


def test_only_a_bye_of_the_same_group_is_offered_as_a_stand_in(cast, admin):
    event = Event(cast, 6, ROUND_ROBIN | {"groups": 2}).start()
    table = event.ready()[0]
    page = admin.open("table", event.id, table.id)
    byes = {
        bye.group == table.group: bye.names[0]
        for bye in event.tables(status="bye", round__number=1)
    }
    assert (byes[True] in page, byes[False] in page) == (True, False)


def test_each_report_of_a_disputed_table_names_its_sender(cast, admin):
    event = Event(cast, 2, swiss(1)).start()
    for seed, scores in {1: [100, 40], 2: [40, 100]}.items():
        services.enter_result(
            Caller(player_id=event.player(seed)), event.pairing(event.table(1)), scores
        )
    page = words(admin.client.get(address("control", event.id)))
    assert "Confirm 100–40 (Player 1) Confirm 40–100 (Player 2)" in page


def test_bots_at_an_event_with_real_tiles_are_asked_about(cast, admin):
    event = Event(cast, 3, swiss(1))
    asked = admin.open("control", event.id).press("fill")
    assert event.tournament.entries.count() == 3
    asked.agree()
    assert event.tournament.entries.count() == 4


def test_a_link_that_no_phone_can_open_says_so(cast, admin, settings):
    event = Event(cast, 0, swiss(1))
    event.do(services.open_sign_up, event.tournament)
    for site, warns in {"http://127.0.0.1:8000": True, "http://192.168.1.5:8000": False}.items():
        settings.SITE_URL = site
        assert ("works only on this computer" in admin.open("entries", event.id)) is warns
