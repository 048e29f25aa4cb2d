"""The scripts and colours that the site and the admin share."""

import pytest

from tests.browser.tables import LAPTOP

LIGHT, DARK = "rgb(245, 241, 232)", "rgb(19, 23, 21)"
MORPH = """async ([before, after]) => {
    const { morph } = await import("/static/boneyard/morph.js");
    const [shown, fresh] = [before, after].map(
        innerHTML => Object.assign(document.createElement("div"), { innerHTML }));
    document.body.append(shown);
    const field = shown.querySelector("input");
    field.focus();
    field.value = "half a name";
    morph(shown, fresh, () => false);
    return [shown.innerHTML, document.activeElement.value];
}"""


@pytest.fixture
def page(club):
    page = club.visitor(club.player("Ada"), LAPTOP).page
    page.goto(club.url)
    return page


def test_a_field_keeps_its_focus_and_text_however_the_page_moves_around_it(page):
    layouts = [
        "<p>One</p> <div><input></div> <p>Two</p>",
        "<div><input></div><p>Two</p>",
        '<p id="new">Three</p> <p>Two</p><p>One</p> <div><b>Name</b><input></div> text',
        '<div><input><b>Name</b></div> <p id="new">Four</p>',
    ]
    for before in layouts:
        for after in layouts:
            assert page.evaluate(MORPH, [before, after]) == [after, "half a name"], before


def test_dark_follows_the_device_unless_chosen_and_paper_is_always_light(page):
    def paper(media, device, chosen):
        page.emulate_media(media=media, color_scheme=device)
        page.evaluate("theme => document.documentElement.dataset.theme = theme", chosen)
        page.evaluate("document.body.style.color = 'var(--paper)'")
        return page.evaluate("getComputedStyle(document.body).color")

    assert paper("screen", "light", "auto") == paper("screen", "dark", "light") == LIGHT
    assert paper("screen", "dark", "auto") == paper("screen", "light", "dark") == DARK
    assert paper("print", "dark", "auto") == paper("print", "dark", "dark") == LIGHT
