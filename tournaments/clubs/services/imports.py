"""Adds the people on a list to a club: all of them, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.callers import Caller
from tournaments.clubs.lists import (
    Choice,
    Identity,
    ListedPlayer,
    PlayerList,
    identify,
    read_list,
)
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import joined_tags
from tournaments.clubs.selectors import require_organiser, roll_of
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.clubs.services.players import tell_apart

DETAILS = ("name", "member_number", "email", "rating", "tags")
BATCH = 1_000


class Status(models.TextChoices):
    NEW = "new", _("New")
    EXISTING = "existing", _("Already in the club")
    UPDATED = "updated", _("Updated")
    REPEATED = "repeated", _("Listed twice")


@dataclass(frozen=True, slots=True)
class ImportedRow:
    """`player` is as the import leaves them; `before` has the old value of each changed field."""

    row: int
    status: Status
    player: Player
    before: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Import:
    """`rows` has one for each of the players of `listed`, in the same order."""

    rows: Sequence[ImportedRow]
    listed: PlayerList

    @property
    def players(self) -> list[Player]:
        """Everyone on the list, once each and in its order."""
        return [row.player for row in self.rows if row.status != Status.REPEATED]

    def having(self, status: Status) -> list[Player]:
        return [row.player for row in self.rows if row.status == status]


def preview_import(caller: Caller, club: Club, data: bytes, choice: Choice | None = None) -> Import:
    """What `import_players` would do. Nothing is saved."""
    require_organiser(caller, club.id)
    return plan_import(club, read_list(data, choice))


def import_players(caller: Caller, club: Club, data: bytes, choice: Choice | None = None) -> Import:
    require_organiser(caller, club.id)
    return import_list(caller, club, read_list(data, choice))


def import_list(caller: Caller, club: Club, listed: PlayerList) -> Import:
    """Read the list outside any transaction, since a large workbook takes seconds."""
    require_organiser(caller, club.id)
    with transaction.atomic():
        plan = plan_import(lock_club(club), listed)
        save_import(club, plan)
    return plan


def plan_import(club: Club, listed: PlayerList) -> Import:
    require_open(club)
    players, merged = roll_of(club)
    known = [player for player in players if player.member_number or not player.anonymised]
    identities = identify(listed.players, known, lambda player: merged[player.id])
    firsts = {
        each: _imported(club, each, identities[each], merged)
        for each in listed.players
        if identities[each].repeats is None
    }
    rows = [
        ImportedRow(each.row, Status.REPEATED, firsts[earlier].player)
        if (earlier := identities[each].repeats)
        else firsts[each]
        for each in listed.players
    ]
    return Import(rows, listed)


def save_import(club: Club, plan: Import) -> None:
    """The caller has held the club's lock since the plan was made."""
    # An upsert, because `bulk_update` writes a CASE with a branch for every row.
    Player.objects.bulk_create(
        plan.having(Status.NEW) + plan.having(Status.UPDATED),
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=DETAILS,
    )
    tell_apart(club.id)


def _imported(
    club: Club, listed: ListedPlayer, identity: Identity[Player], merged: Mapping[UUID, list[str]]
) -> ImportedRow:
    player = identity.known
    if player is None:
        details = {name: getattr(listed, name) for name in DETAILS}
        return ImportedRow(listed.row, Status.NEW, Player(club=club, **details))
    changes = _changes(player, listed) if identity.certain and not player.anonymised else {}
    if listed.name in merged[player.id]:  # an old list must not bring the slip back
        changes.pop("name", None)
    before = {name: getattr(player, name) for name in changes}
    for name, value in changes.items():
        setattr(player, name, value)
    return ImportedRow(listed.row, Status.UPDATED if changes else Status.EXISTING, player, before)


def _changes(player: Player, listed: ListedPlayer) -> dict[str, object]:
    """What a row changes. A blank cell erases nothing, and a new name needs a member number."""
    offered: dict[str, object] = {"email": listed.email, "rating": listed.rating}
    offered["tags"] = joined_tags(player.tags, listed.tags)
    if not player.member_number:
        offered["member_number"] = listed.member_number
    elif player.member_number == listed.member_number:
        offered["name"] = listed.name
    return {
        name: value
        for name, value in offered.items()
        if value not in ("", None, getattr(player, name))
    }
