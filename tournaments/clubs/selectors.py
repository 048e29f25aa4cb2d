"""Who may read and run which club."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.conf import settings
from django.db.models import Q, QuerySet, UUIDField
from django.utils.translation import get_language

from games.base.phrases import say
from games.base.refusals import AgainstRules, NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.clubs.models import Club, ClubLogEntry, Credential, Membership, Player
from tournaments.clubs.names import NameIndex, sort_key

T = TypeVar("T")

MOST_CLUBS = 6  # that one browser is signed in to
_PLAYER_BLANKS = [f"player_{number}" for number in range(MOST_CLUBS)]

# `own_players`, for prepared queries.
OWN_PLAYERS = Player.objects.filter(
    Q(id__in=[Blank(name, UUIDField()) for name in _PLAYER_BLANKS])
    | Q(user=Blank("user", UUIDField()))
)
_OWN_PLAYERS = Prepared(OWN_PLAYERS)
_OWN_CLUBS = Prepared(Club.objects.filter(id__in=OWN_PLAYERS.values("club")))


def organised_clubs(caller: Caller) -> QuerySet[Club]:
    if caller.organises_everything:
        return Club.objects.all()
    if caller.user is None:
        return Club.objects.none()
    return Club.objects.filter(id__in=Membership.objects.filter(user=caller.user).values("club"))


def own_players(caller: Caller) -> QuerySet[Player]:
    """The players for whom the caller moves and reports."""
    if caller.player_id is not None:
        return Player.objects.filter(id__in=caller.player_ids)
    if caller.user is not None:
        return Player.objects.filter(user=caller.user)
    return Player.objects.none()


def own_player(caller: Caller, club_id: UUID) -> Player | None:
    return own_players(caller).filter(club=club_id).first()


def require_player(caller: Caller, club_id: UUID) -> Player:
    """The player that the caller is in a club."""
    require_known(caller)
    player = own_player(caller, club_id)
    if player is None:
        raise Forbidden("players_only", say("Only a player of the club can do this."))
    return player


def all_selves(caller: Caller) -> QuerySet[Player]:
    """Whoever the caller could move for, even by first putting a credential away."""
    return own_players(caller) | own_players(Caller(caller.user))


def whose(caller: Caller) -> dict[str, UUID | None]:
    """The values for a prepared query that has `OWN_PLAYERS` in it."""
    user = caller.user.pk if caller.user and caller.player_id is None else None
    return {**dict(zip_longest(_PLAYER_BLANKS, caller.player_ids)), "user": user}


def own_players_with_clubs(caller: Caller) -> list[Player]:
    players = _OWN_PLAYERS.all(**whose(caller))
    clubs = {club.id: club for club in _OWN_CLUBS.all(**whose(caller))}
    for player in players:
        player.club = clubs.get(player.club_id) or player.club
    return players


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


def require_self_or_organiser(caller: Caller, player: Player) -> None:
    require_known(caller)
    if not (caller.plays_as(player.id, player.user_id) or is_organiser(caller, player.club_id)):
        raise Forbidden("not_yours", say("Only the player and the organisers can see this."))


def get_club(caller: Caller, slug: str) -> Club:
    club = readable_clubs(caller).filter(slug=slug).first()
    if club is None:
        raise NotFound("not_found", say("There is no club %(slug)s.", slug=slug))
    return club


def organised_club(caller: Caller, slug: str) -> Club:
    club = get_club(caller, slug)
    require_organiser(caller, club.id)
    return club


def club_players(caller: Caller, club: Club) -> QuerySet[Player]:
    require_known(caller)
    if not is_member(caller, club.id):
        raise NotFound("not_found", say("Only a club's members can see its players."))
    return club.players.all()


def get_player(caller: Caller, player_id: UUID, *, or_merged: bool = False) -> Player:
    require_known(caller)
    return player_in(member_clubs(caller), player_id, or_merged=or_merged)


def organised_player(caller: Caller, player_id: UUID, *, or_merged: bool = False) -> Player:
    player = get_player(caller, player_id, or_merged=or_merged)
    require_organiser(caller, player.club_id)
    return player


def player_in(clubs: QuerySet[Club], player_id: UUID, *, or_merged: bool = False) -> Player:
    """With `or_merged`, it may be a duplicate that has been merged into another."""
    player = Player.with_deleted.select_related("club").filter(club__in=clubs, id=player_id).first()
    if player is None or (player.deleted and not (or_merged and player.merged_into_id)):
        raise no_such_player()
    return player


def no_such_player() -> NotFound:
    return NotFound("not_found", say("There is no such player."))


def unknown_player(player_id: UUID) -> AgainstRules:
    """For a player whom a request's body names, and not its address."""
    return AgainstRules("unknown_player", say("The club has no player %(id)s.", id=str(player_id)))


def named_twice(name: str) -> AgainstRules:
    return AgainstRules("named_twice", say("%(name)s is named twice.", name=name))


def people_of(club: Club) -> QuerySet[Player]:
    """Its players, less the bots and the anonymised."""
    return club.players.filter(bot="", anonymised=False)


class Roll(NamedTuple):
    """`merged` has, for each player, the names of the duplicates that were merged into them."""

    players: list[Player]
    merged: defaultdict[UUID, list[str]]


def roll_of(club: Club) -> Roll:
    """The club's players, in the order in which they were added."""
    rows = list(Player.with_deleted.filter(club=club).order_by("created_at", "id"))
    anonymised, merged = {each.id for each in rows if each.anonymised}, defaultdict(list)
    for each in rows:
        each.club = club
        if each.merged_into_id and each.merged_into_id not in anonymised:
            merged[each.merged_into_id].append(each.name)
    return Roll([each for each in rows if not each.deleted], merged)


def people_by_name(club: Club) -> NameIndex[Player]:
    """The club's people, to find by a typed name. A namesake answers to their label too."""
    players, merged = roll_of(club)
    people = [each for each in players if not (each.bot or each.anonymised)]
    return NameIndex(people, lambda each: (each.name, each.label), lambda each: merged[each.id])


def alphabetical(things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """In the order of the reader's alphabet. A database would put Ángel after Zoë."""
    language = get_language()
    return sorted(things, key=lambda thing: sort_key(name(thing), language))


def club_log(caller: Caller, club: Club) -> QuerySet[ClubLogEntry]:
    require_organiser(caller, club.id)
    return club.log.select_related("actor", "player", "user")


def revocable_credentials(caller: Caller) -> QuerySet[Credential]:
    """The working credentials of the caller, and of the players whom they organise."""
    require_known(caller)
    working = Credential.objects.working().select_related("user", "player", "issuer")
    if caller.organises_everything:
        return working
    theirs = Q(player__in=own_players(caller)) | Q(player__club__in=organised_clubs(caller))
    return working.filter(theirs | Q(user=caller.user) if caller.user else theirs)


class WaysIn(NamedTuple):
    """All that can act for a player, or get a link that does."""

    player: Player
    credentials: list[Credential]
    account: str | None  # of the organiser who plays as them
    email: str | None


def ways_in(caller: Caller, player: Player) -> WaysIn:
    require_self_or_organiser(caller, player)
    credentials = list(revocable_credentials(caller).filter(player=player))
    email = player.email if settings.SENDS_MAIL and not player.bot else ""
    return WaysIn(player, credentials, player.user.username if player.user else None, email or None)


def access_version() -> object:
    """Something cheap to read that changes when anyone may have lost a right."""
    return (
        Credential.objects.exclude(revoked_at=None).count(),
        ClubLogEntry.objects.count(),
        Club.objects.filter(private=True).count(),
    )
