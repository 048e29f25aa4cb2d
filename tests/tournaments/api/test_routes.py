import pytest

from tests.support.cast import refusal
from tests.tournaments.api.organiser import Organiser
from tests.tournaments.services.event import SINGLE, Event, swiss
from tournaments.clubs.models import Player
from tournaments.models import Tournament

NEW = {"club": "harbour", "name": "Cup", "rules": {"preset": "draw"}, "stages": [SINGLE]}


@pytest.fixture
def organiser(cast):
    return Organiser(cast.organiser)


def test_the_defaults_follow_the_way_of_playing(organiser):
    online, table = (
        organiser.send("tournaments/", **NEW),
        organiser.send("tournaments/", **NEW, play="table"),
    )
    assert (online["status"], online["move_seconds"]) == ("registration", 60)
    assert (online["auto_pair"], table["auto_pair"], table["check_in"]) == (True, False, False)
    assert online["rules"]["hand_size"] is None


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"stages": [{"format": "ladder"}]}, (400, "malformed")),
        ({"stages": [swiss(10**20)]}, (400, "malformed")),
        ({"stages": "swiss"}, (400, "malformed")),
        ({"table_size": "2"}, (400, "malformed")),
        ({"name": "a\nb"}, (400, "bad_name")),
        ({"stages": [SINGLE | {"groups": -1}]}, (400, "out_of_range")),
        ({"stages": [{"format": "round_robin", "cycles": 2**31 - 1}]}, (422, "invalid_stage")),
        ({"table_size": -5}, (422, "bad_rules")),
        ({"rules": []}, (422, "bad_rules")),
        ({"rules": {"preset": "cuban"}, "partnering": "rotating"}, (422, "impossible_format")),
        ({"club": "nowhere"}, (404, "not_found")),
    ],
)
def test_a_bad_set_up_is_refused_with_its_code(cast, change, answer):
    assert refusal(cast.organiser.post("tournaments/", NEW | change)) == answer


def test_a_retry_with_its_key_creates_nothing(cast):
    first, again = (cast.organiser.post("tournaments/", NEW, key="a") for _ in range(2))
    assert (again.status_code, again.json(), Tournament.objects.count()) == (201, first.json(), 1)
    event = Event(cast, 2, swiss(1)).start()
    for path, body in [
        (f"tournaments/{event.id}/entries/", {"players": [str(cast.ada.player.id)]}),
        (f"entries/{event.entries[1]}/penalties/", {"points": 5, "reason": "Late"}),
        (f"pairings/{event.table(1).id}/hands/", {"points": [5, 0], "version": 0}),
        (f"pairings/{event.table(1).id}/reopen/", {}),
    ]:
        first, again = (cast.organiser.post(path, body, key=path) for _ in range(2))
        assert (first.status_code, again.status_code) == (201, 201)
        assert again.json() == first.json()


def test_a_retry_of_a_change_gets_the_first_status(cast):
    event = Event(cast, 2, swiss(2)).start()
    path = f"tournaments/{event.id}/"
    change = {"leaving": str(event.player(1)), "coming": str(cast.ada.player.id)}
    for route, body, status in [
        (f"entries/{event.entries[1]}/substitute/", change, 200),
        (path + "stages/1/rounds/1/withdraw/", {}, 202),
        (path + "close/", {}, 200),
        (path + "reopen/", {}, 200),
    ]:
        answers = [cast.organiser.post(route, body, key=route) for _ in range(2)]
        assert [answer.status_code for answer in answers] == [status, status], route


def test_a_knockouts_pairings_and_corrections(cast, organiser):
    event = Event(cast, 3, SINGLE).start()
    one, two, three = map(str, event.entries.values())
    rows = organiser.rows(f"tournaments/{event.id}/pairings/")
    assert [(row["round"], row["table"], row["status"], row["sides"]) for row in rows] == [
        (1, 1, "bye", [[one]]),
        (1, 1, "ready", [[two], [three]]),
        (2, 1, "waiting", [[one], []]),
    ]
    assert [row["has_table"] for row in rows] == [False, True, False]
    semi_final, final = (f"pairings/{row['id']}/" for row in rows[1:])
    tie = cast.organiser.post(semi_final + "results/", {"scores": [9, 9]})
    assert refusal(tie) == (422, "tie_not_allowed")
    assert organiser.send(semi_final + "results/", absent=[False, True])["number"] == 1
    organiser.send(final + "results/", scores=[100, 0])

    correction = {"scores": [0, 100], "supersedes": 1}
    preview = organiser.send(semi_final + "consequences/", 200, **correction)
    answer = cast.organiser.post(semi_final + "results/", correction)
    assert refusal(answer) == (409, "has_dependants")
    assert (
        answer.json()["dependants"] == [row["id"] for row in preview["voided"]] == [rows[2]["id"]]
    )
    organiser.send(semi_final + "results/", **correction, void_dependants=True)
    assert organiser.read(final)["sides"] == [[one], [three]]
    last = organiser.read(f"tournaments/{event.id}/stages/1/bracket/")["matches"][-1]
    assert [(slot["winner_of"], slot["seed"]) for slot in last["slots"]] == [
        ("W1-1", 1),
        ("W1-2", 3),
    ]


