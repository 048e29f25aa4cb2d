from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import transaction

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Bot, Club, Player
from tournaments.clubs.names import clean_name
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club, require_open


class Details(TypedDict, total=False):
    member_number: str
    email: str
    rating: float | None


@transaction.atomic
def add_player(
    caller: Caller, club: Club, name: str, bot: str | None = None, **details: Unpack[Details]
) -> Player:
    require_organiser(caller, club.id)
    require_open(lock_club(club))
    return _save(Player(club=club, name=name, bot=bot or "", **details))


@transaction.atomic
def change_player(
    caller: Caller, player: Player, name: str | None = None, **details: Unpack[Details]
) -> Player:
    """Change what is given. A person never becomes a bot, nor a bot a person."""
    require_organiser(caller, player.club_id)
    lock_club(player.club)
    player.refresh_from_db()
    player.name = player.name if name is None else name
    for field, value in details.items():
        setattr(player, field, value)
    return _save(player)


@transaction.atomic
def house_bots(club: Club, bot: str, count: int) -> list[Player]:
    """`count` of the club's players that are this built-in bot, adding those that it lacks."""
    require_open(lock_club(club))
    bots = list(club.players.filter(bot=bot).order_by("created_at")[:count])
    for number in range(len(bots) + 1, count + 1):
        bots.append(_save(Player(club=club, name=f"{bot.title()} {number}", bot=bot)))
    return bots


def _save(player: Player) -> Player:
    player.name = clean_name(player.name)
    player.member_number = player.member_number.strip()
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
                name=holder.name,
                number=player.member_number,
            ),
        )
