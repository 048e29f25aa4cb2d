"""Forgets who a player was, and keeps what they did."""

import re
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.db import transaction
from django.db.models import Q

from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.names import unaccented
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.credentials import revoke_access
from tournaments.clubs.services.log import Action, log_action
from tournaments.matches.services.access import require_not_playing
from tournaments.models import Penalty, Result, SignUp, Tournament
from tournaments.services.locking import locked, show

SHORTEST_NAME = 3  # "de" and "la" are in too many sentences to point at anyone


@transaction.atomic
def anonymise_player(caller: Caller, player: Player) -> Player:
    """Erase all that names the player, for good. Their results stay, under "Anonymous 1"."""
    require_organiser(caller, player.club_id)
    player = Player.objects.get(id=player.id)
    if player.anonymised:
        return player
    if player.user_id:  # unlinked from their player, an organiser could get an opponent's token
        require_not_playing(player)
    traces = Traces.of(player)
    for tournament_id in player.club.tournaments.order_by("id").values_list("id", flat=True):
        with locked(tournament_id) as tournament:
            _erase_from(tournament, player.id, traces)
    lock_club(player.club)
    revoke_access(player)
    _blank(player)
    log_action(caller, player.club_id, Action.ANONYMISED, player=player)
    return player


@dataclass(frozen=True, slots=True)
class Traces:
    """The words by which free text may point at a player, whatever their case or accents."""

    name: frozenset[str]
    email: frozenset[str]
    member_number: frozenset[str]

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(_words(player.name), _words(player.email), _words(player.member_number))

    def named_in(self, text: str) -> bool:
        words = _words(text)
        return any(each and each <= words for each in (self.name, self.email))

    def hinted_in(self, text: str) -> bool:
        """Whether the text has any one of their names, which is enough within one tournament."""
        hints = {word for word in self.name | self.member_number if len(word) >= SHORTEST_NAME}
        return self.named_in(text) or not hints.isdisjoint(_words(text))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", unaccented(text.casefold())))


def _erase_from(tournament: Tournament, player_id: UUID, traces: Traces) -> None:
    entries = tournament.entries.filter(members__player=player_id)
    # The log also knows of a player whose place a substitute has taken.
    logged = tournament.log.filter(Q(player=player_id) | Q(facts__icontains=str(player_id)))
    took_part = entries.exists() or logged.exists()
    points_at_them = traces.hinted_in if took_part else traces.named_in

    reasons = tournament.remarks.exclude(text="")
    reasons.filter(
        Q(id__in=[reason.id for reason in reasons if points_at_them(reason.text)])
        | Q(id__in=logged.values("remark"))
        | Q(id__in=Penalty.objects.filter(entry__in=entries).values("remark"))
        | Q(id__in=Result.objects.filter(pairing__seats__entry__in=entries).values("remark"))
        | Q(id__in=Result.objects.filter(appearances__player=player_id).values("remark"))
    ).update(text="")

    teams = tournament.entries.exclude(team_name="")
    named = [team.id for team in teams if points_at_them(team.team_name)]
    renamed = teams.filter(Q(id__in=named) | Q(id__in=entries)).update(team_name="")

    waiting = tournament.sign_ups.filter(status=SignUp.Status.PENDING)
    theirs = [each.id for each in waiting if any(map(traces.named_in, each.names))]
    waiting.filter(id__in=theirs).update(status=SignUp.Status.DECLINED, names=[])

    if traces.named_in(tournament.venue):  # such as their home
        tournament.venue, renamed = "", True

    if took_part or renamed:
        show(tournament)


def _blank(player: Player) -> None:
    player.name = f"Anonymous {player.club.players.filter(anonymised=True).count() + 1}"
    player.email = player.member_number = ""
    player.rating = player.user = None
    player.anonymised = True
    player.save()
    AdminLogEntry.objects.filter(object_id=str(player.id)).update(object_repr=player.name)
