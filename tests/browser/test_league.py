"""A captain's card, in a pub with no signal."""

from playwright.sync_api import expect

from tests.support.programs import eventually

SEASON = {"format": "round_robin", "all_at_once": True}


def test_a_card_filled_in_offline_outlives_the_page_and_is_confirmed_with_one_tap(club):
    league = club.api.create(
        "tournaments/",
        club=club.slug,
        name="Winter",
        rules={"preset": "fives-and-threes"},
        boards=[{"count": 2, "players": 1}],
        stages=[SEASON],
        auto_pair=True,
    )
    path, captains = f"tournaments/{league['id']}/", []
    for seed, names in enumerate([("Ann", "Bo"), ("Cy", "Di")], start=1):
        squad = list(map(club.player, names))
        team = {"team_name": f"{names[0]}'s", "players": squad, "captain": squad[0], "seed": seed}
        club.api.create(f"{path}entries/", team)
        captains.append(club.visitor(squad[0]))
    club.api.create(f"{path}start/")
    eventually(lambda: club.api.read(f"{path}pairings/")["results"])
    ann, cy = captains
    ann.expected_errors.append("ERR_")
    for captain in captains:
        captain.page.goto(f"{club.url}/me/")
    ann.press("text=Fill in the card")
    ann.page.wait_for_url("**/card/")
    card = ann.page.url

    ann.context.set_offline(True)
    for field, name in {"b1-s0": "Ann", "b1-s1": "Cy", "b2-s0": "Ann", "b2-s1": "Absent"}.items():
        ann[f"[name={field}-player1]"].select_option(label=name)
    ann["[name=b1-s0-score1]"].fill("48")
    ann["[name=b1-s1-score1]"].fill("61")
    ann.press("text=Send the card")
    expect(ann["[data-board='2'] .errorlist"]).to_have_text("Ann is named twice.")
    ann["[name=b2-s0-player1]"].select_option(label="Bo")
    ann.press("text=Send the card")
    expect(ann["#sending"]).to_contain_text("No signal")
    expect(ann["#running"]).to_have_text("1–1")

    ann.page.goto("about:blank")
    ann.context.set_offline(False)
    ann.page.goto(card)
    expect(ann[".notice.success"]).to_contain_text("Your card is sent")
    expect(cy[".shown-card tbody tr"]).to_have_text(["1 Ann 48–61 Cy", "2 Bo – Absent"])
    cy.press("text=Confirm this card")
    expect(cy["#live"]).to_contain_text("Boards that you have won: 1 of 1")
    assert club.api.read(f"{path}pairings/")["results"][0]["scores"] == [1, 1]
