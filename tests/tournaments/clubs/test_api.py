import pytest

from tests.support.cast import refusal
from tournaments.clubs.models import Club


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Tromsø Dominoklubb", "tromso-dominoklubb"),
        ("Peña del 9", "pena-del-9"),
        ("Harbour", "harbour-2"),
        ("骨牌", "club"),
        ("x" * 100, "x" * 42),
    ],
)
def test_any_name_gets_a_slug_and_its_founder_organises(cast, name, slug):
    answer = cast.organiser.post("clubs/", {"name": name})
    assert (answer.status_code, answer.json()["slug"]) == (201, slug)
    assert slug in cast.organiser.get("me/").json()["organises"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, (400, "malformed")),
        ({"name": " "}, (400, "malformed")),
        ({"name": 7}, (400, "malformed")),
        ({"name": "x" * 101}, (400, "malformed")),
        ({"name": "Two\nlines"}, (400, "bad_name")),
        ({"name": "A", "private": "yes"}, (400, "malformed")),
        ({"name": "A", "slug": "No Good"}, (400, "bad_slug")),
        ({"name": "A", "slug": "harbour"}, (409, "slug_taken")),
    ],
)
def test_a_bad_club_is_refused(cast, body, expected):
    assert refusal(cast.organiser.post("clubs/", body)) == expected


def test_founding_a_club_needs_a_user(cast):
    assert refusal(cast.stranger.post("clubs/", {"name": "A"})) == (401, "not_signed_in")
    assert refusal(cast.ada.post("clubs/", {"name": "A"})) == (403, "user_required")


def test_a_repeated_request_founds_one_club(cast):
    first, again = (cast.organiser.post("clubs/", {"name": "Quay"}, key="k") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert Club.objects.filter(name="Quay").count() == 1


def test_a_private_club_is_unknown_to_outsiders_and_keeps_its_slug(cast):
    change = {"name": "Hush", "private": True, "slug": "hush"}
    assert cast.organiser.patch("clubs/harbour/", change).json()["slug"] == "harbour"
    callers = [cast.organiser, cast.ada, cast.rival, cast.stranger]
    assert [each.get("clubs/harbour/").status_code for each in callers] == [200, 200, 404, 404]
    assert [club["slug"] for club in cast.stranger.get("clubs/").json()["results"]] == ["hilltop"]


def test_an_archived_club_takes_no_new_players(cast):
    cast.organiser.patch("clubs/harbour/", {"archived": True})
    answer = cast.organiser.post("clubs/harbour/players/", {"name": "Cleo"})
    assert refusal(answer) == (409, "club_archived")


def test_members_list_players_and_organisers_add_them(cast):
    callers, path = [cast.organiser, cast.ada, cast.rival, cast.stranger], "clubs/harbour/players/"
    assert [each.get(path).status_code for each in callers] == [200, 200, 404, 401]
    added = [each.post(path, {"name": "Greta", "bot": "greedy"}) for each in callers]
    assert [answer.status_code for answer in added] == [201, 403, 403, 401]
    page = cast.ada.get(path, limit=1).json()
    rest = cast.ada.client.get(page["next"]).json()
    listed = [(each["name"], each["bot"]) for each in page["results"] + rest["results"]]
    assert (listed, rest["next"]) == ([("Ada", None), ("Greta", "greedy")], None)


def test_a_member_number_belongs_to_one_player(cast):
    cast.organiser.patch(f"players/{cast.ada.player.id}/", {"member_number": "0017"})
    answer = cast.organiser.post("clubs/harbour/players/", {"name": "X", "member_number": "0017"})
    assert refusal(answer) == (409, "member_number_taken")


def test_tokens_are_listed_and_revoked_by_their_owners_and_organisers(cast):
    ada, ben, rival = cast.ada, cast.ben, cast.rival
    listed = ada.get("tokens/").json()["results"]
    assert sorted(each["kind"] for each in listed) == ["link", "token"]
    token = next(f"tokens/{each['id']}/" for each in listed if each["kind"] == "token")
    assert [each.delete(token).status_code for each in (ben, rival, cast.organiser)] == [
        404,
        404,
        204,
    ]
    assert refusal(ada.get("me/")) == (401, "bad_token")


def test_a_deactivated_user_loses_their_token(cast):
    cast.organiser.user.is_active = False
    cast.organiser.user.save()
    assert refusal(cast.organiser.get("me/")) == (401, "bad_token")


def test_unknown_routes_and_methods_get_problem_documents(cast):
    assert refusal(cast.stranger.get("nothing/")) == (404, "not_found")
    assert refusal(cast.stranger.delete("clubs/")) == (405, "method_not_allowed")
