"""The log has a line for everything, with ids, and says which lines are public."""

from tests.tournaments.services.event import SINGLE, Event, swiss
from tournaments import services
from tournaments.accounts.callers import Caller

SHORT = {"preset": "draw", "target": 10}


def lines(event, *actions):
    found = event.cast.organiser.get(f"tournaments/{event.id}/log/").json()["results"]
    return [line for line in reversed(found) if line["action"] in actions]


def test_online_results_and_knockout_byes(cast):
    event = Event(cast, 3, SINGLE, rules=SHORT, bot="greedy", play="online").start()
    (bye,) = lines(event, "bye")
    assert (bye["text"], bye["public"]) == ("Round 1: a bye for Player 1.", True)
    played = event.tables(status="finished")
    assert len(played) == 2
    for table, line in zip(played, lines(event, "scored"), strict=True):
        assert (line["actor"], line["public"]) == (None, True)
        assert line["text"].endswith("the result is {}–{}.".format(*table.scores))
        assert line["ids"] == {
            "round": str(event.round(table.round).id),
            "pairing": str(table.id),
            "result": table.result.number,
            "match": str(table.match_id),
            "entries": [entry for (entry,) in table.side_ids],
            "players": [],
            "sign_up": None,
            "penalty": None,
        }


def test_a_swiss_bye(cast):
    event = Event(cast, 3, swiss(1)).start()
    ((entry,),) = event.tables(status="bye")[0].sides
    (line,) = lines(event, "bye")
    assert line["text"] == f"Round 1: a bye for {entry.name}."
    assert line["ids"]["players"] == [str(entry.players[0].id)]


def test_a_walkover_follows_the_withdrawal_that_caused_it(cast):
    event = Event(cast, 4, SINGLE).start()
    event.do(services.withdraw_entry, event.entry(4))
    assert event.log()[-2:] == [
        "Withdrew Player 4.",
        "Round 1, table 1: a walkover, as Player 4 withdrew.",
    ]


def test_a_correction_names_the_matches_that_it_voided(cast):
    event = Event(cast, 4, SINGLE).start().play_out()
    final = event.table(1, 2)
    event.beat(4, 1, void_dependants=True, reason="Sheet read upside down")
    corrected, voided = lines(event, "corrected", "dependant_voided")
    assert corrected["text"] == "Round 1, table 1: corrected to 40–100."
    assert (voided["ids"]["pairing"], voided["actor"]) == (str(final.id), "olga")
    assert voided["ids"]["entries"] == [str(event.entries[1]), str(event.entries[2])]


def test_closing_names_the_tables_that_it_voided(cast):
    event = Event(cast, 4, swiss(2)).start()
    still_open = {str(table.id) for table in event.ready()}
    event.do(services.close_tournament, event.tournament, void_open=True)
    assert {line["ids"]["pairing"] for line in lines(event, "voided")} == still_open


def test_sign_ups_are_logged_without_their_names(cast):
    event = Event(cast, 2, swiss(1))
    key = event.do(services.open_sign_up, event.tournament)
    zoe, troll = (services.sign_up(key, [name]) for name in ("Zoë", "Troll"))
    event.do(services.approve_sign_up, event.tournament, zoe.id)
    event.do(services.decline_sign_up, event.tournament, troll.id)
    found = lines(event, "signed_up", "sign_up_approved", "sign_up_declined")
    assert [line["ids"]["sign_up"] for line in found] == [str(zoe.id), str(troll.id)] * 2
    assert not any(line["public"] or "Troll" in str(line) for line in found)


def test_drafts_and_unconfirmed_reports_are_for_organisers_only(cast):
    event = Event(cast, 4, SINGLE, auto_pair=False).start()
    swap = event.entries[1], event.entries[2]
    event.do(services.swap_in_draft, event.tournament, event.draft().version, *swap)
    event.publish()
    event.do(services.swap_seeds, event.tournament, *swap)
    services.enter_result(
        Caller(player_id=event.player(1)), event.pairing(event.table(1)), [100, 0]
    )
    found = lines(event, "drawn", "swapped", "published", "reported")
    assert [(line["action"], line["public"]) for line in found] == [
        ("drawn", False),
        ("swapped", False),
        ("published", True),
        ("swapped", True),
        ("reported", False),
    ]
