import pytest
from django.test import Client

from tests.tournaments.services.event import (
    DOUBLE,
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    TRAINS,
    Event,
    swiss,
)
from tests.tournaments.web.visitors import (
    MARKUP,
    REFETCH,
    is_escaped,
    laptop_of,
    phone_of,
    queries,
    words,
)
from tournaments import services
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.models import Tournament
from tournaments.presenters import query_string

TABS = ["", "bracket/", "standings/", "rules/", "projector/"]


def at(event, tab=""):
    return f"/tournaments/{event.id}/{tab}"


def read(event, tab=""):
    return words(Client().get(at(event, tab)))


def test_a_private_club_is_for_its_members_alone(cast):
    event = Event(cast, 4, SINGLE).start()
    pages = ["/clubs/harbour/", *(at(event, tab) for tab in TABS)]
    members = [laptop_of(cast.organiser), phone_of(event.player(1))]
    outsiders = [Client(), laptop_of(cast.rival)]

    def answers(clients):
        asked = [(client, page) for client in clients for page in pages]
        return {c.get(page, headers=h).status_code for c, page in asked for h in ({}, REFETCH)}

    assert answers(outsiders) == {200}
    assert "Friday" in words(Client().get("/"))
    Club.objects.filter(id=cast.club.id).update(private=True)
    assert answers(members) == {200}
    assert answers(outsiders) == {404}
    for outsider in outsiders:
        assert not {"Harbour", "Friday"} & set(words(outsider.get("/")).split())
    assert "Friday" in words(members[1].get("/"))


def test_names_are_text_on_every_page(cast):
    event = Event(cast, 4, SINGLE)
    for model in (Player, Club, Tournament):
        model.objects.update(name=MARKUP)
    for step in (lambda: None, event.start, event.play_out):
        step()
        for page in ["/", "/clubs/harbour/", *(at(event, tab) for tab in TABS)]:
            assert is_escaped(Client().get(page)), page


@pytest.mark.parametrize("stage", [swiss(3), SINGLE])
def test_a_draft_is_shown_to_nobody(cast, stage):
    event = Event(cast, 4, stage, auto_pair=False).start()
    assert event.draft()
    for client in (Client(), laptop_of(cast.organiser), phone_of(event.player(1))):
        for page in ("/me/", at(event), at(event, "bracket/"), at(event, "projector/")):
            assert "Round 1" not in client.get(page).text
        assert client.get(at(event, "?round=1")).status_code == 404
    event.publish()
    assert "Round 1" in read(event)


def test_pairings_show_each_round_and_who_rests(cast):
    event = Event(cast, 5, swiss(2)).start()
    event.play_round()
    assert "Round 2 2 tables in play" in read(event)
    first = read(event, "?round=1")
    assert "Player 1 100" in first
    assert "Not playing this round Player 5" in first


def test_a_report_shows_no_score_until_it_is_confirmed(cast):
    event = Event(cast, 2, swiss(1)).start()
    reporter = Caller(player_id=event.player(1))
    services.enter_result(reporter, event.pairing(event.table(1)), [137, 41])
    assert "Reported" in read(event)
    assert not any("137" in read(event, tab) for tab in ("", "standings/", "projector/"))


def test_online_tables_link_to_the_match_and_bots_are_labelled(cast):
    event = Event(cast, 2, SINGLE, rules={"preset": "block", "target": 5}, play="online")
    event.start()
    match = event.table(1).match_id
    for tab in ("", "bracket/"):
        assert f'href="/matches/{match}/"' in Client().get(at(event, tab)).text
    bots = Event(cast, 2, SINGLE, rules={"preset": "block", "target": 5}, bot="greedy").start()
    assert f"/matches/{bots.table(1).match_id}/replay/" in Client().get(at(bots)).text
    for tab in ("", "bracket/", "standings/", "projector/"):
        page = read(bots, tab)
        assert page.count("Player 1") == page.count("Player 1 bot") > 0, tab


def test_the_table_and_the_replay_link_back_to_their_tournament(cast):
    event = Event(cast, 2, SINGLE, rules={"preset": "block", "target": 5}, bot="greedy").start()
    link = f'<a href="{at(event)}">{event.pairing(event.table(1)).tournament.name}</a>'
    for page in ("", "replay/"):
        assert link in Client().get(f"/matches/{event.table(1).match_id}/{page}").text


