"""Reading a results sheet, as people type one."""

from datetime import date, datetime

import pytest

from games.base.refusals import Refusal
from tournaments.presenters.spreadsheets import Worksheet, write_workbook
from tournaments.seasons.sheets import reader
from tournaments.seasons.sheets.reader import read_sheet

HEADER = "Date,Event,Round,Side A,Side B,Score A,Score B\n"
ROW = "2025-03-07,Friday night,1,Ada Marlow & Ben Dahl,Cleo Peña & Dan Roe,204,88\n"
PAIRS = [["Ada Marlow", "Ben Dahl"], ["Cleo Peña", "Dan Roe"]]
TABLE = (date(2025, 3, 7), PAIRS, [204, 88])


def tables(sheet, **options):
    data = sheet if isinstance(sheet, bytes) else sheet.encode()
    return [
        (event.day, [[who.name for who in side] for side in table.sides], table.scores)
        for event in read_sheet(data, **options).events
        for table in event.tables
    ]


def refused(sheet, **options):
    with pytest.raises(Refusal) as caught:
        tables(sheet, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "sheet",
    [
        HEADER + ROW,
        (HEADER + ROW).replace(",", ";").encode("cp1252"),
        (HEADER.upper() + ROW).replace(",", "\t").encode("utf-16"),
        "Results 2025\n\n" + HEADER + ",,,,,,\n" + ROW + HEADER + "Total,,,,,204,88\n",
        "Fecha,Torneo,Ronda,Pareja A,Pareja B,Puntos A,Puntos B\n" + ROW.replace(" & ", " y "),
        "Dato,Turnering,Runde,Par A,Par B,Poeng A,Poeng B\n" + ROW.replace(" & ", "/"),
        "Date,Event,Round,Home,Away,Home score,Away score\n" + ROW,
        "Fecha,Torneo,Ronda,Local,Visitante,Puntos local,Puntos visitante\n" + ROW,
        "dato,spiller 1,spiller 2,spiller 3,spiller 4,poeng a,poeng b\n"
        "2025-03-07,Ada Marlow,Ben Dahl,Cleo Peña,Dan Roe,204.0,88\n",
    ],
)
def test_each_way_of_saving_it_reads_the_same(sheet):
    assert tables(sheet) == [TABLE]


def test_a_workbook_is_read_from_the_first_sheet_with_the_headings():
    row = [datetime.fromisoformat("2025-03-07 19:30"), *map(" & ".join, PAIRS), 204, 88]
    results = Worksheet("2025", ["Date", "Side A", "Side B", "Score A", "Score B"], [row])
    assert tables(write_workbook([Worksheet("Members", ["Name"], [["Ada"]]), results])) == [TABLE]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2025/3/7", "20250307", "45723", "2025-03-07T19:30:00", "7 March 2025", "7-Mar-25"),
        *("Friday 7th March 2025", "Mar 7 2025", "7. mars 2025", "7 de marzo de 2025"),
    ],
)
def test_a_date_that_can_mean_one_thing(spelling):
    assert tables(HEADER + ROW.replace("2025-03-07", spelling)) == [TABLE]


def test_the_order_of_day_and_month_is_settled_by_the_file_or_asked_for():
    def dated(*days):
        return HEADER + "".join(ROW.replace("2025-03-07", day) for day in days)

    assert tables(dated("07.03.2025", "14.03.2025"))[0] == TABLE
    assert tables(dated("3/7/25", "3/14/25"))[0] == TABLE
    assert refused(dated("3/3/2025", "3/7/2025")).startswith("Row 3: “3/7/2025” could have the day")
    assert tables(dated("3/7/2025"), day_first=False) == [TABLE]
    assert refused(dated("14/3/2025", "3/21/2025")).startswith("Row 3: “3/21/2025” has its day")


def test_a_name_is_split_only_where_the_event_is_of_pairs():
    singles = 'Date,Side A,Side B,Score A,Score B\n2025-03-07,Ortega y Gasset,"Ruiz, Ana",100,40\n'
    assert tables(singles)[0][1] == [["Ortega y Gasset"], ["Ruiz, Ana"]]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ana Ruiz (#118) & Ana Ruiz (#119)", ["Ana Ruiz (#118)", "Ana Ruiz (#119)"]),
        ("The Two (Ana (2) & Ben)", ["Ana (2)", "Ben"]),
        ("Ortega y Gasset og Siv", ["Ortega y Gasset", "Siv"]),
        ("Mary E Smith y Ben", ["Mary E Smith", "Ben"]),
        ("ANA E INÉS", ["ANA", "INÉS"]),
    ],
)
def test_a_pair_is_split_between_its_names(cell, names):
    assert tables(HEADER + ROW.replace("Ada Marlow & Ben Dahl", cell))[0][1][0] == names


@pytest.mark.parametrize(
    "rows",
    [
        "2025-03-07,Cup,1,X ,,,X ,,2,X 2025-03-14,,1,X",
        "2025-03-07,Cup,1,X 2025-03-07,,1,X 2025-03-07,,2,X 2025-03-14,,1,X",
        "2025-03-07,Cup,1,X ”,”,”,X ”,ditto,2,X 2025-03-14,,1,X",
        "2025-03-07,Cup ,,1 ,,,X ,,,X ,,2 ,,,X 2025-03-14 ,,1,X",
    ],
)
def test_a_date_event_or_round_may_be_written_once(rows):
    sheet = read_sheet((HEADER + rows.replace(" ", "\n").replace("X", "Ada,Ben,100,9")).encode())
    assert [(each.day.day, each.name, [t.round for t in each.tables]) for each in sheet.events] == [
        (7, "Cup", [1, 1, 2]),
        (14, "2025-03-14", [1]),
    ]
    assert str(sheet.notes[-1]).endswith("is the one above it.")


def test_an_empty_date_among_repeated_ones_is_a_slip():
    assert refused(HEADER + 2 * ROW + ROW[10:]).startswith("Row 4: The date is missing.")


def test_a_bye_is_no_player_and_no_result():
    sheet = HEADER + ROW + "2025-03-07,Friday night,1,Eve & Flo,BYE,100,0\n"
    assert (tables(sheet), [each.row for each in read_sheet(sheet.encode()).skipped]) == (
        [TABLE],
        [3],
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Score B", "Notes", "Row 1: These headings are missing: Score B."),
        ("Event", "Fecha", "Row 1: Two columns mean “Fecha”."),
        ("2025-03-07", "", "Row 2: The date is missing."),
        ("2025-03-07", "2025-02-30", "Row 2: “2025-02-30” is not a date."),
        (",88", ",", "Row 2: Side B has no score."),
        (",88", ",8O", "Row 2: The score “8O” is not a whole number from 0 to 9999."),
        (",88", ",-88", "Row 2: The score “-88” is not"),
        (",88", ",88,5", "Row 2: There are more cells here than in the header."),
        (",1,", ",Final,", "Row 2: The round “Final” is not a number."),
        (" & Dan Roe", "", "Row 2: One side is a pair and another is not."),
        ("Cleo Peña & Dan Roe", "", "Row 2: Side B has no names."),
        (ROW, "", "There are no results in this file."),
    ],
)
def test_a_fault_is_told_with_its_row(old, new, message):
    assert refused((HEADER + ROW).replace(old, new)).startswith(message)


def test_a_sheet_has_a_limit(monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROWS", 2)
    assert len(tables(HEADER + 2 * ROW)) == 2
    assert "2 rows at most" in refused(HEADER + 3 * ROW)
