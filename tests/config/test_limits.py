"""Each limit of docs/limits.md, at its edge. Rates, sign-in and files have tests of their own."""

import asyncio
from pathlib import Path

import httpx
import pytest
from django.conf import settings
from django.http import HttpResponse

from config.operations import expired_rows
from config.operations.backup.lines import LONGEST_LINE
from config.server import buffers, connections, gateway, rates
from config.server.streams import hub
from games.models import MAX_MOVE_SECONDS
from tests.support import matches
from tests.support.cast import refusal
from tests.tournaments.services.event import Event, refused, swiss
from tournaments import services
from tournaments.accounts.receipts import MAX_KEY_LENGTH
from tournaments.clubs import lists, names
from tournaments.clubs.selectors import MOST_CLUBS
from tournaments.clubs.services import credentials, devices
from tournaments.formats import MAX_ROUNDS
from tournaments.matches.services import reviews, seating
from tournaments.models import HandScore, SignUp
from tournaments.models.log import MAX_REMARK
from tournaments.offers.services import MOST_OFFERS
from tournaments.pairing import MAX_ENTRIES
from tournaments.rest import json
from tournaments.rest.endpoint import PAGE_SIZE
from tournaments.rest.lists import MAX_ITEMS
from tournaments.services import entries, sign_ups, stages, tables
from tournaments.standings import MAX_SCORE

MANUAL = Path(__file__).parents[2] / "docs" / "limits.md"
MIB = 1024 * 1024


def test_the_manual_states_each_limit_as_it_is():
    stated = {
        "Requests from one address": f"{settings.RATE_LIMIT:,} a second, after a burst of "
        f"{settings.RATE_LIMIT * rates.BURST_SECONDS:,}",
        "Sign-ups, and members entering themselves, from one address": "1 a second, after a "
        f"burst of {rates.SIGN_UPS_AT_ONCE}",
        "Cards and links used, cards made by the API, and changes to devices, from one address": (
            f"2 a second, after a burst of {rates.DEVICES_AT_ONCE:,}"
        ),
        "Changes to offers, rematches, mail and webhooks, from one address": (
            f"2 a second, after a burst of {rates.ERRANDS_AT_ONCE:,}"
        ),
        "Browsers of one player": credentials.MOST_BROWSERS,
        "Unused links of one player, for a device or by e-mail": devices.MOST_INVITES,
        "Clubs in one browser": MOST_CLUBS,
        "Tables that one player has on offer": MOST_OFFERS,
        "Reviews that one person asks for": f"{reviews.MOST_A_DAY} in 24 hours, and "
        f"{reviews.MOST_WAITING} waiting",
        "Hands in a match that is reviewed": reviews.MOST_HANDS,
        "Wrong passwords for one name from one address": settings.AXES_FAILURE_LIMIT,
        "Sign-ins from one address": f"{rates.SIGN_INS_A_MINUTE} a minute, after a burst of "
        f"{rates.SIGN_INS_AT_ONCE}",
        "Open streams": hub.MAX_STREAMS,
        "Streams of all strangers": hub.MAX_STRANGERS_STREAMS,
        "Strangers' streams from one address": hub.MAX_ADDRESS_STREAMS,
        "Streams of one user or player": hub.MAX_CALLER_STREAMS,
        "Requests that wait for a thread": f"{gateway.MAX_WAITING:,} in each lane,",
        "Sign-ins that wait for a thread": f"{gateway.MAX_WAITING_SIGN_INS},",
        "Uploads and answers on their way": f"{buffers.MOST_BYTES // MIB} MiB,",
        "A client that sends or reads nothing": f"{connections.STALL_SECONDS:.0f} seconds",
        "Sending one request": f"{connections.UPLOAD_SECONDS / 60:.0f} minutes",
        "A request's headers": f"{connections.MAX_HEADER_BYTES // 1024} KiB",
        "Items in a list": f"{MAX_ITEMS},",
        "Friendly matches in play, for one player": seating.MAX_FRIENDLIES,
        "A line of a backup": f"{LONGEST_LINE // MIB} MiB",
        "A JSON body": f"{json.MAX_BODY_BYTES // MIB} MiB",
        "Any other body": f"{gateway.MAX_UPLOAD_BYTES // MIB} MiB",
        "Nesting of JSON": json.MAX_DEPTH,
        "Rows in one page of a list": PAGE_SIZE,
        "An `Idempotency-Key`": f"{MAX_KEY_LENGTH} characters, kept for "
        f"{expired_rows.RECEIPT_LIFE.days} days",
        "A name": names.MAX_NAME,
        "A slug": names.MAX_SLUG,
        "A reason": MAX_REMARK,
        "Entries": MAX_ENTRIES,
        "Stages": stages.MAX_STAGES,
        "Rounds asked of a stage": MAX_ROUNDS,
        "Sign-ups that wait for an answer": sign_ups.MAX_PENDING,
        "Entries kept apart as one group": entries.MAX_KEPT_APART,
        "A score or a penalty": MAX_SCORE,
        "Lines on a score pad": tables.MAX_PAD_LINES,
        "The move clock": f"{MAX_MOVE_SECONDS // 86400} days",
        "A player list": f"{lists.MAX_BYTES // MIB} MiB and {lists.MAX_ROWS:,} players",
    }
    manual = MANUAL.read_text().replace("\n| ", "\n|")
    rows = [
        f"|{what} | {f'{most:,}' if isinstance(most, int) else most}"
        for what, most in stated.items()
    ]
    assert [row for row in rows if f"{row} " not in manual] == []


