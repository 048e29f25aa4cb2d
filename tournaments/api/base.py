"""What the tournament endpoints share."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from rest_framework import serializers

from games.base.phrases import Phrase
from tournaments import selectors
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Entry, Pairing, Tournament
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.fields import Id, Integer


class Sentence(serializers.CharField):
    """A phrase, in the caller's language."""

    def to_representation(self, value: Phrase) -> str:  # type: ignore[override]
        return value.render(gettext)


def integers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Integer(), **options)


def ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=Id(), **options)


class TournamentEndpoint(Endpoint):
    """Organisers are checked before the body is read, and before a retry is recognised."""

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
