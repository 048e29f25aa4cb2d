from collections.abc import Mapping
from typing import Any, TypedDict, Unpack
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Bot, Club, Player
from tournaments.clubs.names import clean_name, clean_tags, clean_text, namesake_suffixes
from tournaments.clubs.selectors import no_such_player, require_organiser
from tournaments.clubs.services.clubs import lock_club, require_open

BATCH = 300


class Details(TypedDict, total=False):
    member_number: str
    email: str
    rating: float | None
    tags: list[str]


@transaction.atomic
def add_player(
    caller: Caller, club: Club, name: str, bot: str | None = None, **details: Unpack[Details]
) -> Player:
    """Add a player, even if the club has another of that name."""
    require_organiser(caller, club.id)
    require_open(lock_club(club))
    return _with_suffix(_save(Player(club=club, bot=bot or ""), {"name": name, **details}))


@transaction.atomic
def change_player(
    caller: Caller, player: Player, name: str | None = None, **details: Unpack[Details]
) -> Player:
    """Change what is given. A person never becomes a bot, nor a bot a person."""
    require_organiser(caller, player.club_id)
    lock_club(player.club)
    player.refresh_from_db()
    require_present(player)
    given = {"name": player.name if name is None else name, **details}
    changes = {field: value for field, value in given.items() if value != getattr(player, field)}
    return _with_suffix(_save(player, changes))


@transaction.atomic
def house_bots(club: Club, bot: str, count: int) -> list[Player]:
    """`count` of the club's players that are this built-in bot, adding those that it lacks."""
    require_open(lock_club(club))
    bots = club.players.filter(bot=bot, anonymised=False).order_by("created_at")
    missing = range(bots.count() + 1, count + 1)
    for number in missing:
        _save(Player(club=club, bot=bot), {"name": f"{bot.title()} {number}"})
    if missing:
        tell_apart(club.id)
    return list(bots[:count])


def tell_apart(club_id: UUID) -> None:
    """Update every `suffix` after names or member numbers change, under the club's lock."""
    players = Player.objects.filter(club=club_id).order_by("created_at", "id")
    rows = list(players.values_list("id", "suffix", "name", "member_number"))
    suffixes = namesake_suffixes([(name, number) for _, _, name, number in rows])
    changed = [
        Player(id=key, suffix=new)
        for (key, old, *_), new in zip(rows, suffixes, strict=True)
        if new != old
    ]
    Player.objects.bulk_update(changed, ["suffix"], BATCH)
    Club.objects.filter(id=club_id).update(names_revision=F("names_revision") + 1)


def require_present(player: Player) -> None:
    """Refuse a player who has been deleted or anonymised, and so must gain no name or history."""
    if player.deleted:
        raise no_such_player()
    if player.anonymised:
        raise Conflict(
            "anonymised",
            say("%(name)s has been anonymised. Add a new player instead.", name=player.label),
        )


def _with_suffix(player: Player) -> Player:
    tell_apart(player.club_id)
    player.refresh_from_db(fields=["suffix"])
    return player


def _save(player: Player, changes: Mapping[str, Any]) -> Player:
    """Only the changes are checked, so what an earlier version let in stands in nobody's way."""
    for field, value in changes.items():
        if field == "name":
            value = clean_name(value)
        elif field == "tags":
            value = clean_tags(value)
        elif isinstance(value, str):
            value = clean_text(value, "bad_player")
        setattr(player, field, value)
    if player.bot and player.bot not in Bot.values:
        raise Malformed("bad_bot", say("A bot is one of: %(bots)s.", bots=", ".join(Bot.values)))
    try:
        player.clean_fields(exclude=["club", "user"])
    except ValidationError as error:
        field, (reason, *_) = next(iter(error.message_dict.items()))
        raise Malformed("bad_player", say("%(reason)s", reason=f"{field}: {reason}")) from error
    _require_own_number(player)
    player.save()
    return player


def _require_own_number(player: Player) -> None:
    others = Player.objects.filter(club=player.club_id).exclude(id=player.id)
    holder = player.member_number and others.filter(member_number=player.member_number).first()
    if holder:
        raise Conflict(
            "member_number_taken",
            say(
                "%(name)s already has member number %(number)s.",
                name=holder.label,
                number=player.member_number,
            ),
        )
