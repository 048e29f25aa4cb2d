from contextlib import closing
from uuid import uuid4

import pytest

from tests.browser.tables import LAPTOP, Club, put_away
from tests.browser.test_evening import Organiser


@pytest.fixture
def club(stack, browser):
    with closing(Club(stack, browser)) as club:
        yield club


@pytest.fixture
def organise(stack, browser, club):
    """Opens an evening's Rounds page as an organiser, on some device."""
    name, password, opened = f"olga-{uuid4().hex[:6]}", "double-six-66", []
    stack.run("user", "add", name)
    stack.run("user", "password", name, input=password)
    stack.run("club", "add-organiser", club.slug, name)

    def organise(evening, device=LAPTOP):
        olga = Organiser(browser, device)
        opened.append(olga)
        olga.page.goto(f"{stack.url}/admin/{evening.path}")
        olga["[name=username]"].fill(name)
        olga["[name=password]"].fill(password)
        olga.press("Sign in")
        olga.page.wait_for_selector("#control")
        olga.page.wait_for_load_state()
        return olga

    yield organise
    for olga in opened:
        put_away(olga.context)
        assert olga.errors == []
