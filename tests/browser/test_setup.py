"""The set-up form shows what the chosen formats have, and says what is wrong."""

from playwright.sync_api import expect

from tests.browser.test_evening import olga as olga


def shown_in(olga, stage):
    fields = olga[f".stage >> nth={stage - 1}"].locator("input:visible, select:visible")
    names = fields.evaluate_all("all => all.map(field => field.name)")
    return {name.partition("-")[2].partition("_")[0] for name in names}


def test_a_stage_shows_only_its_formats_options(olga):
    olga.follow("New tournament")
    expect(olga["[name=stage2-advance]"]).to_be_attached()  # what is not there yet is hidden too
    expect(olga["[name=stage2-advance]"]).to_be_hidden()
    assert (shown_in(olga, 2), shown_in(olga, 3)) == ({"format"}, set())
    for format, fields in {
        "swiss": {"rounds", "metric"},
        "round_robin": {"groups", "cycles", "metric"},
        "single_elimination": {"third"},
        "double_elimination": {"reset"},
    }.items():
        for stage in (1, 2):
            olga[f"[name=stage{stage}-format]"].select_option(format)
        assert shown_in(olga, 1) == {"format"} | fields
        assert shown_in(olga, 2) == {"format", "advance"} | fields
        assert olga.page.get_by_text("What these mean").is_visible() == ("metric" in fields)
    assert shown_in(olga, 3) == {"format"}


def test_a_mistake_in_a_folded_section_is_shown(olga):
    olga.follow("New tournament")
    olga.page.get_by_text("Clocks and byes").click()
    olga["[name=round_minutes]"].fill("0")
    olga.page.get_by_text("Clocks and byes").click()
    olga.press("Create the tournament")
    expect(olga["details .errorlist"]).to_be_visible()
    olga["[name=round_minutes]"].fill("40")
    olga.press("Create the tournament")
    olga.follow("Settings")
    expect(olga["[name=round_minutes]"]).to_have_value("40")


def test_a_club_takes_the_time_zone_of_the_browser_that_founds_it(olga):
    session = olga.context.new_cdp_session(olga.page)
    session.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Puerto_Rico"})
    olga.follow("Club")
    expect(olga["[name=time_zone]"]).to_have_value("UTC")
    olga.page.goto(olga.page.url.partition("/clubs/")[0] + "/new-club/")
    expect(olga["[name=time_zone]"]).to_have_value("America/Puerto_Rico")


def test_partners_are_asked_about_only_in_a_game_for_pairs(olga):
    olga.follow("New tournament")
    partnering = olga["[name=partnering]"]
    for game, is_asked in {"draw": False, "six-love": True, "block": False}.items():
        olga["[name=rules-preset]"].select_option(game)
        expect(partnering).to_be_visible(visible=is_asked)
    olga.page.goto(olga.page.url.partition("/admin/")[0] + "/admin/")
    olga.page.go_back()
    expect(olga["[name=rules-preset]"]).to_have_value("block")
    expect(partnering).to_be_hidden()
    expect(partnering).to_have_value("rotating")  # for whoever goes back to a game for pairs
    olga.page.get_by_label("Name", exact=True).fill("Friday")
    olga.press("Create the tournament")
    olga.is_at("add_entries")
