import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from tests.support import matches
from tests.support.cast import Actor
from tests.tournaments.services.event import BLOCK, Event, refused, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Player
from tournaments.clubs.services.players import add_player, change_player
from tournaments.matches.services.access import claim_player, issue_access
from tournaments.matches.services.seating import start_friendly
from tournaments.models import Remark


@pytest.fixture
def event(cast):
    return Event(cast, 4, swiss(2))


@pytest.fixture
def ines(event):
    details = {"email": "iq@example.org", "member_number": "M7741", "rating": 1733.5}
    return change_player(
        OPERATOR, Player.objects.get(id=event.player(1)), "Inés Quiroga", **details
    )


def everything_stored():
    return str([list(model.objects.values_list()) for model in apps.get_models()]).casefold()


def reasons():
    return set(Remark.objects.exclude(text="").values_list("text", flat=True))


def test_no_table_names_them_afterwards_and_their_results_stay(cast, event, ines):
    phone = Actor.of_player(ines)
    LogEntry.objects.log_actions(cast.organiser.user.pk, [ines], CHANGE)
    event.do(services.change_entry, event.entry(1), seed=1, team_name="Las Gallegas")
    other = Event(cast, 2, swiss(1))
    services.sign_up(other.do(services.open_sign_up, other.tournament), ["quiroga, INES"])
    event.start().beat(1, 3, reason="The tall one from Vigo won")
    event.do(services.give_penalty, event.entry(1), 5, "Knocked her rack over")
    event.do(services.give_penalty, event.entry(2), 5, "Shouted at ines")
    event.play_out()
    claim_player(cast.organiser.caller, ines)
    before = [(row.entry.id, row.place, row.wins) for row in event.standings()]
    traces = ["quiroga", "at ines", "iq@", "m7741", "1733.5", "gallegas", "vigo", "her rack"]
    assert [trace for trace in traces if trace not in everything_stored()] == []

    player = event.do(services.anonymise_player, ines)

    assert [trace for trace in traces if trace in everything_stored()] == []
    assert (player.name, player.user, event.row(1).entry.name) == ("Anonymous 1", None, player.name)
    assert [(row.entry.id, row.place, row.wins) for row in event.standings()] == before
    assert phone.get("me/").status_code == 401
    assert (cast.club.log.last().action, cast.club.log.last().player) == ("anonymised", ines)


def test_reasons_about_others_stay(cast, event, ines):
    other = Event(cast, 2, swiss(1)).start()
    event.start().do(services.give_penalty, event.entry(2), 5, "Late")
    other.do(services.give_penalty, other.entry(1), 5, "Inés Berg was late")
    other.do(services.give_penalty, other.entry(2), 5, "Took advice from Inés Quiroga")
    event.do(services.anonymise_player, ines)
    assert reasons() == {"Late", "Inés Berg was late"}


def test_a_player_who_was_substituted_is_forgotten_too(cast, event, ines):
    event.start().do(services.give_penalty, event.entry(1), 5, "Her phone rang")
    event.do(services.substitute, event.entry(1), ines.id, cast.ada.player.id)
    event.do(services.anonymise_player, ines)
    assert reasons() == set()


def test_each_gets_a_number_of_their_own_once(cast):
    players = [cast.ada.player, cast.ben.player, cast.ada.player]
    names = [services.anonymise_player(OPERATOR, player).name for player in players]
    assert names == ["Anonymous 1", "Anonymous 2", "Anonymous 1"]
    assert cast.club.log.filter(action="anonymised").count() == 2


def test_only_their_club_s_organisers_may(cast):
    for actor in (cast.rival, cast.ada, cast.ben):
        with refused("organisers_only"):
            services.anonymise_player(actor.caller, cast.ada.player)


def test_an_organiser_cannot_slip_out_of_their_own_match(cast):
    claim_player(cast.organiser.caller, cast.ada.player)
    matches.start(cast)
    with refused("player_in_play"):
        services.anonymise_player(cast.organiser.caller, cast.ada.player)


def test_an_anonymised_player_gains_no_name_token_account_entry_or_match(cast, event, ines):
    other, caller = Event(cast, 1, swiss(1)), cast.organiser.caller
    event.do(services.anonymise_player, ines)
    for attempt in (
        lambda: change_player(caller, ines, "Inés"),
        lambda: change_player(caller, ines, email="iq@example.org"),
        lambda: issue_access(caller, ines),
        lambda: claim_player(caller, ines),
        lambda: services.add_entry(caller, other.tournament, [ines.id]),
        lambda: services.substitute(caller, other.entry(1), other.player(1), ines.id),
        lambda: services.merge_player(caller, cast.ada.player, ines.id),
        lambda: start_friendly(caller, cast.club, BLOCK, [ines.id, other.player(1)]),
    ):
        with refused("anonymised"):
            attempt()
    copy = event.do(services.copy_tournament, event.tournament, "Next", with_entries=True)
    assert [entry.seed for entry in selectors.entrants(copy)] == [2, 3, 4]


def test_one_whom_an_earlier_version_let_be_renamed_is_erased_again(cast, event, ines):
    phone = Actor.of_player(ines)
    Player.objects.filter(id=ines.id).update(anonymised=True)
    event.start().do(services.give_penalty, event.entry(2), 5, "Shouted at Inés")
    assert event.do(services.anonymise_player, ines).name == "Anonymous 1"
    assert [trace for trace in ("inés", "iq@", "m7741") if trace in everything_stored()] == []
    assert phone.get("me/").status_code == 401


def test_the_names_of_duplicates_that_were_merged_into_them_go_too(cast, event, ines):
    first = add_player(OPERATOR, cast.club, "Nessie Kiroga", email="nessie@example.org")
    second, other = cast.player("La Gallega"), Event(cast, 2, swiss(1)).start()
    other.do(services.give_penalty, other.entry(1), 5, "Took advice from Nessie Kiroga")
    event.do(services.merge_player, first, second.id)
    event.do(services.merge_player, second, ines.id)
    event.do(services.anonymise_player, ines)
    assert [each for each in ("nessie", "kiroga", "gallega") if each in everything_stored()] == []
