import pytest

from tests.support.shell import Shell


@pytest.fixture
def boneyard(db, capsys):
    return Shell(capsys)


@pytest.fixture
def harbour(cast):
    """The club `harbour`, with eight players."""
    names = ["Ada Marlow", "Ben Marlow", "Cleo Peña", "Dag", "Elin", "Finn", "Gus", "Hana"]
    return [cast.player(name) for name in names]
