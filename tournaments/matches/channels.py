"""The streams of a match, and of a player's matches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from games import selectors as games
from games.models import LIVE, Match, Status
from tournaments.accounts.callers import Caller, require_known
from tournaments.matches.models import SeatHolder
from tournaments.matches.selectors import own_seats, table_of
from tournaments.matches.services.playing import open_table
from tournaments.rest.streams import Channel, Frame, Snapshot


class TableSnapshot(Snapshot):
    def __init__(self, match: Match) -> None:
        self.table = table_of(match)
        self.state = games.state_of(match)
        self.by_seat: dict[int | None, Frame] = {}

    def frames(self, caller: Caller) -> list[Frame]:
        seat, match = self.table.seat_of(caller), self.table.match
        if seat not in self.by_seat:
            view = self.table.view(self.state, seat)
            # A clock can start or restart without an event.
            version = (match.seq, match.deadline)
            self.by_seat[seat] = Frame.of(match.id, version, "view", view, match.seq)
        return [self.by_seat[seat]]

    def is_secret_for(self, caller: Caller) -> bool:
        return self.table.seat_of(caller) is not None


class MatchChannel(Channel):
    follows = "match"

    def admit(self, caller: Caller, **route: Any) -> UUID:
        table, _ = open_table(caller, route["match_id"])
        return table.match.id

    def read(self, topic: UUID) -> Snapshot:
        return TableSnapshot(games.get_match(topic))

    def versions(self, topics: Collection[UUID]) -> Mapping[UUID, object]:
        rows = Match.objects.filter(id__in=topics).values_list("id", "seq", "deadline")
        return {match_id: version for match_id, *version in rows}


class SummonsSnapshot(Snapshot):
    def __init__(self, caller: Caller) -> None:
        self.seats = list(_live(own_seats(caller)).select_related("match"))

    def frames(self, caller: Caller) -> list[Frame]:
        frames = []
        for seat in self.seats:
            match = seat.match
            frames.append(_summons("match_started", match, version=None))
            if (match.status, match.turn) == (Status.PLAYING, seat.number):
                frames.append(_summons("your_turn", match, version=match.seq))
        return frames


def _summons(kind: str, match: Match, version: int | None) -> Frame:
    data = {"type": kind, "match": match.id, "seq": match.seq}
    return Frame.of((kind, match.id), version, "message", data)


class OwnMatchesChannel(Channel):
    """Its topics are callers."""

    follows = "match"

    def admit(self, caller: Caller, **route: Any) -> Caller:
        require_known(caller)
        return caller

    def read(self, topic: Caller) -> Snapshot:
        return SummonsSnapshot(topic)

    def versions(self, topics: Collection[Caller]) -> Mapping[Caller, object]:
        owners = [owner for caller in topics for owner in _owners(caller)]
        seats = SeatHolder.objects.filter(Q(player__in=owners) | Q(player__user__in=owners))
        return _seqs_by_caller(_live(seats), topics)

    def touched(self, announced: Collection[UUID], topics: Collection[Caller]) -> Iterable[Caller]:
        return _seqs_by_caller(_live(SeatHolder.objects.filter(match__in=announced)), topics)


def _live(seats: QuerySet[SeatHolder]) -> QuerySet[SeatHolder]:
    return seats.filter(until_seq=None, match__status__in=LIVE)


def _seqs_by_caller(
    seats: QuerySet[SeatHolder], callers: Collection[Caller]
) -> dict[Caller, set[tuple[UUID, int]]]:
    held: dict[UUID | None, set[tuple[UUID, int]]] = defaultdict(set)
    rows = seats.values_list("player", "player__user", "match", "match__seq")
    for player, user, match, seq in rows:
        held[player].add((match, seq))
        held[user].add((match, seq))
    found = {caller: set().union(*(held[each] for each in _owners(caller))) for caller in callers}
    return {caller: seqs for caller, seqs in found.items() if seqs}


def _owners(caller: Caller) -> list[UUID]:
    return caller.player_ids or ([caller.user.pk] if caller.user else [])
