"""What merging and anonymising a player do to a league, whose teams outlast their players."""

from collections.abc import Callable, Collection
from itertools import count
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.clubs.models import Player
from tournaments.clubs.names import name_key
from tournaments.models import BoardPlayer, Entry, Member, Tournament

Finder = Callable[[str], bool]


def merge_in_league(league: Tournament, duplicate: Player, into: Player) -> None:
    """Both may have played, as long as no card that counts has them both.

    If each is in a squad, the player stays in their own.
    """
    counted = league.pairings.published().values("result")
    theirs = into.boards.filter(result__in=counted).values("result")
    if duplicate.boards.filter(result__in=theirs).exists():
        phrase = say(
            "%(one)s and %(other)s are on the same card in %(tournament)s.",
            one=duplicate.label,
            other=into.label,
            tournament=league.name,
        )
        raise Conflict("both_played", phrase, tournament=str(league.id))
    members = Member.objects.filter(tournament=league)
    led = league.entries.filter(captain=duplicate)
    if own := members.filter(player=into).first():
        members.filter(player=duplicate).delete()
        led.exclude(id=own.entry_id).update(captain=None)
    led.update(captain=into)
    BoardPlayer.objects.filter(entry__tournament=league, player=duplicate).update(player=into)


def erase_from_league(
    league: Tournament, selves: Collection[UUID], names_them: Finder, hints_at_them: Finder
) -> None:
    """Erase the team names and venues that point at the player. A team must keep some name."""
    played_for = BoardPlayer.objects.filter(entry__tournament=league, player__in=selves)
    own = {*played_for.values_list("entry", flat=True)}
    own |= {*league.entries.filter(members__player__in=selves).values_list("id", flat=True)}
    league.entries.filter(captain__in=selves).update(captain=None)
    for team in league.entries.all():
        if (hints_at_them if team.id in own else names_them)(team.team_name):
            team.team_name = _plain_name(team)
        if names_them(team.venue):
            team.venue = ""
        team.save(update_fields=["team_name", "venue"])
    for fixture in league.pairings.exclude(venue="", move_requests=[]):
        fixture.venue = "" if names_them(fixture.venue) else fixture.venue
        fixture.move_requests = [
            each for each in fixture.move_requests if not names_them(each["venue"])
        ]
        fixture.save(update_fields=["venue", "move_requests"])


def _plain_name(team: Entry) -> str:
    taken = set(map(name_key, team.tournament.entries.values_list("team_name", flat=True)))
    names = (f"Team {number}" for number in count(team.number))
    return next(name for name in names if name_key(name) not in taken)
