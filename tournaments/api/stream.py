"""Tells listeners that a tournament has changed. They read the change through the other routes."""

from collections.abc import Collection, Mapping
from typing import Any
from uuid import UUID

from tournaments.accounts.callers import Caller
from tournaments.models import Tournament
from tournaments.rest.streams import Channel, Frame, Snapshot, StreamEndpoint
from tournaments.selectors import get_tournament


class Revision(Snapshot):
    def __init__(self, tournament_id: UUID, revision: int) -> None:
        data = {"tournament": tournament_id, "revision": revision}
        self.frame = Frame.of(tournament_id, revision, "changed", data, revision)

    def frames(self, caller: Caller) -> list[Frame]:
        return [self.frame]


class TournamentChannel(Channel):
    follows = "tournament"

    def admit(self, caller: Caller, **route: Any) -> UUID:
        return get_tournament(caller, route["tournament_id"]).id

    def read(self, topic: UUID) -> Snapshot:
        return Revision(topic, self.versions([topic])[topic])

    def versions(self, topics: Collection[UUID]) -> Mapping[UUID, int]:
        return dict(Tournament.objects.filter(id__in=topics).values_list("id", "revision"))


class TournamentStream(StreamEndpoint):
    """Each event is `changed`, with the tournament's id and revision, the current one first."""

    channel = TournamentChannel()
