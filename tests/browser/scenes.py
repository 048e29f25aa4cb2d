"""A match that a test steers: Ada has the page, and programs hold the other seats."""

from tests.browser.tables import PHONE
from tests.support.programs import eventually

OTHERS = ["Ben", "Cleo", "Dag"]

# The page's time stands still, and the network's does not. This tells when to wait for it.
MARK_FETCHES = """
const plainFetch = window.fetch;
window.fetch = async (url, request) => {
    if (!String(url).includes("?seq=")) return plainFetch(url, request);
    document.documentElement.toggleAttribute("data-fetching", true);
    const answer = await plainFetch(url, request);
    const view = await answer.json();
    document.documentElement.toggleAttribute("data-fetching", false);
    return { ok: answer.ok, json: () => view };
};
"""


class Scene:
    def __init__(self, club, rules, seats=2, seat=0, device=PHONE, **terms):
        self.club, self.rules, self.seat, self.terms = club, rules, seat, terms
        self.players = [club.player(name) for name in OTHERS[: seats - 1]]
        self.programs = [club.api.as_player(player) for player in self.players]
        self.players.insert(seat, club.player("Ada"))
        self.programs.insert(seat, None)
        self.ada = club.visitor(self.players[seat], device)
        self.ada.page.clock.install()
        self.ada.page.add_init_script(MARK_FETCHES)
        self.ada.page.goto(f"{club.url}/me/")

    def deal(self, suits=lambda: True):
        """Deal until the match `suits` the test, which may make moves to find out. Then open it."""

        def attempt():
            self.match = self.club.deal(self.rules, self.players, **self.terms)
            return suits()

        eventually(attempt, seconds=120)
        self.ada.open(self.match.url)
        self.ada.stop_time()
        return self

    def view(self, seat=None):
        program = self.programs[self.seat if seat is None else seat]
        return program.read(self.match.path) if program else self.ada.call(self.match.path)

    def move(self, move=None, seat=None):
        """Make `move`, or else the first that is legal, for `seat` or the seat in turn."""
        view = self.match.view
        seat = view["turn"] if seat is None else seat
        move = (move or self.view(seat)["you"]["legal_moves"][0]) | {"seq": view["seq"]}
        path, program = f"{self.match.path}moves/", self.programs[seat]
        return program.create(path, move) if program else self.ada.call(path, move)

    def play_until(self, done):
        view = self.match.view
        while not done(view):
            view = self.move()
        return view

    def hears(self):
        """Wait until the page has been told all that has happened, whether or not it shows it."""
        self.ada.page.wait_for_selector(f"#felt[data-seq='{self.match.view['seq']}']")

    def watch_until(self, shown, step=100):
        """Let the page's time pass until `shown()`, and return how many milliseconds that took."""
        for passed in range(0, 30_000, step):
            self.ada.page.wait_for_selector("html:not([data-fetching])")
            if shown():
                return passed
            self.ada.wait(step)
        raise AssertionError("The page never showed it.")
