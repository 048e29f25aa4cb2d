"""The sample club that `boneyard demo` shows."""

import secrets
from dataclasses import dataclass

from django.db import transaction

from config.operations.demo_league import demo_league
from config.operations.demo_past import give_a_past
from games.models import Match
from tournaments import services
from tournaments.accounts.callers import Caller
from tournaments.accounts.models import User
from tournaments.clubs.models import Club, Player
from tournaments.clubs.services.clubs import add_club
from tournaments.clubs.services.credentials import Access, Card
from tournaments.clubs.services.players import add_player, house_bots
from tournaments.matches.selectors import live_seats
from tournaments.matches.services.access import grant
from tournaments.matches.services.refereeing import void_match
from tournaments.matches.services.seating import play_bots
from tournaments.models import Tournament

NAME = "demo"
FIELD = {"expert": 2, "greedy": 4, "random": 2}
FIVES = {"preset": "all-fives", "first_lead": "free"}  # so that the newcomer leads


@dataclass(frozen=True)
class Visitor:
    player: Player
    access: Access | Card
    match: Match


@dataclass(frozen=True)
class Demo:
    password: str
    league: Tournament
    tournament: Tournament
    for_browser: Visitor
    for_program: Visitor


@transaction.atomic
def stage_demo() -> Demo:
    """A new password, knockout and seats each time, in the same club."""
    user, _ = User.objects.get_or_create(username=NAME)
    password = secrets.token_hex(6)
    user.set_password(password)
    user.save()
    caller = Caller(user)
    club = Club.objects.filter(slug=NAME).first() or add_club(caller, "Demo Domino Club", NAME)
    if not club.seasons.exists() and not club.archived:
        give_a_past(caller, club)
    guest = _seat(caller, club, "Guest", None, Card())
    return Demo(
        password,
        demo_league(caller, club, guest.player),
        _knockout(caller, club),
        guest,
        _seat(caller, club, "Your program", "external", Access.fresh()),
    )


def _knockout(caller: Caller, club: Club) -> Tournament:
    stages = [services.StageSpec(format="single_elimination", third_place=True)]
    cup = services.create_tournament(caller, club, "Bots' Cup", {"preset": "draw"}, stages)
    bots = [player for bot, count in FIELD.items() for player in house_bots(club, bot, count)]
    entries = [services.NewEntry([bot.id], seed) for seed, bot in enumerate(bots, 1)]
    services.add_entries(caller, cup, entries)
    services.start_tournament(caller, cup)
    return cup


def _seat(caller: Caller, club: Club, name: str, bot: str | None, access: Access | Card) -> Visitor:
    player = club.players.filter(name=name).first() or add_player(caller, club, name, bot)
    for left_over in live_seats(player).filter(match__hosting__friendly=True):
        void_match(caller, left_over.match_id)
    grant(caller, player, access)
    return Visitor(player, access, play_bots(caller, player.id, FIVES, "greedy", seats=2))
