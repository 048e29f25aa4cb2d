from io import BytesIO

import pytest

from config.operations import backup
from tests.config.test_backup import contents, empty_the_database, saved
from tests.tournaments.leagues.league import League
from tests.tournaments.services.event import Event, swiss
from tournaments.models import Tournament


@pytest.mark.django_db(transaction=True)
def test_a_league_comes_back_from_a_backup_and_no_other_tournament_becomes_one(cast):
    league = League(cast).start()
    Event(cast, 2, swiss(1))
    league.enter("AB", boards=league.usual_card())
    league.actor("A1").post(league.at("BA", "schedule/"), {"starts_at": None})
    before, data = contents(), saved()
    empty_the_database()
    backup.restore(BytesIO(data), print)
    assert contents() == before
    assert Tournament.objects.filter(boards__isnull=False).get() == league.tournament
