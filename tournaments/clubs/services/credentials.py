"""Issues, finds and revokes the secrets that stand for users and players."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import TextField
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.base.phrases import say
from games.base.refusals import AgainstRules, NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller
from tournaments.accounts.models import User
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.secret import PREFIX, digest, new_secret
from tournaments.clubs.selectors import require_organiser, revocable_credentials
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import require_present

Kind = Credential.Kind

_WORKING = Prepared(
    Credential.objects.filter(
        digest=Blank("digest", TextField()), kind=Blank("kind", TextField()), revoked_at=None
    ).order_by()
)


@dataclass(frozen=True, slots=True)
class Access:
    """A player's way in: a token for a program, or a link for a browser."""

    token: str
    link_secret: str

    @classmethod
    def fresh(cls) -> "Access":
        return cls(new_secret(), new_secret())

    @classmethod
    def derived(cls, material: str) -> "Access":
        """The same secrets from the same material, so a retry can be answered unstored."""
        token, link = (
            PREFIX + salted_hmac(use, material, algorithm="sha256").hexdigest()[:40]
            for use in (Kind.TOKEN.value, Kind.LINK.value)
        )
        return cls(token, link)

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("join", args=[self.link_secret])


def find_credential(secret: str, kind: Kind) -> Credential | None:
    return _WORKING.first(digest=digest(secret), kind=kind.value)


def issue_user_token(user: User) -> str:
    return _issue(Kind.TOKEN, new_secret(), user=user)


def admit_browser(player: Player) -> str:
    """The secret for a browser's cookie."""
    return _issue(Kind.BROWSER, new_secret(), player=player)


@transaction.atomic
def replace_access(caller: Caller, player: Player, access: Access) -> None:
    """Make `access` the player's only way in. Entry points call `matches.services.access`."""
    require_organiser(caller, player.club_id)
    require_present(_lock(player))
    if player.built_in_bot:
        raise AgainstRules(
            "built_in_bot",
            say("%(name)s is played by the server, and so gets no token.", name=player.name),
        )
    revoke_access(player)
    _issue(Kind.TOKEN, access.token, player=player)
    _issue(Kind.LINK, access.link_secret, player=player)
    log_action(caller, player.club_id, Action.TOKEN_ISSUED, player=player)


def link_holder(secret: str) -> Player:
    link = find_credential(secret, Kind.LINK)
    if link is None or link.player is None:
        raise NotFound(
            "link_spent",
            say("This link has been used or replaced. Ask an organiser for a new one."),
        )
    return link.player


def was_own_link(caller: Caller, secret: str) -> bool:
    """Whether this is a spent link of the player who asks, as when a card is scanned again."""
    spent = Credential.objects.filter(digest=digest(secret), kind=Kind.LINK).exclude(
        revoked_at=None
    )
    return caller.player_id is not None and spent.filter(player=caller.player_id).exists()


@transaction.atomic
def use_link(secret: str) -> str:
    """Spend a link, and the token issued with it, on a browser's cookie."""
    _lock(link_holder(secret))
    player = link_holder(secret)  # again, now that no twin request can be spending it
    revoke_access(player)
    return admit_browser(player)


@transaction.atomic
def revoke_access(player: Player) -> None:
    _lock(player)
    player.credentials.filter(revoked_at=None).update(revoked_at=timezone.now())


@transaction.atomic
def revoke_credential(caller: Caller, credential_id: UUID) -> None:
    credential = revocable_credentials(caller).filter(id=credential_id).first()
    if credential is None:
        raise NotFound("not_found", say("There is no such token."))
    credential.revoked_at = timezone.now()
    credential.save(update_fields=["revoked_at"])
    if player := credential.player:
        log_action(caller, player.club_id, Action.TOKEN_REVOKED, player=player)


def _issue(kind: Kind, secret: str, **owner: User | Player) -> str:
    Credential.objects.create(kind=kind, digest=digest(secret), **owner)
    return secret


def _lock(player: Player) -> Player:
    return Player.with_deleted.select_for_update(no_key=True).get(id=player.id)
