from django.db import IntegrityError, transaction

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller, require_user
from tournaments.accounts.models import User
from tournaments.clubs.models import Club, Membership
from tournaments.clubs.names import clean_name, clean_slug, free_slug
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.time_zones import DEFAULT_ZONE, clean_zone


@transaction.atomic
def add_club(
    caller: Caller,
    name: str,
    slug: str | None = None,
    *,
    private: bool = False,
    time_zone: str = DEFAULT_ZONE,
) -> Club:
    """A new club, with the caller as its organiser."""
    founder = None if caller.is_operator else require_user(caller)
    name = clean_name(name)
    details = {"name": name, "private": private, "time_zone": clean_zone(time_zone)}
    club = None
    while club is None:
        club = _claim_slug(clean_slug(slug) if slug else _slug_for(name), details)
        if club is None and slug:
            raise Conflict("slug_taken", say("Another club has the slug %(slug)s.", slug=slug))
    if founder:
        Membership.objects.create(club=club, user=founder)
    return club


def _slug_for(name: str) -> str:
    return free_slug(name, "club", lambda slug: Club.objects.filter(slug=slug).exists())


def _claim_slug(slug: str, details: dict[str, object]) -> Club | None:
    try:
        with transaction.atomic():
            return Club.objects.create(slug=slug, **details)
    except IntegrityError:
        return None


@transaction.atomic
def change_club(
    caller: Caller,
    club: Club,
    *,
    name: str | None = None,
    private: bool | None = None,
    archived: bool | None = None,
    time_zone: str | None = None,
    ratings: bool | None = None,
) -> Club:
    """Change what is given. The slug is in printed links, so it never changes."""
    require_organiser(caller, club.id)
    club = lock_club(club)
    club.name = club.name if name is None else clean_name(name)
    club.private = club.private if private is None else private
    club.archived = club.archived if archived is None else archived
    club.time_zone = club.time_zone if time_zone is None else clean_zone(time_zone)
    club.ratings = club.ratings if ratings is None else ratings
    club.save()
    return club


@transaction.atomic
def add_organiser(caller: Caller, club: Club, user: User) -> None:
    require_organiser(caller, club.id)
    _, added = Membership.objects.get_or_create(club=club, user=user)
    if added:
        log_action(caller, club.id, Action.ORGANISER_ADDED, user=user)


@transaction.atomic
def remove_organiser(caller: Caller, club: Club, user: User) -> None:
    require_organiser(caller, club.id)
    lock_club(club)
    removed, _ = club.memberships.filter(user=user).delete()
    if removed and not club.memberships.exists():
        raise Conflict("last_organiser", say("A club needs an organiser. Invite another first."))
    if removed:
        # Otherwise a link that they kept would let them back in.
        club.invitations.filter(invited_by=user, used_at=None).delete()
        log_action(caller, club.id, Action.ORGANISER_REMOVED, user=user)


def lock_club(club: Club) -> Club:
    return Club.objects.select_for_update(no_key=True).get(id=club.id)


def require_open(club: Club) -> None:
    if club.archived:
        raise Conflict("club_archived", say("%(club)s is archived.", club=club.name))
