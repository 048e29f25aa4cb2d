from tests.support import matches
from tests.tournaments.services.event import Event, swiss


def ignored(answer):
    assert answer.status_code < 300, answer.content
    return answer.headers.get("Boneyard-Ignored")


def test_unknown_fields_are_accepted_and_named(cast):
    path = f"tournaments/{Event(cast, 2, swiss(1)).id}/"
    assert ignored(cast.organiser.patch(path, {"name": "Cup"})) is None
    assert ignored(cast.organiser.patch(path, {"date": "Friday", "name": "Cup"})) == "date"
    entries = [{"players": [cast.player(name).id], "rank": 1} for name in ("Cy", "Di")]
    answer = cast.organiser.post(path + "entries/bulk/", {"entries": entries, "x": 1})
    assert ignored(answer) == "entries.rank, x"
    assert ignored(cast.organiser.post(path + "start/", {"now": True})) == "now"


def test_a_moves_unknown_fields_are_named(cast):
    match = matches.start(cast)
    move = matches.legal_move(cast.ada, match) | {"seq": 1, "side": "left"}
    assert ignored(cast.ada.post(match + "moves/", move)) == "side"


def test_the_header_is_short_and_plain_whatever_is_sent(cast):
    body = {"år\r\nX: y": 1} | {f"{number}{'n' * 500}": 1 for number in range(100)}
    names = ignored(cast.organiser.patch("clubs/harbour/", body)).split(", ")
    assert (names[0], len(names), len(names[1])) == ("%C3%A5r%0D%0AX%3A%20y", 20, 64)