def nested(depth):
    return {"name": "Club", "more": nested(depth - 1)} if depth > 1 else {}


def tournament(**changes):
    return {
        "club": "harbour",
        "name": "Cup",
        "rules": {"preset": "draw"},
        "stages": [swiss(1)],
    } | changes


def in_stages(count):
    return tournament(stages=[swiss(1), *(swiss(1, advance=20 - n) for n in range(count - 1))])


def of_bytes(size):
    return b'{"name": "Club"}'.ljust(size)


@pytest.mark.parametrize(
    ("path", "body", "most", "beyond"),
    [
        ("clubs/", of_bytes, MIB, (413, "too_large")),
        ("clubs/", nested, 16, (400, "malformed")),
        ("clubs/", lambda n: {"name": "é" * n}, 100, (400, "malformed")),
        ("clubs/", lambda n: {"name": "Club", "slug": "s" * n}, 50, (400, "malformed")),
        ("tournaments/", in_stages, 8, (422, "invalid_stage")),
        ("tournaments/", lambda n: tournament(stages=[swiss(n)]), 200, (400, "malformed")),
        ("tournaments/", lambda n: tournament(move_seconds=n), 7 * 86400, (400, "malformed")),
    ],
    ids=["body", "nesting", "name", "slug", "stages", "rounds", "clock"],
)
def test_a_request_is_taken_at_the_limit_and_refused_beyond_it(cast, path, body, most, beyond):
    assert refusal(cast.organiser.post(path, body(most + 1))) == beyond
    assert cast.organiser.post(path, body(most)).status_code == 201


def test_keys_and_pages(cast):
    assert refusal(cast.organiser.post("clubs/", {"name": "Club"}, key="k" * 256))[0] == 400
    assert cast.organiser.post("clubs/", {"name": "Club"}, key="k" * 255).status_code == 201
    assert refusal(cast.organiser.get("clubs/", limit=1001))[0] == 400
    assert cast.organiser.get("clubs/", limit=1000).status_code == 200


def test_reasons_scores_and_pads(cast):
    event = Event(cast, 2, swiss(1)).start()
    event.do(services.give_penalty, event.entry(1), 9999, "r" * 500)
    for points, reason, code in [(10_000, "r", "out_of_range"), (1, "r" * 501, "bad_reason")]:
        with refused(code):
            event.do(services.give_penalty, event.entry(1), points, reason)
    pairing = event.pairing(event.table(1))
    lines = (
        HandScore(pairing=pairing, number=n, step="add", points=[0, 0]) for n in range(1, 1000)
    )
    HandScore.objects.bulk_create(lines)
    event.do(services.add_hand, pairing, [1, 0], 999)
    with refused("pad_full"):
        event.do(services.add_hand, pairing, [1, 0], 1000)


