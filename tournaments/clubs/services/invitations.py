"""One-time links that make organisers."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.callers import Caller
from tournaments.accounts.models import User
from tournaments.accounts.services import add_user
from tournaments.clubs.models import Club, Invitation
from tournaments.clubs.secret import digest, new_secret
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import add_organiser
from tournaments.clubs.services.log import Action, log_action

LIFE = timedelta(days=7)


@transaction.atomic
def invite_organiser(caller: Caller, club: Club) -> str:
    require_organiser(caller, club.id)
    log_action(caller, club.id, Action.INVITED)
    return _link(club, caller.user)


def invite_first_organiser() -> str | None:
    """A link for an installation that has no users yet."""
    return None if User.objects.exists() else _link(None, None)


def open_invitation(secret: str) -> Invitation:
    invitation = Invitation.objects.filter(
        digest=digest(secret), used_at=None, expires_at__gt=timezone.now()
    ).first()
    if invitation is None or (invitation.club_id is None and User.objects.exists()):
        raise NotFound(
            "link_spent", say("This invitation has been used or has expired. Ask for a new one.")
        )
    return invitation


@transaction.atomic
def accept_as_new_user(secret: str, name: str, password: str) -> User:
    invitation = _spend(secret)
    user = add_user(name, password)
    _admit(invitation, user)
    return user


@transaction.atomic
def accept_as_user(secret: str, user: User) -> None:
    _admit(_spend(secret), user)


def _link(club: Club | None, invited_by: User | None) -> str:
    secret = new_secret()
    Invitation.objects.create(
        digest=digest(secret), club=club, invited_by=invited_by, expires_at=timezone.now() + LIFE
    )
    return settings.SITE_URL + reverse("invitation", args=[secret])


def _spend(secret: str) -> Invitation:
    Invitation.objects.select_for_update().filter(digest=digest(secret)).first()
    invitation = open_invitation(secret)
    invitation.used_at = timezone.now()
    invitation.save(update_fields=["used_at"])
    return invitation


def _admit(invitation: Invitation, user: User) -> None:
    if invitation.club:
        inviter = Caller(invitation.invited_by, is_operator=invitation.invited_by is None)
        add_organiser(inviter, invitation.club, user)
