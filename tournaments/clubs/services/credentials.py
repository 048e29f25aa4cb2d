"""Issues, finds and revokes the secrets that stand for users and players."""

from dataclasses import dataclass, field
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
Origin = Credential.Origin
MOST_BROWSERS = 10  # of one player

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
        return cls(derived_secret(Kind.TOKEN, material), derived_secret(Kind.LINK, material))

    @property
    def secrets(self) -> dict[Kind, str]:
        return {Kind.TOKEN: self.token, Kind.LINK: self.link_secret}

    @property
    def link(self) -> str:
        return join_link(self.link_secret)


@dataclass(frozen=True, slots=True)
class Card:
    """A link to print. It is not spent, as a scanner's own browser may be the first to open it."""

    secret: str = field(default_factory=new_secret)

    @classmethod
    def derived(cls, material: str) -> "Card":
        return cls(derived_secret(Kind.CARD, material))

    @property
    def secrets(self) -> dict[Kind, str]:
        return {Kind.CARD: self.secret}

    @property
    def link(self) -> str:
        return join_link(self.secret)


def derived_secret(use: Kind, material: str) -> str:
    return PREFIX + salted_hmac(use.value, material, algorithm="sha256").hexdigest()[:40]


def join_link(secret: str) -> str:
    return settings.SITE_URL + reverse("join", args=[secret])


def find_credential(secret: str, kind: Kind) -> Credential | None:
    return _WORKING.first(digest=digest(secret), kind=kind.value)


def issue_user_token(user: User) -> str:
    return issue(Kind.TOKEN, new_secret(), user=user)


def admit_browser(player: Player, origin: str = Origin.ORGANISER, device: str = "") -> str:
    """The secret for a browser's cookie. One too many signs the oldest out."""
    browsers = player.credentials.working().filter(kind=Kind.BROWSER).order_by("-created_at")
    if surplus := [each.id for each in browsers[MOST_BROWSERS - 1 :]]:
        browsers.filter(id__in=surplus).update(revoked_at=timezone.now())
    return issue(Kind.BROWSER, new_secret(), player=player, origin=origin, device=device)


@transaction.atomic
def replace_access(caller: Caller, player: Player, access: Access | Card) -> None:
    """Make `access` the player's only way in. Entry points call `matches.services.access`."""
    require_organiser(caller, player.club_id)
    require_present(lock_player(player))
    if player.built_in_bot:
        raise AgainstRules(
            "built_in_bot",
            say("%(name)s is played by the server, and so gets no token.", name=player.name),
        )
    revoke_access(player)
    for kind, secret in access.secrets.items():
        issue(kind, secret, player=player, issuer=caller.user)
    log_action(caller, player.club_id, Action.TOKEN_ISSUED, player=player)


@transaction.atomic
def revoke_access(player: Player) -> None:
    lock_player(player)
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


def issue(kind: Kind, secret: str, **facts: object) -> str:
    Credential.objects.create(kind=kind, digest=digest(secret), **facts)
    return secret


def lock_player(player: Player) -> Player:
    return Player.with_deleted.select_for_update(no_key=True).get(id=player.id)
