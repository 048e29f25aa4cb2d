"""A small club with at least one row in every table that a backup holds."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils import timezone

from games.models import Review
from games.review.findings import review_record
from tests.support import matches
from tests.support.cast import Cast
from tests.support.work import settle
from tests.tournaments.leagues.league import League
from tests.tournaments.services.event import SINGLE, Event, swiss
from tournaments import services
from tournaments.clubs.models import Player
from tournaments.clubs.services.invitations import invite_organiser
from tournaments.mail.models import Recovery, Subscription
from tournaments.offers.services import offer_table
from tournaments.seasons.services import history
from tournaments.seasons.services.imports import import_sheet
from tournaments.seasons.services.seasons import add_season
from tournaments.seasons.sheets.reader import read_sheet

PASSWORD = "six-and-five"
SHORT = {"preset": "draw", "target": 10}


@transaction.atomic
def fill_installation():
    """Returns what it takes to carry on: the password, the tokens and a match in play."""
    cast = Cast()
    _accounts(cast)
    _webhook(cast)
    offer_table(cast.ada.caller, cast.club, SHORT, [cast.ada.player.id, None])
    Subscription.objects.create(player=cast.ada.player, address="ada@example.org", language="nb")
    cast.ada.player.letters.create(kind="confirmation", due_at=None)
    Recovery.objects.create(address="nobody@example.org", language="es")
    friendly = matches.start(cast)
    cast.ada.post(friendly + "moves/", matches.legal_move(cast.ada, friendly), key="lead")
    bots = Event(
        cast, 3, SINGLE | {"final_best_of": 3}, rules=SHORT, bot="greedy", play="online"
    ).start()
    settle()
    assert bots.status == "finished"
    _review(cast)
    _night_with_real_tiles(cast)
    _league(cast)
    _mistakes_put_right(cast)
    _past(cast)
    tokens = {name: getattr(cast, name).token for name in ("organiser", "ada", "ben")}
    return {"password": PASSWORD, "tokens": tokens, "friendly": friendly}


def _accounts(cast):
    olga = cast.organiser.user
    olga.set_password(PASSWORD)
    olga.save()
    permission, group = Permission.objects.first(), Group.objects.create(name="Committee")
    group.permissions.add(permission)
    olga.groups.add(group)
    olga.user_permissions.add(permission)
    LogEntry.objects.log_actions(olga.pk, [cast.player('Åse "Ñ" O\'Hara \\N 🁫')], CHANGE)
    invite_organiser(cast.organiser.caller, cast.club)


def _webhook(cast):
    """It is paused, so that no server which opens this data ever sends to it."""
    webhook = cast.club.webhooks.create(url="http://127.0.0.1:9/", language="en", paused=True)
    webhook.deliveries.create(type="webhook.test").attempts.create(outcome="no_answer")


def _review(cast):
    match = matches.start(cast)
    cast.ben.post(match + "moves/", {"action": "resign"})
    findings = review_record(cast.ada.get(match + "record/").json())
    Review.objects.create(match=matches.row(match), made_at=timezone.now(), findings=findings)


def _league(cast):
    league = League(cast).start()
    league.enter("AB", boards=league.usual_card())
    league.actor("A1").post(league.at("BA", "schedule/"), {"starts_at": None})


def _past(cast):
    caller = cast.organiser.caller
    rows = "Date,Side A,Side B,Score A,Score B\n2025-03-07,Una,Vic,9,4"
    add_season(caller, cast.club, name="Winter", points="places", place_points=[5, 3], best=8)
    import_sheet(caller, cast.club, read_sheet(rows.encode()))
    history.catch_up(cast.club)


def _mistakes_put_right(cast):
    mistake, caller = Event(cast, 3, swiss(1)), cast.organiser.caller
    duplicate, kept, unused = (cast.club.players.get(id=mistake.player(n)) for n in (1, 2, 3))
    services.delete_tournament(caller, mistake.tournament)
    services.merge_player(caller, duplicate, kept.id)
    services.delete_player(caller, unused)


def _night_with_real_tiles(cast):
    night = Event(cast, 5, swiss(2), forfeit_score=[40, 20], league_points={"win": 2})
    Player.objects.filter(id=night.player(2)).update(tags=["women", "70+"])
    night.do(services.change_entry, night.entry(2), seed=2, team_name="", represents="Quay")
    night.do(services.keep_apart, night.tournament, [night.entries[1], night.entries[2]])
    services.sign_up(night.do(services.open_sign_up, night.tournament), ["Zoë"])
    night.do(services.close_sign_up, night.tournament)
    night.start().play_round()
    night.do(services.give_penalty, night.entry(2), 5, "Late,\ttwice\nin one night", card="red")
    night.do(services.add_hand, night.pairing(night.ready()[0]), [12, 0], 0)
