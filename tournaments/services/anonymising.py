"""Forgets who a player was, and keeps what they did."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import count
from operator import or_
from typing import Self
from uuid import UUID

from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import transaction
from django.db.models import Q

from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.names import fold
from tournaments.clubs.selectors import get_player, require_organiser
from tournaments.clubs.services.credentials import revoke_access
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import tell_apart
from tournaments.matches.services.access import require_not_playing
from tournaments.models import Penalty, Result, SignUp, Tournament
from tournaments.services.leagues.people import erase_from_league
from tournaments.services.locking import lock_whole_club, locked, show
from tournaments.signals import player_gone

SHORTEST_NAME = 3  # "de" and "la" are in too many sentences to point at anyone


@transaction.atomic
def anonymise_player(caller: Caller, player: Player) -> Player:
    """Erase all that names the player, for good. Their results stay, under "Anonymous 1".

    Doing it again erases whatever has been written about them since.
    """
    require_organiser(caller, player.club_id)
    lock_whole_club(player.club)
    player = get_player(caller, player.id)
    if player.user_id:  # unlinked from their player, an organiser could get an opponent's token
        require_not_playing(player)
    merged = Player.with_deleted.filter(merged_into=player)
    selves = {each.id: Traces.of(each) for each in (player, *merged)}
    for tournament_id in player.club.tournaments.values_list("id", flat=True):
        with locked(tournament_id) as tournament:
            _erase_from(tournament, selves)
    name = _anonymous_name(player)
    if name != player.name:
        log_action(caller, player.club_id, Action.ANONYMISED, player=player)
    player.anonymised = True
    blank_player(player, name)
    tell_apart(player.club_id)
    return player


def blank_player(player: Player, name: str) -> None:
    """Erase the details and ways in of a player, and of the duplicates merged into them."""
    revoke_access(player)
    selves = Q(player=player) | Q(player__merged_into=player)
    Credential.objects.filter(selves).update(device="")
    player_gone.send(Player, player=player)
    player.name = name
    player.email = player.member_number = player.suffix = ""
    player.rating = player.user = None
    player.tags = []
    player.save()
    Player.with_deleted.filter(merged_into=player).update(name=name, email="", tags=[])
    AdminLogEntry.objects.filter(object_id=str(player.id)).update(object_repr=name)


def _anonymous_name(player: Player) -> str:
    if _is_nameless(player):
        return player.name
    taken = set(player.club.players.values_list("name", flat=True))
    return next(name for number in count(1) if (name := f"Anonymous {number}") not in taken)


def _is_nameless(player: Player) -> bool:
    """Being anonymised is not enough, since earlier versions let such a player be renamed."""
    return player.anonymised and re.fullmatch(r"Anonymous \d+", player.name) is not None


@dataclass(frozen=True, slots=True)
class Traces:
    """The words by which free text may point at a player, whatever their case or accents."""

    name: frozenset[str]
    email: frozenset[str]
    member_number: frozenset[str]

    @classmethod
    def of(cls, player: Player) -> Self:
        name = "" if _is_nameless(player) else player.name
        return cls(_words(name), _words(player.email), _words(player.member_number))

    def named_in(self, text: str) -> bool:
        words = _words(text)
        return any(each and each <= words for each in (self.name, self.email))

    def hinted_in(self, text: str) -> bool:
        """Whether the text has any one of their names, which is enough within one tournament."""
        hints = {word for word in self.name | self.member_number if len(word) >= SHORTEST_NAME}
        return self.named_in(text) or not hints.isdisjoint(_words(text))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", fold(text)))


def _erase_from(tournament: Tournament, selves: Mapping[UUID, Traces]) -> None:
    """`selves` are the player and the duplicates that were merged into them."""
    entries = tournament.entries.filter(members__player__in=selves)
    # The log also knows of a player whose place a substitute has taken.
    in_facts = reduce(or_, (Q(facts__icontains=str(key)) for key in selves))
    logged = tournament.log.filter(Q(player__in=selves) | in_facts)
    took_part = entries.exists() or logged.exists()

    def names_them(text: str) -> bool:
        return any(traces.named_in(text) for traces in selves.values())

    def hints_at_them(text: str) -> bool:
        return any(traces.hinted_in(text) for traces in selves.values())

    points_at_them = hints_at_them if took_part else names_them

    reasons = tournament.remarks.exclude(text="")
    reasons.filter(
        Q(id__in=[reason.id for reason in reasons if points_at_them(reason.text)])
        | Q(id__in=logged.values("remark"))
        | Q(id__in=Penalty.objects.filter(entry__in=entries).values("remark"))
        | Q(id__in=Result.objects.filter(pairing__seats__entry__in=entries).values("remark"))
        | Q(id__in=Result.objects.filter(appearances__player__in=selves).values("remark"))
    ).update(text="")

    if tournament.is_league:
        erase_from_league(tournament, selves, names_them, hints_at_them)
        is_changed = True
    else:
        teams = tournament.entries.exclude(team_name="")
        named = [team.id for team in teams if points_at_them(team.team_name)]
        is_changed = teams.filter(Q(id__in=named) | Q(id__in=entries)).update(team_name="") > 0

    sides = tournament.entries.exclude(represents="").values_list("represents", flat=True)
    own = [name for name in sides.distinct() if names_them(name)]
    is_changed |= tournament.entries.filter(represents__in=own).update(represents="") > 0

    waiting = tournament.sign_ups.filter(status=SignUp.Status.PENDING)
    theirs = [each.id for each in waiting if any(map(names_them, each.names))]
    waiting.filter(id__in=theirs).update(status=SignUp.Status.DECLINED, names=[])

    if names_them(tournament.venue):  # such as their home
        tournament.venue, is_changed = "", True

    if took_part or is_changed:
        show(tournament)
