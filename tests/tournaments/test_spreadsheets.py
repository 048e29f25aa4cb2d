import io
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from tournaments.clubs.lists import read_list
from tournaments.presenters.spreadsheets import write_csv, write_xlsx

HEADER = ["Name", "Member number", "Rating"]
ROWS = [["=La Mula=", "0017", -12], ["Sølvi, Åse", "23", Fraction(3, 2)], ["Bo", "", None]]


def test_csv_has_a_byte_order_mark_and_protects_text():
    assert write_csv(HEADER, ROWS).decode().split("\r\n") == [
        "\ufeffName,Member number,Rating",
        '\'=La Mula=,"=""0017""",-12',
        '"Sølvi, Åse",23,1.5',
        "Bo,,",
        "",
    ]


def test_csv_with_decimal_commas_uses_semicolons():
    assert "Sølvi, Åse;23;1,5\r\n" in write_csv(HEADER, ROWS, decimal_comma=True).decode()


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    sheet = load_workbook(io.BytesIO(write_xlsx(HEADER, ROWS, title="Round 1/2: [A]"))).active
    assert list(sheet.values) == [
        tuple(HEADER),
        ("=La Mula=", "0017", -12),
        ("Sølvi, Åse", "23", 1.5),
        ("Bo", None, None),
    ]
    assert [cell.data_type for cell in sheet[2]] == ["s", "s", "n"]
    assert (sheet.title, sheet.freeze_panes) == ("Round 1 2   A", "A2")


def test_a_table_with_no_rows_keeps_its_header():
    assert list(load_workbook(io.BytesIO(write_xlsx(HEADER, []))).active.values) == [tuple(HEADER)]


AWKWARD = [
    *("=La Mula=", "+Uno", "-Dos", "@tres", "'=x", "'t Hooft", '="x"', "6-6", "007", "Name"),
    *('"Tranca" Pérez', "Ruiz, Ana", "a;b", "1. Ana", "50 Cent", "霧沢 灯子", "Total", "Ana:"),
]


@pytest.mark.parametrize(
    "write",
    [write_csv, lambda *table: write_csv(*table, decimal_comma=True), write_xlsx],
    ids=["csv", "semicolons", "xlsx"],
)
def test_an_exported_list_imports_as_it_was(write):
    rows = [[name, f"{number:04}", 1500.5] for number, name in enumerate(AWKWARD)]
    players = read_list(write(HEADER, rows)).players
    assert [[each.name, each.member_number, each.rating] for each in players] == rows
