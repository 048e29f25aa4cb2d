import pytest

from tests.tournaments.admin.desk import Desk


@pytest.fixture
def desk(cast):
    return Desk(cast.organiser.user)


@pytest.fixture
def colleague(cast):
    return Desk.of_colleague(cast)
