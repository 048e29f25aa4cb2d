"""Merging duplicates, and deleting what has no history."""

import pytest

from tests.support import matches
from tests.support.cast import Actor, refusal
from tests.tournaments.services.event import PARTNERSHIP, Event, refused, swiss
from tests.tournaments.services.test_anonymising import everything_stored
from tournaments import selectors, services, tasks
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.clubs.models import Player
from tournaments.clubs.services.players import add_player, change_player
from tournaments.models import LogEntry


def player(event, seed):
    return Player.objects.get(id=event.player(seed))


def merge(cast, duplicate, into):
    return cast.organiser.post(f"players/{duplicate.id}/merge/", {"into": str(into.id)})


def test_results_details_and_the_phone_follow_and_the_log_still_reads(cast):
    event = Event(cast, 2, swiss(1)).start()
    duplicate = change_player(OPERATOR, player(event, 1), "Tom Bakr", member_number="7", rating=900)
    phone, tom = Actor.of_player(duplicate), add_player(OPERATOR, cast.club, "Tom Baker", rating=5)
    services.enter_result(phone.caller, event.pairing(event.table(1)), [100, 40])
    event.beat(1, 2)
    revision = event.tournament.revision

    kept = merge(cast, duplicate, tom).json()

    assert (kept["name"], kept["member_number"], kept["rating"]) == ("Tom Baker", "7", 5)
    assert (event.row(1).entry.name, event.row(1).wins) == ("Tom Baker", 1)
    assert "Tom Baker" in event.table(1).names
    assert event.tournament.revision > revision
    assert phone.get("me/").json()["player"]["id"] == str(tom.id)
    assert cast.organiser.get(f"players/{duplicate.id}/").status_code == 404
    assert duplicate not in cast.club.players.all()
    assert cast.organiser.get(f"tournaments/{event.id}/log/").status_code == 200
    assert refusal(merge(cast, duplicate, tom)) == (404, "not_found")


def test_the_entry_of_the_real_one_who_was_left_out_of_the_draw_goes(cast):
    event, real = Event(cast, 1, swiss(1)), cast.player("José García")
    event.do(services.add_entry, event.tournament, [real.id], checked_in=False)
    duplicate = cast.player("Jose Garcia")
    event.do(services.add_entry, event.tournament, [duplicate.id], 2)
    event.start().beat(2, 1)
    assert merge(cast, duplicate, real).json()["display_name"] == "José García"
    assert [(row.entry.name, row.wins) for row in event.standings()] == [
        ("José García", 1),
        ("Player 1", 0),
    ]
    assert event.log().count("Entered José García.") == 2
    assert event.status == "finished"


def test_two_who_played_in_one_event_are_two_people(cast):
    event = Event(cast, 4, swiss(2)).start()
    assert refusal(merge(cast, player(event, 1), player(event, 2))) == (409, "both_played")
    event.play_round()
    leaver = player(event, 1)
    event.do(services.substitute, event.entry(1), leaver.id, cast.ada.player.id)
    assert refusal(merge(cast, leaver, player(event, 2))) == (409, "both_played")


def test_a_partner_who_is_here_does_not_lose_their_entry(cast):
    event = Event(cast, 2, swiss(1), rules=PARTNERSHIP)
    assert refusal(merge(cast, player(event, 1), player(event, 2))) == (409, "both_entered")


def test_matches_follow_once_they_are_over(cast):
    match, cy = matches.start(cast), cast.player("Cy")
    assert refusal(merge(cast, cast.ada.player, cy)) == (409, "player_in_play")
    cast.organiser.post(match + "void/")
    assert refusal(merge(cast, cast.ada.player, cast.ben.player)) == (409, "both_played")
    merge(cast, cast.ada.player, cy)
    assert [seat["name"] for seat in cast.organiser.get(match).json()["seats"]] == ["Cy", "Ben"]


def test_what_cannot_be_merged(cast):
    ada, stranger = cast.ada.player, add_player(OPERATOR, cast.rival.club, "Ada")
    assert refusal(merge(cast, ada, ada)) == (422, "same_player")
    assert refusal(merge(cast, ada, stranger)) == (422, "unknown_player")
    assert refusal(merge(cast, ada, cast.player("Ada", "greedy"))) == (422, "different_players")


def test_an_unused_player_is_deleted_though_logs_point_at_them(cast):
    event, tom = Event(cast, 0, swiss(1)), add_player(OPERATOR, cast.club, "Tom", member_number="7")
    phone, entry = Actor.of_player(tom), event.do(services.add_entry, event.tournament, [tom.id])
    namesake = cast.player("tom")
    assert refusal(cast.organiser.delete(f"players/{tom.id}/")) == (409, "player_in_use")
    event.do(services.remove_entry, entry)
    assert cast.organiser.delete(f"players/{tom.id}/").status_code == 204
    assert [each.label for each in cast.club.players.all()] == ["tom"]
    assert event.log()[-1] == "Removed the entry of Deleted player."
    assert phone.get("me/").status_code == 401
    assert change_player(OPERATOR, namesake, member_number="7").member_number == "7"
    with refused("not_found"):
        change_player(OPERATOR, tom, "Back")


@pytest.mark.parametrize("play", ["table", "online"])
def test_a_tournament_is_deleted_until_a_round_is_published(cast, play):
    event = Event(cast, 3, swiss(2), play=play, venue="Quay Hall")
    path, tournament, first = f"tournaments/{event.id}/", event.tournament, player(event, 1)
    services.sign_up(key := event.do(services.open_sign_up, tournament), ["Zoë"])
    event.do(services.keep_apart, tournament, [event.entries[1], event.entries[2]])
    event.start().do(services.give_penalty, event.entry(1), 5, "Late again")
    assert refusal(cast.organiser.delete(path)) == (409, "already_drawn")
    event.do(services.withdraw_round, event.round(1))
    lines = LogEntry.objects.count()

    assert cast.organiser.delete(path).status_code == 204

    assert cast.organiser.get(path).status_code == 404
    assert list(selectors.readable_tournaments(OPERATOR)) == list(cast.club.tournaments.all()) == []
    typed = ("friday", "quay hall", "zoë", "late again", key.casefold())
    assert [each for each in typed if each in everything_stored()] == []
    assert LogEntry.objects.count() == lines
    assert selectors.is_unused(first) == (play == "table")  # a match was dealt to them
    assert selectors.own_tables(Caller(player_id=first.id)) == []
    tasks.catch_up(str(event.id))
    with refused("not_found"):
        services.add_walk_in(OPERATOR, tournament, ["Late"])
    assert Event(cast, 0, swiss(1)).tournament.slug == "friday"
