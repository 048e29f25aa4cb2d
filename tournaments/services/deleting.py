"""Deletes what was made by mistake and has no history.

Logs are append-only and point at players and tournaments. So each is emptied of all that people
typed, and its bare row is kept where no list or address finds it.
"""

from django.db import transaction

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import get_player, require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import tell_apart
from tournaments.models import Penalty, Seat, Tournament
from tournaments.selectors.entries import is_unused
from tournaments.selectors.tournaments import draft_rounds, published_rounds
from tournaments.services.anonymising import blank_player
from tournaments.services.locking import organising, show

DELETED_PLAYER = "Deleted player"


@transaction.atomic
def delete_player(caller: Caller, player: Player) -> None:
    """Delete a player who is in no tournament and has played no match."""
    require_organiser(caller, player.club_id)
    lock_club(player.club)
    player = get_player(caller, player.id)
    if not is_unused(player):
        raise Conflict(
            "player_in_use",
            say(
                "%(name)s is entered in a tournament, or has played. "
                "Remove the entry, or merge or anonymise the player.",
                name=player.label,
            ),
        )
    player.deleted = True
    blank_player(player, DELETED_PLAYER)
    tell_apart(player.club_id)
    log_action(caller, player.club_id, Action.PLAYER_DELETED)


def delete_tournament(caller: Caller, tournament: Tournament) -> None:
    """Delete a tournament that has no published round. Its players stay in the club."""
    with organising(caller, tournament) as tournament:
        if published_rounds(tournament).exists():
            raise Conflict(
                "already_drawn",
                say("A round has been published, so the tournament stays. Close it instead."),
            )
        blank_tournament(tournament)
        log_action(caller, tournament.club_id, Action.TOURNAMENT_DELETED)


def blank_tournament(tournament: Tournament) -> None:
    """Empty and hide a tournament that is locked, and has no published round."""
    _empty(tournament)
    tournament.deleted = True
    tournament.name = tournament.venue = ""
    tournament.slug = f"deleted-{tournament.id.hex}"
    tournament.sign_up_key = tournament.due_at = tournament.leased_until = None
    show(tournament)


def _empty(tournament: Tournament) -> None:
    """Withdrawn rounds stay, with nobody in them, since their results are append-only."""
    draft_rounds(tournament).delete()
    tournament.pairings.update(match=None)
    Seat.objects.filter(entry__tournament=tournament).delete()
    Penalty.objects.filter(entry__tournament=tournament).delete()
    tournament.separations.all().delete()
    tournament.sign_ups.all().delete()
    tournament.closed_links.all().delete()
    tournament.entries.all().delete()
    tournament.remarks.update(text="")
