"""A captain's card, in a pub with no signal."""

from playwright.sync_api import expect

from tests.support.programs import eventually

SEASON = {"format": "round_robin", "all_at_once": True}


def fixture_between_captains(club, **settings):
    """Ann has her card open, and Cy is at his own page."""
    league = club.api.create(
        "tournaments/",
        club=club.slug,
        name="Winter",
        rules={"preset": "fives-and-threes"},
        boards=[{"count": 2, "players": 1}],
        stages=[SEASON],
        auto_pair=True,
        **settings,
    )
    path, captains = f"tournaments/{league['id']}/", []
    for seed, names in enumerate([("Ann", "Bo"), ("Cy", "Di")], start=1):
        squad = list(map(club.player, names))
        team = {"team_name": f"{names[0]}'s", "players": squad, "captain": squad[0], "seed": seed}
        club.api.create(f"{path}entries/", team)
        captains.append(club.visitor(squad[0]))
    club.api.create(f"{path}start/")
    eventually(lambda: club.api.read(f"{path}pairings/")["results"])
    ann = captains[0]
    ann.expected_errors.append("ERR_")
    for captain in captains:
        captain.page.goto(f"{club.url}/me/")
    ann.press("text=Fill in the card")
    ann.page.wait_for_selector("#card[data-opens-offline]")
    return path, captains


def fill_in(captain, board, home, home_score, away_score, away):
    for side, (name, score) in enumerate([(home, home_score), (away, away_score)]):
        captain[f"[name=b{board}-s{side}-player1]"].select_option(label=name)
        captain[f"[name=b{board}-s{side}-score1]"].fill(score)


def test_a_card_filled_in_offline_outlives_the_page_and_is_confirmed_with_one_tap(club):
    path, (ann, cy) = fixture_between_captains(club)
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


def test_a_card_is_reloaded_with_no_signal_and_sent_later_from_the_captains_own_page(club):
    _, (ann, _) = fixture_between_captains(club)
    fill_in(ann, 1, "Ann", "61", "48", "Cy")
    ann.context.set_offline(True)
    ann.page.reload()
    expect(ann["#running"]).to_have_text("1–0")
    fill_in(ann, 2, "Bo", "61", "9", "Di")
    ann.press("text=Send the card")
    expect(ann["#sending"]).to_contain_text("No signal")

    ann.page.goto("about:blank")
    ann.context.set_offline(False)
    ann.page.goto(f"{club.url}/me/")
    expect(ann[".notice.success"]).to_contain_text("Your card is sent")
    expect(ann[".shown-card thead .score"]).to_have_text("2–0")
    eventually(lambda: not ann.page.evaluate("caches.keys()"))
    assert ann.page.evaluate("Object.keys(localStorage).filter(k => k.includes('card'))") == []


def test_a_half_typed_card_does_not_blank_the_one_that_has_come_in_since(club):
    _, (ann, cy) = fixture_between_captains(club)
    fill_in(ann, 1, "Ann", "61", "48", "Cy")
    cy.page.goto(ann.page.url)
    fill_in(cy, 1, "Ann", "48", "61", "Cy")
    fill_in(cy, 2, "Bo", "9", "61", "Di")
    cy.press("text=Send the card")
    expect(cy[".notice.success"]).to_contain_text("Your card is sent")
    ann.page.reload()
    expect(ann["#sending"]).to_contain_text("A card has come in since")
    expect(ann["#running"]).to_have_text("1–1")


def test_a_captain_claims_a_walkover_and_the_other_sees_it_for_what_it_is(club):
    path, (ann, cy) = fixture_between_captains(club, forfeit_score=[3, 2])
    ann.page.goto(ann.page.url.removesuffix("card/"))
    ann.press("summary:has-text('Walkover')")
    ann.press("text=Cy's did not come")
    expect(cy[".shown-card caption"]).to_have_text("Walkover. Absent: Cy's")
    cy.press("text=Confirm this card")
    eventually(lambda: club.api.read(f"{path}pairings/")["results"][0]["scores"] == [3, 2])
