"""Tells cheaply whether a player's own page has changed. Most changes are at other tables."""

from hashlib import sha256

from django.db.models import Max

from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import own_players
from tournaments.models import Member, Pairing, Seat, Tournament

TABLE = ("id", "status", "play", "match", "last_number", "ends_at", "time_called")


def own_page_version(caller: Caller) -> str:
    members = Member.objects.filter(player__in=own_players(caller)).order_by("id")
    unfinished = members.exclude(tournament__status=Tournament.Status.FINISHED)
    current = list(unfinished.select_related("tournament", "entry"))
    seats = Seat.objects.filter(entry__in=[member.entry_id for member in current])
    tables = Pairing.objects.filter(id__in=seats.values("pairing")).published()
    players = "seats__entry__members__player"
    rows = (
        tables.values_list(*TABLE, players).annotate(Max("hands__number")).order_by("id", players)
    )
    return sha256(repr([*map(_entry, current), *rows]).encode()).hexdigest()[:16]


def _entry(member: Member) -> tuple[object, ...]:
    entry, tournament = member.entry, member.tournament
    row = selectors.standing_of(tournament, entry.id) if tournament.has_started else None
    standing = row and (row.place, row.still_in, row.why, row.penalty_points)
    stage = selectors.current_stage(tournament).number if row else None
    return entry.id, entry.checked_in, entry.withdrawn, tournament.status, stage, standing
