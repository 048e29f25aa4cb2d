"""Whom a change to a tournament concerns, so that the others' phones are left in peace."""

from collections.abc import Hashable, Mapping
from uuid import UUID

from django.db.models import Max, Q

from tournaments.models import Member, Round, Tournament
from tournaments.selectors.latest import Latest
from tournaments.selectors.tournaments import has_open_tables

# In a larger event, others' results are no news until the round is over.
MOST_TOLD_OF_EVERY_PLACE = 64
PLAYERS_KEPT = 40_000

_stamps = Latest[Mapping[UUID, Hashable]](PLAYERS_KEPT)


def stamps(tournament: Tournament) -> Mapping[UUID, Hashable]:
    """For each player, something that changes whenever there is news for them."""
    return _stamps.get(tournament.id, tournament.revision, lambda: _read(tournament))


def _read(tournament: Tournament) -> Mapping[UUID, Hashable]:
    published = Q(entry__seats__pairing__round__status=Round.Status.PUBLISHED)
    members = (
        Member.objects.filter(tournament=tournament)
        .values_list("player", "entry__checked_in", "entry__withdrawn")
        .annotate(at_tables=Max("entry__seats__pairing__revision", filter=published))
    )
    rows = list(members)
    follows_places = len(rows) <= MOST_TOLD_OF_EVERY_PLACE or not has_open_tables(tournament)
    before_play = (tournament.status, tournament.name, tournament.starts_at, tournament.venue)
    in_play = (tournament.general_revision, follows_places and tournament.standings_revision)
    return {
        player: (checked_in, withdrawn, at_tables, before_play if at_tables is None else in_play)
        for player, checked_in, withdrawn, at_tables in rows
    }
