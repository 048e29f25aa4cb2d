"""Who may read and run which club."""

from uuid import UUID

from django.db.models import Q, QuerySet

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.clubs.models import Club, ClubLogEntry, Credential, Membership, Player


def organised_clubs(caller: Caller) -> QuerySet[Club]:
    if caller.organises_everything:
        return Club.objects.all()
    if caller.user is None:
        return Club.objects.none()
    return Club.objects.filter(id__in=Membership.objects.filter(user=caller.user).values("club"))


def own_players(caller: Caller) -> QuerySet[Player]:
    """The players for whom the caller moves and reports."""
    if caller.player_id is not None:
        return Player.objects.filter(id=caller.player_id)
    if caller.user is not None:
        return Player.objects.filter(user=caller.user)
    return Player.objects.none()


def member_clubs(caller: Caller) -> QuerySet[Club]:
    """The clubs in which the caller organises or plays."""
    return organised_clubs(caller) | Club.objects.filter(id__in=own_players(caller).values("club"))


def readable_clubs(caller: Caller) -> QuerySet[Club]:
    return Club.objects.filter(private=False) | member_clubs(caller)


def is_organiser(caller: Caller, club_id: UUID) -> bool:
    return caller.organises_everything or organised_clubs(caller).filter(id=club_id).exists()


def is_member(caller: Caller, club_id: UUID) -> bool:
    return member_clubs(caller).filter(id=club_id).exists()


def require_organiser(caller: Caller, club_id: UUID) -> None:
    require_known(caller)
    if not is_organiser(caller, club_id):
        raise Forbidden("organisers_only", say("Only the club's organisers can do this."))


def get_club(caller: Caller, slug: str) -> Club:
    club = readable_clubs(caller).filter(slug=slug).first()
    if club is None:
        raise NotFound("not_found", say("There is no club %(slug)s.", slug=slug))
    return club


def readable_players(caller: Caller) -> QuerySet[Player]:
    return Player.objects.filter(club__in=member_clubs(caller))


def club_players(caller: Caller, club: Club) -> QuerySet[Player]:
    require_known(caller)
    if not is_member(caller, club.id):
        raise NotFound("not_found", say("Only a club's members can see its players."))
    return club.players.all()


def get_player(caller: Caller, player_id: UUID) -> Player:
    require_known(caller)
    player = readable_players(caller).select_related("club").filter(id=player_id).first()
    if player is None:
        raise NotFound("not_found", say("There is no such player."))
    return player


def club_log(caller: Caller, club: Club) -> QuerySet[ClubLogEntry]:
    require_organiser(caller, club.id)
    return club.log.select_related("actor", "player", "user")


def revocable_credentials(caller: Caller) -> QuerySet[Credential]:
    """The working credentials of the caller, and of the players whom they organise."""
    require_known(caller)
    working = Credential.objects.filter(revoked_at=None).select_related("user", "player")
    if caller.organises_everything:
        return working
    theirs = Q(player__in=own_players(caller)) | Q(player__club__in=organised_clubs(caller))
    return working.filter(theirs | Q(user=caller.user) if caller.user else theirs)


def access_version() -> object:
    """Something cheap to read that changes when anyone may have lost a right."""
    return (
        Credential.objects.exclude(revoked_at=None).count(),
        ClubLogEntry.objects.count(),
        Club.objects.filter(private=True).count(),
    )
