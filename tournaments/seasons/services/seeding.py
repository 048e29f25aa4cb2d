"""Seeding by the ratings that results have given."""

from collections import defaultdict
from statistics import fmean

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Member, Tournament
from tournaments.seasons.formula import START
from tournaments.seasons.selectors.ratings import latest_points
from tournaments.seasons.services.history import catch_up_for_reader
from tournaments.services.entries import set_seeds
from tournaments.services.locking import locked


def seed_by_results(caller: Caller, tournament: Tournament) -> None:
    """Highest first, and a pair by its mean. Entries in which nobody is rated follow by lot."""
    club = tournament.club
    require_organiser(caller, club.id)
    if not club.ratings:
        raise Conflict("ratings_off", say("%(club)s keeps no ratings.", club=club.name))
    with locked(tournament.id):
        catch_up_for_reader(club)
        members = Member.objects.filter(tournament=tournament).order_by("entry__number")
        points = latest_points(Player.objects.filter(id__in=members.values("player")))
        rated, entries = dict(points.values_list("player", "rating")), defaultdict(list)
        for entry, player in members.values_list("entry", "player"):
            entries[entry].append(player)
        means = {
            entry: fmean(rated.get(player, START) for player in players)
            for entry, players in entries.items()
            if not rated.keys().isdisjoint(players)
        }
        set_seeds(caller, tournament, sorted(means, key=lambda entry: -means[entry]))
