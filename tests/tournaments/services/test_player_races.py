"""Two connections at once, after the same player."""

from functools import partial

import pytest

from tests.tournaments.services.event import Event, swiss
from tests.tournaments.services.test_races import at_once
from tournaments import services
from tournaments.accounts.callers import OPERATOR

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_doors_at_once_make_one_player(cast):
    events = [Event(cast, 0, swiss(1)).tournament for _ in range(2)]
    doors = [partial(services.add_walk_in, OPERATOR, event, ["Nora"]) for event in events]
    assert at_once(*doors) == [None, None]
    assert cast.club.players.get().entered.count() == 2


def test_a_player_who_is_being_merged_is_left_in_no_entry(cast):
    event, (duplicate, kept) = Event(cast, 0, swiss(1)).tournament, map(cast.player, "AB")
    entered, merged = at_once(
        lambda: services.add_entry(OPERATOR, event, [duplicate.id]),
        lambda: services.merge_player(OPERATOR, duplicate, kept.id),
    )
    assert (merged, duplicate.entered.count()) == (None, 0)
    assert (entered, kept.entered.count()) in [(None, 1), ("unknown_player", 0)]
