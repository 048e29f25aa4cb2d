"""Real Chromium. Django refuses to use the database while Playwright's event loop is running."""

from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.programs import program

QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # a renderer a context
]


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        browser.new_context = partial(_like_older_safari, browser.new_context)
        yield browser
        browser.close()


def _like_older_safari(new_context, **options):
    context = new_context(**options)
    context.add_init_script(path=Path(__file__).parents[1] / "browser" / "older-safari.js")
    return context
