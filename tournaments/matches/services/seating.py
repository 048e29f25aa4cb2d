"""Starts matches, and changes who sits in them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from games import engine
from games import services as games
from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict
from games.engine import Rules
from games.models import GRACE_MINUTES, Match
from games.services import Terms
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import (
    all_selves,
    get_player,
    is_organiser,
    own_players,
    unknown_player,
)
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.clubs.services.players import house_bots, require_present
from tournaments.matches.models import ClubMatch, SeatHolder
from tournaments.matches.selectors import live_seats
from tournaments.matches.services.refereeing import lock_as_organiser, require_seat

MAX_FRIENDLIES = 20


def open_matches(
    club: Club,
    rules: Rules,
    tables: Sequence[Sequence[Player]],
    *,
    move_seconds: int | None = None,
    grace_minutes: int = GRACE_MINUTES,
    must_have_winner: bool = False,
) -> list[Match]:
    """Deal a tournament's matches, one for each list of players in seat order."""
    terms = Terms(move_seconds, grace_minutes, must_have_winner)
    return _open(club, rules, tables, terms, friendly=False)


@transaction.atomic
def start_friendly(
    caller: Caller,
    club: Club,
    rules: object,
    player_ids: Sequence[UUID],
    move_seconds: int | None = None,
) -> Match:
    require_known(caller)
    require_open(club)
    _require_right_to_seat(caller, club, list(club.players.filter(id__in=player_ids)))
    table = players_to_seat(club, player_ids)
    resolved = engine.resolve_rules(rules, len(table))
    if not is_organiser(caller, club.id):
        lock_club(club)  # so that requests which come together are counted one by one
        require_room(next(player for player in table if not player.built_in_bot))
    return deal_friendly(club, resolved, table, move_seconds)


def deal_friendly(
    club: Club, rules: Rules, table: Sequence[Player], move_seconds: int | None
) -> Match:
    """For those who have checked that these players may be seated."""
    return _open(club, rules, [table], Terms(move_seconds, low_priority=True), friendly=True)[0]


def players_to_seat(club: Club, player_ids: Sequence[UUID]) -> list[Player]:
    found = club.players.in_bulk(player_ids)
    if missing := [each for each in player_ids if each not in found]:
        raise unknown_player(missing[0])
    if len(found) < len(player_ids):
        raise _two_seats()
    table = [found[each] for each in player_ids]
    for player in table:
        require_present(player)
    return table


def require_room(player: Player) -> None:
    if live_seats(player).filter(match__hosting__friendly=True).count() >= MAX_FRIENDLIES:
        raise Conflict(
            "too_many_matches",
            say(
                "You have %(most)s friendly matches in play. Finish or resign one first.",
                most=MAX_FRIENDLIES,
            ),
        )


@transaction.atomic
def play_bots(caller: Caller, player_id: UUID, rules: object, bot: str, seats: int) -> Match:
    """A friendly match between one player and the club's own bots."""
    player = get_player(caller, player_id)
    engine.resolve_rules(rules, seats)
    table = [player, *house_bots(player.club, bot, seats - 1)]
    return start_friendly(caller, player.club, rules, [each.id for each in table])


@transaction.atomic
def hand_over_seat(
    caller: Caller,
    match_id: UUID,
    seat: int,
    *,
    bot: str | None = None,
    player: Player | None = None,
) -> None:
    """Let a built-in bot play for the seat's holder, or seat `player`, who may be that holder."""
    match = lock_as_organiser(caller, match_id)
    require_seat(match, seat)
    holding = SeatHolder.objects.get(match=match, number=seat, until_seq=None)
    if player is None or player.id == holding.player_id:
        games.hand_over(match, seat, bot or holding.player.built_in_bot)
        return
    _require_fit_substitute(caller, match, seat, player)
    games.hand_over(match, seat, player.built_in_bot)
    holding.until_seq = match.seq
    holding.save(update_fields=["until_seq"])
    SeatHolder.objects.create(match=match, number=seat, player=player, since_seq=match.seq)


@transaction.atomic
def _open(
    club: Club, rules: Rules, tables: Sequence[Sequence[Player]], terms: Terms, *, friendly: bool
) -> list[Match]:
    bots = [[player.built_in_bot for player in table] for table in tables]
    matches = games.start_matches(rules, bots, terms)
    hostings = [ClubMatch(match_id=each.id, club=club, friendly=friendly) for each in matches]
    ClubMatch.objects.bulk_create(hostings, batch_size=500)
    seats = [
        SeatHolder(match_id=match.id, number=number, player_id=player.id)
        for match, table in zip(matches, tables, strict=True)
        for number, player in enumerate(table)
    ]
    SeatHolder.objects.bulk_create(seats, batch_size=500)
    return matches


def _require_right_to_seat(caller: Caller, club: Club, players: list[Player]) -> None:
    if is_organiser(caller, club.id):
        return
    people = [player for player in players if not player.built_in_bot]
    if not people or people != list(own_players(caller).filter(club=club)):
        raise Forbidden(
            "organisers_only",
            say("Only organisers seat other people. A player can start a match against bots."),
        )


def _require_fit_substitute(caller: Caller, match: Match, seat: int, player: Player) -> None:
    if player.club_id != match.hosting.club_id:
        raise AgainstRules("unknown_player", say("A substitute must be a player of the club."))
    # Whoever has left a seat still knows its tiles.
    if SeatHolder.objects.filter(match=match, player=player).exclude(number=seat).exists():
        raise _two_seats()
    if match.seatings.filter(player__in=all_selves(caller)).exclude(number=seat).exists():
        raise Forbidden(
            "own_match",
            say("You play in this match, so another organiser must seat the substitute."),
        )


def _two_seats() -> AgainstRules:
    return AgainstRules("two_seats", say("Nobody can hold two seats of one match."))
