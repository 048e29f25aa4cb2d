"""Who is asking. Every service and selector that guards something takes a `Caller` first."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import Refusal
from tournaments.accounts.models import User


class NotSignedIn(Refusal):
    """The caller is unknown, and this needs somebody."""


class Forbidden(Refusal):
    """The caller may see this, and may not do that to it."""


class Proof(NamedTuple):
    """A credential of a player that came with the request."""

    credential_id: UUID
    player_id: UUID
    club_id: UUID | None = None  # known for a browser's
    issuer_id: UUID | None = None  # for a token: the organiser who was shown it


@dataclass(frozen=True, slots=True)
class Caller:
    """A user, a player, both (an organiser's browser that opened a player's link) or nobody.

    A phone has one of the `proofs` for each of its clubs, and `player_id` is then only the first's.
    Ask `plays_as` or `own_players` for rights, and `in_club` for whom to put on record.
    """

    user: User | None = None
    player_id: UUID | None = None
    is_operator: bool = False
    proofs: tuple[Proof, ...] = ()

    @property
    def player_ids(self) -> list[UUID]:
        """The players whose credentials the caller holds."""
        if self.proofs:
            return [proof.player_id for proof in self.proofs]
        return [self.player_id] if self.player_id else []

    def in_club(self, club_id: UUID) -> Self:
        """The caller, less the players that they are in other clubs."""
        here = tuple(proof for proof in self.proofs if proof.club_id in (None, club_id))
        if here == self.proofs:
            return self
        return replace(self, player_id=here[0].player_id if here else None, proofs=here)

    @property
    def is_known(self) -> bool:
        return self.is_operator or self.user is not None or self.player_id is not None

    @property
    def organises_everything(self) -> bool:
        return self.is_operator or (self.user is not None and self.user.is_superuser)

    @property
    def name(self) -> str:
        """A stable name for counting and remembering what this caller does."""
        return f"{self.user.pk if self.user else ''}/{self.player_id or ''}"

    def plays_as(self, player_id: UUID, player_user_id: UUID | None) -> bool:
        """Whether the caller is this player. A player's credential wins over a user's own."""
        if self.player_id is not None:
            return player_id in self.player_ids
        return self.user is not None and self.user.pk == player_user_id


STRANGER = Caller()
OPERATOR = Caller(is_operator=True)  # the command line and the tasks


def require_known(caller: Caller) -> None:
    if not caller.is_known:
        raise NotSignedIn("not_signed_in", say("Sign in, or send a token, to do this."))


def require_user(caller: Caller) -> User:
    require_known(caller)
    if caller.user is None:
        raise Forbidden("user_required", say("This needs a user's account, not a player's."))
    return caller.user
