"""Mistyped names, duplicates and awkward lists, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import LAPTOP, PHONE
from tests.browser.test_evening import olga as olga

SHEET = """Fecha,Mesa,Equipo,Jugador 1,Jugador 2,Tantos
03-07,1,Los Tigres,José Núñez,Ana Ruiz,200
03-07,2,Mulas,Tom Baker,Åse Sørensen,140
"""
widths = pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])


def set_up(olga, device, partnering):
    olga.follow("New tournament")
    olga.page.get_by_label("Name", exact=True).fill("Friday")
    olga["[name=partnering]"].select_option(partnering)
    olga.press("Create the tournament")
    olga.is_at("add_entries")
    olga.page.set_viewport_size(device["viewport"])
    return olga.page.url


def at_the_door(olga, name):
    olga["#arrive-1"].fill(name)
    olga["#arrive-1"].press("Enter")


def fits(olga):
    return olga.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@widths
def test_the_door_a_substitute_and_a_merge(olga, device):
    control = set_up(olga, device, "rotating")
    olga.follow("Import a list")
    olga["#pasted"].fill("José García\nTom Baker\nÅse Sørensen\nAna Ruiz\nمحمد علي")
    olga.press("Preview")
    olga.press("Import 5 players")
    at_the_door(olga, "Jose Garcia")
    olga.is_told("Checked in José García.")
    at_the_door(olga, "Tom Bakr")
    expect(olga["dialog"]).to_contain_text("The club has no Tom Bakr, but it has: Tom Baker.")
    assert fits(olga)
    olga["dialog"].get_by_role("button", name="Tom Baker").click()
    olga.is_told("Checked in Tom Baker.")
    expect(olga["#arrive-1"]).to_have_value("")
    at_the_door(olga, "ana ruiz")
    at_the_door(olga, "Ana Ruiz")
    olga.press("Add as a new player")
    olga.is_told("Entered and checked in Ana Ruiz (2).")
    expect(olga["#here"]).to_have_text("4 of 6")
    assert fits(olga)

    olga.follow("More about Tom Baker")
    olga.page.get_by_label("Who comes in").fill("ase sorensen")
    olga.press("Put in the substitute")
    olga.is_told("Åse Sørensen takes over")

    olga.page.goto(control)
    olga.follow("More about Ana Ruiz (2)")
    olga.follow("Name, details and link of Ana Ruiz (2)")
    olga.page.get_by_label("The same person as").select_option(index=1)
    assert fits(olga)
    olga.press("Merge")
    expect(olga["dialog"]).to_contain_text("Ana Ruiz (1) gets the entries and results")
    olga["dialog .primary"].click()
    olga.is_told("Merged Ana Ruiz (2) into Ana Ruiz (1).")
    olga.page.goto(control)
    expect(olga["#here"]).to_have_text("3 of 4")
    olga.follow("Settings")
    olga.press("Delete the tournament")
    assert fits(olga)
    olga["dialog .primary"].click()
    olga.is_told("Deleted Friday.")


@widths
def test_a_macs_sheet_of_results_is_read_once_its_columns_are_chosen(olga, device):
    set_up(olga, device, "fixed")
    olga.follow("Import a list")
    olga.page.wait_for_url("**/import/*")
    file = {"name": "hoja.csv", "mimeType": "text/csv", "buffer": SHEET.encode("mac_roman")}
    olga["#file"].set_input_files(file)
    expect(olga["#problems"]).to_contain_text("These headings are of games")
    for heading, role in {"Equipo": "team", "Jugador 1": "name", "Jugador 2": "partner"}.items():
        olga.page.get_by_label(heading).select_option(role)
    assert fits(olga)
    olga.press("Preview with these columns")
    expect(olga["#pairs"]).to_contain_text("Los Tigres: José Núñez & Ana Ruiz")
    expect(olga["#ignored"]).to_contain_text("Fecha, Mesa, Tantos")
    assert fits(olga)
    olga.press("Import 4 players")
    expect(olga["#people-list li"]).to_contain_text(["Los Tigres", "Mulas"])