def test_standings_say_why_each_row_is_where_it_is(cast):
    event = Event(cast, 4, swiss(1)).start()
    first, second = event.meetings()
    event.beat(*first, by=(100, 10))
    event.beat(*second, by=(100, 40))
    page = read(event, "standings/")
    assert f"2 Player {second[0]} 1–0 1 +60 100 Capped difference: 60, against 90" in page
    assert f"Winner Player {first[0]} Final standings" in read(event)


def test_groups_have_a_table_each_and_a_later_stage_has_its_own(cast):
    event = Event(cast, 6, ROUND_ROBIN | {"groups": 2}, SINGLE | {"advance": 2}).start()
    assert "Group 2" in read(event, "standings/")
    assert "as soon as it is drawn" in read(event, "bracket/")
    event.play_out()
    assert "The row above reached a later stage." in read(event, "standings/")
    assert "Group 2" in read(event, "standings/?stage=1")
    assert "Final" in read(event, "bracket/")


@pytest.mark.parametrize(
    ("rules", "stage", "settings", "sentence"),
    [
        (PARTNERSHIP, swiss(5), {"partnering": "rotating"}, "A bye counts as a win by 100 to 0."),
        (TRAINS, swiss(2), {"table_size": 4}, "charged that round's worst score"),
        (PARTNERSHIP, DOUBLE, {"round_minutes": 40}, "A round lasts 40 minutes."),
        (PARTNERSHIP, ROUND_ROBIN, {"play": "online", "move_seconds": 30}, "30 seconds for each"),
    ],
)
def test_the_rules_are_in_plain_words(cast, rules, stage, settings, sentence):
    assert sentence in read(Event(cast, 0, stage, rules=rules, **settings), "rules/")


def test_a_large_field_is_shown_a_page_at_a_time(cast, monkeypatch):
    monkeypatch.setattr(query_string, "PAGE_SIZE", 2)
    event = Event(cast, 6, swiss(1)).start()
    assert "Next page" in read(event)
    assert "Table 3" not in read(event)
    assert "Table 3" in read(event, "?page=2")
    assert "Next page" not in read(event, "standings/?page=3")


def test_an_address_that_names_nothing_is_not_found(cast):
    event = Event(cast, 2, swiss(1)).start()
    for tab in ("?round=x", "?round=0", "?round=²", "?page=-1", "standings/?stage=9", "bracket/"):
        assert Client().get(at(event, tab)).status_code == 404, tab


def test_a_refetch_is_made_once_for_each_change(cast, django_assert_num_queries):
    event = Event(cast, 4, swiss(1)).start()
    first = laptop_of(cast.organiser).get(at(event), headers=REFETCH)
    assert "/admin/" not in first.text
    with django_assert_num_queries(1):
        assert Client().get(at(event), headers=REFETCH).content == first.content
    event.score(event.ready()[0], [123, 4])
    assert "123" in words(Client().get(at(event), headers=REFETCH))


def test_a_crowd_gets_a_recent_page_after_a_result_but_never_after_a_correction(cast, monkeypatch):
    monkeypatch.setattr("tournaments.web.events.LEAST_PACE_OF_A_CROWD", 1)
    event = Event(cast, 4, swiss(1)).start()
    table, before = event.ready()[0], Client().get(at(event), headers=REFETCH)
    event.score(table, [123, 4])
    assert Client().get(at(event), headers=REFETCH).content == before.content
    event.do(services.enter_result, event.pairing(table), [124, 4], supersedes=1)
    assert "124" in words(Client().get(at(event), headers=REFETCH))


def test_query_counts_do_not_grow_with_the_field(cast):
    def counts(entries):
        event = Event(cast, entries, swiss(1), DOUBLE | {"advance": entries}).start()
        event.play_round()
        phone, laptop = phone_of(event.player(1)), laptop_of(cast.organiser)
        pages = ["/", "/me/", *(at(event, tab) for tab in TABS)]
        printouts = ["seating-by-table", "seating-by-name", "score-sheets", "cards", "bracket"]
        return [queries(phone, page) for page in pages] + [
            queries(laptop, f"/admin/tournaments/{event.id}/print/{name}/")
            for name in [*printouts, "standings", "rules"]
        ]

    assert counts(4) == counts(8)


def test_a_clubs_page_counts_those_who_were_drawn_though_some_went_home(cast):
    event = Event(cast, 5, swiss(2))
    event.do(services.withdraw_entry, event.entry(5))
    event.start().play_round()
    event.do(services.withdraw_entry, event.entry(4))
    assert "4 entries" in words(Client().get("/clubs/harbour/"))
