"""One club with something of every kind in it, so that each route has a request that succeeds.

A scene gives a route's parameters their values, and has whatever else a body needs.
"""

from contextlib import contextmanager
from types import SimpleNamespace

from django.db import transaction

from tests.support import matches
from tests.tournaments.services.event import ANY_ORDER, BLOCK, SINGLE, Event, swiss
from tournaments import services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.clubs.services.credentials import Access, replace_access
from tournaments.clubs.services.invitations import invite_organiser
from tournaments.clubs.services.players import change_player
from tournaments.mail.models import Subscription
from tournaments.offers.services import offer_table
from tournaments.seasons.services.seasons import add_season

EMAIL = "cy@example.org"
REASON = "Knocked the table over"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def set_scenes(cast):
    """Ada has a seat in every scene, and Ben, of the same club, in none."""
    cy = change_player(OPERATOR, cast.player("Cy"), email=EMAIL)
    replace_access(OPERATOR, cy, access := Access.fresh())
    common = {
        "slug": cast.club.slug,
        "player_id": cy.id,
        "other_id": cast.ada.player.id,
        "season_id": add_season(OPERATOR, cast.club, name="Harbour winter").id,
        "ada": cast.ada.player.id,
        "spare": cast.player("Spare").id,
        "bot": cast.player("Greedy", "greedy").id,
        "token_id": cast.ada.player.credentials.get(kind="token").id,
        "kind": "csv",
        "webhook_id": cast.club.webhooks.create(url="https://chat.test/", language="en").id,
        "mail_key": Subscription.objects.create(player=cast.ada.player, address="a@b.test").key,
        "offer_id": offer_table(cast.ada.caller, cast.club, BLOCK, [cast.ada.player.id, None]).id,
        "stage": 1,
        "number": 1,
        "seat": 0,
    }
    scenes = {
        "night": _night(cast),
        "reported": _reported(cast),
        "coming": _facts(_event(cast, swiss(2))),
        "open": _open(cast),
        "drafted": _drafted(cast),
        "cup": _facts(_event(cast, SINGLE, others=3).start()),
        "closed": _closed(cast),
        "online": _online(cast),
        "being reviewed": _being_reviewed(cast),
        "undealt": _facts(_event(cast, ANY_ORDER, others=1, play="online").start()),
        **_league(cast),
        "friendly": _friendly(cast, cy),
        "over": _friendly(cast, cy, "void/"),
        "paused": _friendly(cast, cy, "pause/"),
        "ada": {"player_id": cast.ada.player.id},
        "duplicate": {"player_id": cast.player("spare").id},
        "join": {"secret": access.link_secret},
        "invitation": {"secret": invite_organiser(cast.organiser.caller, cast.club).split("/")[-2]},
    }
    return {name: SimpleNamespace(**common | facts) for name, facts in scenes.items()}


def _event(cast, stage, others=4, **settings):
    event = Event(cast, others, stage, **settings)
    event.entries[0] = event.do(services.add_entry, event.tournament, [cast.ada.player.id]).id
    event.do(services.set_seeds, event.tournament, [event.entries[n] for n in range(others + 1)])
    event.entries = {seed + 1: entry for seed, entry in event.entries.items()}
    return event


def _facts(event, **more):
    entries = [event.entries[seed] for seed in sorted(event.entries)]
    facts = {
        "tournament_id": event.id,
        "entry_id": entries[0],
        "entries": entries,
        "language": "en",
    }
    if event.ready():
        facts["pairing_id"] = event.table(1).id
    return facts | more


def _night(cast):
    event = _event(cast, swiss(2))
    apart = event.do(services.keep_apart, event.tournament, [event.entries[1], event.entries[2]])
    key = event.do(services.open_sign_up, event.tournament)
    penalty = event.start().do(services.give_penalty, event.entry(2), 5, REASON)
    return _facts(
        event,
        separation_id=apart.id,
        key=key,
        sign_up_id=services.sign_up(key, ["Zoë"]).id,
        penalty_id=penalty.id,
        reason_id=penalty.remark_id,
    )


def _open(cast):
    event = _event(cast, swiss(1), others=1)
    return _facts(event, key=event.do(services.open_sign_up, event.tournament))


def _reported(cast):
    event = _event(cast, swiss(1), others=1).start()
    opponent, pairing = Caller(player_id=event.player(2)), event.pairing(event.table(1))
    pad = services.add_hand(opponent, pairing, [12, 0], 0)
    services.enter_result(opponent, pairing, [100, 40])
    return _facts(event, version=pad.version)


def _drafted(cast):
    event = _event(cast, swiss(2), auto_pair=False).start()
    return _facts(event, version=event.draft().version)


def _closed(cast):
    event = _event(cast, swiss(2)).start()
    event.play_round()
    event.do(services.close_tournament, event.tournament, void_open=True)
    return _facts(event)


def _being_reviewed(cast):
    facts = _online(cast)
    cast.organiser.post(f"matches/{facts['match_id']}/void/")
    assert cast.organiser.get(f"matches/{facts['match_id']}/review/").status_code == 202
    return facts


def _online(cast):
    event = _event(cast, SINGLE, others=1, play="online").start()
    return _facts(event, match_id=event.pairing(event.table(1)).match_id)


def _league(cast):
    """Ada is in the captain's squad. Each of the two fixtures has a report from the third team."""
    boards = [{"count": 1, "players": 1}]
    event = Event(cast, 0, ANY_ORDER, boards=boards)
    squads = [
        [cast.captain.player, cast.ada.player],
        *([cast.player(f"Player {n}")] for n in (2, 3)),
    ]
    for seed, squad in enumerate(squads, start=1):
        ids = [player.id for player in squad]
        team = event.do(
            services.add_entry, event.tournament, ids, seed, f"Team {seed}", captain=ids[0]
        )
        event.entries[seed] = team.id
    event.start()
    scenes = {"league": event.table(1, 3), "others' fixture": event.table(2, 3)}
    for table in scenes.values():
        services.enter_result(Caller(player_id=event.player(3)), event.pairing(table), [0, 1])
    return {name: _facts(event, pairing_id=table.id) for name, table in scenes.items()}


def _friendly(cast, opponent, ruling=None):
    match = matches.start(cast, cast.ada.player, opponent)
    move = matches.legal_move(cast.ada, match)
    if ruling:
        cast.organiser.post(match + ruling)
    return {"match_id": matches.row(match).id, "move": move}
