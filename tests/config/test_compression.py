import gzip

from tests.support import matches
from tests.tournaments.services.event import Event, swiss
from tests.tournaments.web.visitors import phone_of

GZIP = {"Accept-Encoding": "gzip"}


def is_compressed(answer):
    assert answer.status_code < 300
    return answer.headers.get("Content-Encoding") == "gzip"


def test_a_full_page_of_standings_is_small_on_the_wire(cast, client):
    event = Event(cast, 250, swiss(1)).start()
    page = client.get(f"/tournaments/{event.id}/standings/", headers=GZIP).content
    assert b"Player 250" in gzip.decompress(page)
    assert len(page) < 15_000


def test_nothing_secret_is_compressed(cast):
    match, phone = matches.start(cast), phone_of(cast.ada.player.id)
    assert is_compressed(phone.get("/me/", headers=GZIP))
    assert not is_compressed(phone.get("/me/", headers=GZIP | {"Sec-Fetch-Site": "cross-site"}))
    for path in (f"/{match}", f"/api/v1/{match}"):
        assert not is_compressed(phone.get(path, headers=GZIP))
    token = f"/api/v1/players/{cast.ben.player.id}/token/"
    assert not is_compressed(
        cast.organiser.client.post(token, {}, "application/json", headers=GZIP)
    )
