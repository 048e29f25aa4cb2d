"""People at a match, each in a browser of their own."""

from contextlib import suppress
from random import Random

from playwright.sync_api import Error, expect

PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
LAPTOP = {"viewport": {"width": 1280, "height": 760}}

CALL = """async ([path, body]) => {
    const { get, post } = await import("/static/boneyard/api.js");
    return body ? post(path, body) : get(path);
}"""
WATCH_FOR_MOVES = """() => {
    window.sentMove = false;
    const send = (window.realFetch ??= window.fetch);
    window.fetch = (url, request) => {
        window.sentMove ||= request?.method === "POST";
        return send(url, request);
    };
}"""

expect.set_options(timeout=30_000)


def put_away(context):
    """Ask its pages to close, without waiting. The context itself ends with the browser.

    Now and then Chromium never answers a request to close a context whose page has just sent a
    form, and Playwright waits for that answer without a time limit.
    """
    for page in context.pages:
        with suppress(Error):
            page.close(run_before_unload=True)


class Visitor:
    def __init__(self, browser, link, device):
        self.context = browser.new_context(**{"reduced_motion": "reduce"} | device)
        self.page = self.context.new_page()
        self._press = self.page.tap if device.get("has_touch") else self.page.click
        self.errors, self.expected_errors = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._hear)
        assert self.context.request.post(link, max_redirects=0).status == 302

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, url):
        self.page.goto(url)
        self.page.wait_for_selector("#felt[data-connection=live]")

    def reaches(self, seq):
        """Wait until the table shows `seq`."""
        self.page.wait_for_selector(f"#felt[data-shown='{seq}']")

    def press(self, selector):
        """Tap or click a control, once it has been in its place for long enough to act."""
        self[selector].wait_for()
        expect(self[selector]).not_to_have_attribute("data-settling", "")
        self._press(selector)

    def tiles(self, within):
        return self[f"{within} [data-tile]"].evaluate_all("all => all.map(t => t.dataset.tile)")

    def tap_a_move(self, rng=Random(0)):  # noqa: B008
        """Do whatever the page offers, knowing nothing of the rules."""
        offers = "#rack .playable, #draw:not([hidden]), #pass:not([hidden])"
        self.press(f"{offers} >> nth={rng.randrange(self[offers].count())}")
        if ends := self["#board .end.offered"].count():
            self.press(f"#board .end.offered >> nth={rng.randrange(ends)}")

    def stop_time(self):
        """From now on the page's time passes only in `wait`, however busy the machine is."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3)

    def wait(self, ms):
        self.page.clock.run_for(ms)

    def middle_of(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, point):
        """Put a finger down, whatever is there. Returns whether that sent a move."""
        self.page.evaluate(WATCH_FOR_MOVES)
        self.page.touchscreen.tap(*point)
        return self.page.evaluate("window.sentMove")

    def call(self, path, body=None):
        """Use the API as this player, past the page's controls."""
        return self.page.evaluate(CALL, [path, body])

    def _hear(self, message):
        if message.type == "error" and not any(e in message.text for e in self.expected_errors):
            self.errors.append(f"{message.text} {message.location['url']}")


class Club:
    """Opens matches on the real server. Closing it fails if any browser's console had an error."""

    def __init__(self, stack, browser):
        self.api, self.url, self.browser = stack.organiser, stack.url, browser
        self.slug = self.api.create("clubs/", name="Harbour Dominoes")["slug"]
        self.visitors = []

    def player(self, name, bot=None):
        return self.api.create(f"clubs/{self.slug}/players/", name=name, bot=bot)["id"]

    def visitor(self, player, device=PHONE):
        link = self.api.create(f"players/{player}/token/")["link"]
        self.visitors.append(Visitor(self.browser, link, device))
        return self.visitors[-1]

    def deal(self, rules, seats, **terms):
        view = self.api.create("matches/", club=self.slug, rules=rules, seats=seats, **terms)
        return Match(self, view["id"])

    def close(self):
        for visitor in self.visitors:
            put_away(visitor.context)
        assert [error for visitor in self.visitors for error in visitor.errors] == []


class Match:
    def __init__(self, club, match_id):
        self.api, self.path = club.api, f"matches/{match_id}/"
        self.url = f"{club.url}/{self.path}"

    @property
    def view(self):
        return self.api.read(self.path)

    def rule(self, ruling):
        return self.api.create(f"{self.path}{ruling}/")

    def tap(self, visitor, rng=Random(0)):  # noqa: B008
        """Have a visitor make their move, and return the view that they were answered with."""
        with visitor.page.expect_response("**/moves/") as answer:
            visitor.tap_a_move(rng)
        assert answer.value.status == 201, answer.value.text()
        expect(visitor["#controls"]).to_have_attribute("aria-busy", "false")
        return answer.value.json()
