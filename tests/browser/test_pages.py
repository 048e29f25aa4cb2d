"""The public pages and a player's own, in real Chromium."""

from playwright.sync_api import expect

from tests.browser.tables import LAPTOP
from tests.support.programs import eventually


class Evening:
    """A tournament whose entries go by their seeds, as "Player 1" and so on."""

    def __init__(self, club, entries, stage, **settings):
        self.club, self.api = club, club.api
        settings = {"rules": {"preset": "block"}, "play": "table", "auto_pair": True} | settings
        made = self.api.create(
            "tournaments/", club=club.slug, name="Friday", stages=[stage], **settings
        )
        self.path = f"tournaments/{made['id']}/"
        self.url = f"{club.url}/{self.path}"
        self.players = [club.player(f"Player {seed}") for seed in range(1, entries + 1)]
        for seed, player in enumerate(self.players, start=1):
            self.api.create(f"{self.path}entries/", players=[player], seed=seed)

    def start(self):
        self.api.create(f"{self.path}start/")
        eventually(lambda: self.pairings)
        return self

    @property
    def pairings(self):
        return self.api.read(f"{self.path}pairings/")["results"]

    def score(self, table, *scores):
        self.api.create(f"pairings/{self.pairings[table - 1]['id']}/results/", scores=scores)

    def spectator(self, tab="", device=LAPTOP):
        visitor = self.club.visitor(self.club.player("Spectator"), device)
        visitor.context.clear_cookies()
        return following(visitor, self.url + tab)

    def phone(self, seed):
        return following(self.club.visitor(self.players[seed - 1]), f"{self.club.url}/me/")


def following(visitor, url):
    visitor.page.goto(url)
    visitor.page.wait_for_selector("body[data-connection=live]")
    return visitor


def score(visitor, form, *points):
    for side, value in enumerate(points):
        visitor[f"form[id^={form}] [name=side{side}]"].fill(str(value))
    with visitor.page.expect_response(lambda answer: answer.request.method == "POST"):
        visitor.press(f"form[id^={form}] button")
    expect(visitor["[aria-busy=true]"]).to_have_count(0)


def test_public_pages_follow_a_result_without_reloading(club):
    evening = Evening(club, 18, {"format": "single_elimination"}).start()
    pairings, bracket = evening.spectator("?round=2"), evening.spectator("bracket/")
    pairings["#find"].fill("player 17")
    expect(pairings[".pairing:visible"]).to_have_count(0)
    bracket.page.evaluate("window.stillHere = true")

    evening.score(2, 40, 112)  # seed 17 beats seed 16

    expect(pairings[".pairing:visible"]).to_have_text(["Table 1 Player 1 Player 17 In play"])
    expect(pairings["#find"]).to_be_focused()
    expect(bracket["[data-key=W1-2] .won"]).to_have_text("17 Player 17 112")
    assert bracket.page.evaluate("window.stillHere")

    bracket.expected_errors.append("ERR_")
    bracket.context.set_offline(True)
    expect(bracket["#connection"]).to_be_visible()
    evening.score(10, 101, 7)
    bracket.context.set_offline(False)
    expect(bracket["[data-key=W1-10] .won"]).to_have_text("15 Player 15 101")
    expect(bracket["#connection"]).to_be_hidden()


def test_the_projector_runs_the_clock_and_shows_every_row_in_turn(club):
    evening = Evening(club, 40, {"format": "swiss", "rounds": 3}, round_minutes=45)
    wall = evening.spectator("projector/")
    wall.page.clock.install()
    following(wall, wall.page.url)
    evening.start()
    expect(wall["#seating li"]).to_have_count(40)
    expect(wall["#ranking"]).to_have_count(0)
    evening.score(1, 100, 40)
    expect(wall["#ranking li"]).to_have_count(1 + 40)
    expect(wall[".round-clock"]).to_contain_text("44:")

    on_show = """rows => rows.filter(row => {
        const [own, pane] = [row, row.closest(".window")].map(each => each.getBoundingClientRect());
        return own.left > pane.left - 2 && own.right < pane.right + 2 && own.top < pane.bottom;
    }).map(row => row.innerText)"""
    leaves = {"#seating": [], "#ranking": []}
    for _ in range(4):
        for pane, own in leaves.items():
            own.append(set(wall[f"{pane} li"].evaluate_all(on_show)))
        wall.page.clock.fast_forward(10_000)
    assert all(len(leaf) < 30 for own in leaves.values() for leaf in own)
    assert [len(set().union(*own)) for own in leaves.values()] == [38, 1 + 40]


