"""What the tournament endpoints share."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.base.phrases import Phrase
from games.wording import words
from tournaments import selectors
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Entry, Pairing, Tournament
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.fields import Id, Integer
from tournaments.rest.operation import Operation
from tournaments.services.results import require_scorer


class Sentence(serializers.CharField):
    """A phrase, in the caller's language."""

    def to_representation(self, value: Phrase) -> str:  # type: ignore[override]
        return words(value)


def integers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Integer(), **options)


def ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Id(), **options)


class TournamentEndpoint(Endpoint):
    def readable(self, tournament_id: UUID) -> Tournament:
        return selectors.get_tournament(self.caller, tournament_id)

    def organised(self, tournament_id: UUID) -> Tournament:
        tournament = self.readable(tournament_id)
        require_organiser(self.caller, tournament.club_id)
        return tournament

    def organised_entry(self, entry_id: UUID) -> Entry:
        entry = selectors.get_entry(self.caller, entry_id)
        require_organiser(self.caller, entry.tournament.club_id)
        return entry

    def organised_pairing(self, pairing_id: UUID) -> Pairing:
        pairing = selectors.get_pairing(self.caller, pairing_id)
        require_organiser(self.caller, pairing.tournament.club_id)
        return pairing


class TournamentOperation(TournamentEndpoint, Operation[Tournament]):
    def find(self) -> Tournament:
        return self.organised(self.kwargs["tournament_id"])


class EntryOperation(TournamentEndpoint, Operation[Entry]):
    def find(self) -> Entry:
        return self.organised_entry(self.kwargs["entry_id"])


class PairingOperation(TournamentEndpoint, Operation[Pairing]):
    def find(self) -> Pairing:
        return self.organised_pairing(self.kwargs["pairing_id"])


class ScorerOperation(PairingOperation):
    """Open to the table's players too."""

    def find(self) -> Pairing:
        pairing = selectors.get_pairing(self.caller, self.kwargs["pairing_id"])
        require_scorer(self.caller, pairing)
        return pairing
