"""Signs a player's browsers in and out: by a link, a card, or an invite for one more device."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import zip_longest
from typing import NamedTuple

from django.db import transaction
from django.db.models import TextField
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import Conflict, NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller, Forbidden, Proof, require_known
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.secret import digest, new_secret
from tournaments.clubs.selectors import MOST_CLUBS
from tournaments.clubs.services import credentials
from tournaments.clubs.services.credentials import Kind, Origin
from tournaments.clubs.services.players import require_present

INVITE_LIFE = {
    Origin.DEVICE: timedelta(minutes=10),
    Origin.MAIL: timedelta(minutes=30),
    Origin.SIGN_UP: timedelta(days=90),
}
MOST_INVITES = 3  # of one player, from one origin

_BLANKS = [f"digest_{number}" for number in range(MOST_CLUBS)]
_BROWSERS = Prepared(
    Credential.objects.filter(digest__in=[Blank(name, TextField()) for name in _BLANKS])
    .filter(kind=Kind.BROWSER, revoked_at=None)
    .order_by()
    .values_list("digest", "id", "player", "player__club")
)


class Browser(NamedTuple):
    """What a request tells of its browser: the secrets in its cookie, and its make."""

    secrets: Sequence[str] = ()
    device: str = ""


def proofs_of(secrets: Sequence[str]) -> dict[str, Proof]:
    """The secrets that work, in their order, and of each club only the first."""
    wanted = {digest(secret): secret for secret in secrets[:MOST_CLUBS]}
    rows = _BROWSERS.rows(**dict(zip_longest(_BLANKS, wanted))) if wanted else []
    found = {key: Proof(*rest) for key, *rest in rows}
    proofs: dict[str, Proof] = {}
    for key, secret in wanted.items():
        if key in found and all(each.club_id != found[key].club_id for each in proofs.values()):
            proofs[secret] = found[key]
    return proofs


def find_link(secret: str) -> tuple[Credential, Player]:
    links = Credential.objects.working().filter(kind__in=(Kind.LINK, Kind.CARD, Kind.INVITE))
    link = links.select_related("player__club").filter(digest=digest(secret)).first()
    if link is None or link.player is None:
        raise NotFound(
            "link_spent",
            say("This link has been used, replaced or left too long. Ask for a new one."),
        )
    return link, link.player


def is_in_already(caller: Caller, secret: str) -> bool:
    """Whether this link has nothing to add for the caller, as when a card is scanned again."""
    own = Credential.objects.filter(digest=digest(secret), player__in=caller.player_ids)
    return own.exclude(kind=Kind.LINK, revoked_at=None).exists()


@transaction.atomic
def use_link(secret: str, browser: Browser) -> list[str]:
    """The browser's secrets, with one for the link's player. Only a card can be used again."""
    credentials.lock_player(find_link(secret)[1])
    link, player = find_link(secret)  # again, now that no twin request can be spending it
    kept = _make_room(browser, player)
    if link.kind == Kind.LINK:
        credentials.revoke_access(player)  # the token that came with it, too
    elif link.kind == Kind.INVITE:
        Credential.objects.filter(id=link.id).update(revoked_at=timezone.now())
    origin = Origin.CARD if link.kind == Kind.CARD else link.origin
    return [*kept, credentials.admit_browser(player, origin, browser.device)]


@transaction.atomic
def add_device(caller: Caller, player: Player, secret: str | None = None) -> str:
    """A link that signs one more of the caller's own browsers in."""
    require_known(caller)
    if not caller.plays_as(player.id, player.user_id):
        raise Forbidden("not_yours", say("Only the player can add a device."))
    secret = secret or new_secret()
    invite(player, Origin.DEVICE, digest(secret))
    return credentials.join_link(secret)


@transaction.atomic
def invite(player: Player, origin: Credential.Origin, secret_digest: str) -> None:
    """For those who have checked that whoever gets the secret is this player."""
    require_present(credentials.lock_player(player))
    unused = player.credentials.filter(kind=Kind.INVITE, origin=origin, revoked_at=None)
    surplus = [each.id for each in unused.order_by("-created_at")[MOST_INVITES - 1 :]]
    unused.filter(id__in=surplus).delete()
    expires_at = timezone.now() + INVITE_LIFE[origin]
    player.credentials.create(
        kind=Kind.INVITE, origin=origin, digest=secret_digest, expires_at=expires_at
    )


@transaction.atomic
def collect(secret: str, browser: Browser) -> list[str] | None:
    """The browser's secrets with this one, if an approved sign-up has made it good.

    The invite itself becomes the browser's credential, so an answer that is lost costs nothing.
    """
    own = Credential.objects.working().filter(digest=digest(secret))
    player = Player.objects.filter(credentials__in=own).first()
    if player is None:
        return None
    if any(proof.club_id == player.club_id for proof in proofs_of(browser.secrets).values()):
        return None
    kept = _make_room(browser, player)
    own.update(kind=Kind.BROWSER, expires_at=None, device=browser.device)
    return [*kept, secret]


@transaction.atomic
def sign_out(caller: Caller) -> None:
    for proof in sorted(caller.proofs):
        credentials.revoke_credential(caller, proof.credential_id)


def _make_room(browser: Browser, player: Player) -> list[str]:
    """The secrets of its other clubs. In one club, a browser is one player."""
    proofs = proofs_of(browser.secrets)
    kept = [secret for secret, proof in proofs.items() if proof.club_id != player.club_id]
    if len(kept) >= MOST_CLUBS:
        phrase = say(
            "This browser is signed in to %(most)s clubs. Sign out of one, under “My devices”.",
            most=MOST_CLUBS,
        )
        raise Conflict("too_many_clubs", phrase)
    replaced = [proof.credential_id for secret, proof in proofs.items() if secret not in kept]
    Credential.objects.filter(id__in=replaced).update(revoked_at=timezone.now())
    return kept