def test_sign_ups_and_entries_kept_apart(cast):
    event = Event(cast, 101, swiss(1))
    field = list(event.entries.values())
    event.do(services.keep_apart, event.tournament, field[:100])
    with refused("out_of_range"):
        event.do(services.keep_apart, event.tournament, field)
    key = event.do(services.open_sign_up, event.tournament)
    SignUp.objects.bulk_create(SignUp(tournament_id=event.id, names=[str(n)]) for n in range(999))
    services.sign_up(key, ["Last"])
    with refused("too_many_sign_ups"):
        services.sign_up(key, ["One more"])


def through_gateway(method, path, **options):
    async def ask():
        application = gateway.Gateway()
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.request(method, path, **options)

    return asyncio.run(ask())


def test_a_long_list_is_refused_before_its_items_are_read_and_no_refusal_is_long(cast):
    answer = cast.stranger.post("sign-ups/", {"key": "k", "names": [0] * 300_000})
    assert answer.json()["detail"] == "names has at most 2 items."
    answer = cast.organiser.post("tournaments/", tournament(stages=[{"metrics": [0] * 101}]))
    assert answer.json()["detail"] == "stages.metrics has at most 100 items."
    for body in (tournament(stages=[{"metrics": [0] * 100}] * 100), tournament(play="x" * 99_999)):
        answer = cast.organiser.post("tournaments/", body)
        assert (answer.status_code, len(answer.content) < 3000) == (400, True)


def test_a_list_of_entries_may_be_long(cast):
    event = Event(cast, 101, swiss(1))
    path, entries = f"tournaments/{event.id}/", list(map(str, event.entries.values()))
    assert cast.organiser.post(path + "seeds/", {"order": entries}).status_code == 204
    new = [{"players": [cast.player(f"New {number}").id]} for number in range(101)]
    assert cast.organiser.post(path + "entries/bulk/", {"entries": new}).status_code == 201


def test_a_player_has_twenty_friendlies_at_most_and_an_organiser_any_number(cast):
    seats = [str(cast.ada.player.id), str(cast.player("Greedy", "greedy").id)]
    body = {"club": "harbour", "rules": {"preset": "draw"}, "seats": seats}
    started = [cast.ada.post("matches/", body).json()["id"] for _ in range(20)]
    assert refusal(cast.ada.post("matches/", body)) == (409, "too_many_matches")
    cast.ada.post(f"matches/{started[0]}/moves/", {"action": "resign"})
    assert cast.ada.post("matches/", body).status_code == 201
    assert matches.start(cast)


def test_an_upload_is_refused_before_it_takes_a_thread():
    assert through_gateway("POST", "/api/nothing/", content=bytes(6 * MIB)).status_code == 404
    huge = through_gateway("POST", "/api/nothing/", content=bytes(6 * MIB + 1))
    assert refusal(huge) == (413, "too_large")


def test_offers_mail_and_webhooks_share_an_allowance_that_moves_do_not_need(rf, monkeypatch):
    monkeypatch.setattr(rates, "ERRANDS_AT_ONCE", 0)
    ask = rates.StrangerLimitMiddleware(lambda request: HttpResponse())
    pages = ["/clubs/a/offer/", "/offers/1/", "/mail/1/stop/", "/admin/clubs/a/webhooks/"]
    routes = ["clubs/a/offers/", "matches/1/rematch/", "players/1/mail/", "webhooks/1/test/"]
    for path in (*pages, *(f"/api/v1/{route}" for route in routes)):
        assert ask(rf.post(path)).status_code == ask(rf.patch(path)).status_code == 429
        assert ask(rf.get(path)).status_code == 200
    assert ask(rf.post("/api/v1/matches/1/moves/")).status_code == 200