def test_two_players_count_dispute_and_confirm_on_the_score_pad(club):
    evening = Evening(club, 4, {"format": "single_elimination"}).start()
    ada, ben = evening.phone(1), evening.phone(4)
    expect(ada[".seat"]).to_contain_text("Table 1 Against Player 4")

    ben["form[id^=hand] [name=side1]"].fill("3")
    evening.score(2, 100, 0)
    club.api.create(f"{evening.path}stages/1/rounds/1/clock/", minutes=20)
    expect(ben[".round-clock"]).to_be_visible()
    expect(ben["form[id^=hand] [name=side1]"]).to_have_value("3")

    score(ben, "hand", "", 30)
    expect(ada["tfoot td"]).to_have_text(["0", "30"])
    score(ada, "hand", 50, "")
    ada.press("text=Take back hand 2")
    expect(ada["tfoot td"]).to_have_text(["0", "30"])
    score(ada, "hand", 105, "")
    expect(ada["form [role=alert]"]).to_contain_text("105 is a great deal for one hand.")
    score(ada, "hand")
    ada.press("text=Report 105–30")

    ben.press("text=Send different totals")
    score(ben, "totals", 105, 35)
    expect(ada[".pad [role=alert]"]).to_contain_text("The reports differ")
    ada.press("text=Confirm this result")

    expect(ada[".seat"]).to_contain_text("Against Player 2")
    expect(ben[".results li"]).to_contain_text("35–105 Lost")
    assert evening.pairings[0]["scores"] == [105, 35]


def test_a_waiting_player_and_a_scanned_card_both_land_at_the_online_table(club):
    evening = Evening(club, 2, {"format": "single_elimination"}, play="online")
    waiting, scanner = evening.phone(1), evening.spectator()
    table = f"{club.url}/matches/{evening.start().pairings[0]['match']}/"
    expect(waiting.page).to_have_url(table)
    scanner.page.goto(club.api.create(f"players/{evening.players[1]}/token/")["link"] + "?go")
    expect(scanner.page).to_have_url(table)
    expect(scanner["#rack [data-tile]"]).to_have_count(7)


def test_a_waiting_phone_is_sent_its_table_without_asking_and_can_score_on_it(club):
    evening = Evening(club, 4, {"format": "single_elimination"})
    ada, asked = evening.phone(1), []
    ada.page.on("request", lambda request: asked.append(request.url))
    evening.start()
    expect(ada[".seat"]).to_contain_text("Table 1 Against Player 4")
    assert f"{club.url}/me/" not in asked
    score(ada, "hand", 30, "")
    expect(ada["tfoot td"]).to_have_text(["30", "0"])


def test_a_substitute_is_named_on_the_opponents_pad_and_what_is_typed_stays(club):
    evening = Evening(club, 2, {"format": "single_elimination"}).start()
    ada, [entry] = evening.phone(1), evening.pairings[0]["sides"][1]
    box = ada["form[id^=hand] [name=side0]"]
    box.fill("42")
    coming = club.player("Sam")
    club.api.create(f"entries/{entry}/substitute/", leaving=evening.players[1], coming=coming)
    expect(ada[".seat"]).to_contain_text("Against Sam")
    assert ada[".pad label"].all_text_contents() == ["Player 1", "Sam"] * 2
    expect(box).to_have_value("42")
    expect(box).to_be_focused()