@pytest.mark.parametrize("route", ["entries", "pairings", "standings", "log"])
def test_pages_join_up(cast, organiser, route):
    path = f"tournaments/{Event(cast, 5, swiss(1)).start().id}/{route}/"
    first = organiser.read(path, limit=2)
    assert "offset=2" in first["next"]
    assert first["results"] + organiser.rows(path, offset=2) == organiser.rows(path)


def test_standings_follow_a_result_and_a_new_name(cast, organiser):
    event = Event(cast, 2, swiss(1)).start()
    path = f"tournaments/{event.id}/standings/"
    assert [row["place"] for row in organiser.rows(path)] == [1, 1]
    event.beat(2, 1)
    assert [row["name"] for row in organiser.rows(path, stage=1)] == ["Player 2", "Player 1"]
    Player.objects.filter(id=event.player(2)).update(name="Zoë")
    assert organiser.rows(path, stage=1)[0]["name"] == "Zoë"
    assert refusal(cast.stranger.get(path, stage=10**30)) == (404, "not_found")


def test_a_stranger_signs_up_by_the_link_and_an_organiser_answers(cast, organiser):
    event = f"tournaments/{Event(cast, 0, swiss(1)).id}/"
    key = organiser.send(event + "sign-up-link/")["key"]
    for name in ("Eve", "Foo"):
        Organiser(cast.stranger).send("sign-ups/", key=key, names=[name])
    eve, foo = organiser.rows(event + "sign-ups/")
    assert organiser.send(f"{event}sign-ups/{eve['id']}/approve/")["name"] == "Eve"
    organiser.send(f"{event}sign-ups/{foo['id']}/decline/", 204)
    assert cast.organiser.delete(event + "sign-up-link/").status_code == 204
    late = cast.stranger.post("sign-ups/", {"key": key, "names": ["Late"]})
    assert (organiser.rows(event + "sign-ups/"), refusal(late)) == ([], (404, "not_found"))


def test_the_field_is_arranged_before_the_start(cast, organiser):
    event = Event(cast, 3, swiss(1))
    path, (one, two, three) = f"tournaments/{event.id}/", map(str, event.entries.values())
    assert cast.organiser.patch(path, {"stages": [swiss(9)]}).json()["warnings"]
    organiser.send(path + "seeds/", 204, order=[three, one])
    cast.organiser.patch(f"entries/{two}/", {"team_name": "The Mules", "checked_in": False})
    organiser.send(
        f"entries/{one}/substitute/",
        200,
        leaving=str(event.player(1)),
        coming=str(cast.ada.player.id),
    )
    apart = organiser.send(path + "separations/", entries=[one, three])
    assert [row["id"] for row in organiser.rows(path + "separations/")] == [apart["id"]]
    assert cast.organiser.delete(f"entries/{three}/").status_code == 204
    organiser.send(path + "bots/", bot="random")
    assert [
        (row["name"], row["seed"], row["checked_in"]) for row in organiser.rows(path + "entries/")
    ] == [
        ("Ada", 2, True),
        ("The Mules", None, False),
        ("Random 1", None, True),
    ]


def test_a_round_is_timed_withdrawn_and_drawn_again(cast, organiser):
    event = Event(cast, 2, swiss(1)).start()
    path = f"tournaments/{event.id}/"
    assert organiser.send(path + "stages/1/rounds/1/clock/", 200, minutes=45)["ends_at"]
    assert organiser.read(path + "stages/1/rounds/1/")["tables"][0]["names"] == [
        "Player 1",
        "Player 2",
    ]
    organiser.send(path + "stages/1/rounds/1/withdraw/", 202)
    first = organiser.read(path + "draft/")
    organiser.send(path + "draft/redraw/", 202, version=first["version"])
    assert organiser.read(path + "draft/")["round"]["seed"] != first["round"]["seed"]
    assert organiser.rows(path + "rounds/") == []


def test_a_misspelt_stage_option_is_refused_rather_than_ignored(cast):
    stages = [{"format": "round_robin", "group": 2}]
    body = {"club": "harbour", "name": "Friday", "rules": {"preset": "block"}, "stages": stages}
    answer = cast.organiser.post("tournaments/", body)
    assert (answer.status_code, "group" in answer.json()["detail"]) == (400, True)
