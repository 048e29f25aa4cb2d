from contextlib import closing

import pytest

from tests.browser.tables import Club


@pytest.fixture
def club(stack, browser):
    with closing(Club(stack, browser)) as club:
        yield club
