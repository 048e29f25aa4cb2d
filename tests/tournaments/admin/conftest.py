import pytest

from tests.tournaments.admin.organiser import Organiser


@pytest.fixture
def admin(cast):
    return Organiser(cast.organiser.user)


@pytest.fixture
def colleague(cast):
    return Organiser.of_colleague(cast)
