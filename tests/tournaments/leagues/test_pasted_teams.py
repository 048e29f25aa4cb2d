import io

import pytest
from openpyxl import Workbook

from games.base.refusals import Malformed
from tournaments.leagues.pasted_teams import read_teams

TEAMS = [("Crown A", "The Crown", 1), ("Legion", "Hall, High St", 2)]


def read(text):
    data = text if isinstance(text, bytes) else text.encode()
    return [(team.name, team.venue, team.division) for team in read_teams(data)]


@pytest.mark.parametrize(
    "text",
    [
        "Crown A, The Crown, 1\nLegion, Hall, High St, 2",
        "Crown A, Div 1, The Crown\nLegion, Div 2, Hall, High St",
        "Crown A\tThe Crown\t1.0\nLegion\tHall, High St\t2.0",
        "Division 1:\nCrown A, The Crown\n\nDivision 2:\nLegion, Hall, High St",
        "Winter League 2027\n1. Crown A, The Crown, 1\n2. Legion, Hall, High St, 2",
        "```csv\nCrown A;The Crown;1\nLegion;Hall, High St;2\nTotal;;2\n```",
        'Our teams\n\nDivision,Venue,Team\n1,The Crown,Crown A\n2,"Hall, High St",Legion',
        "Team, Venue, Division\nCrown A, The Crown, 1\nLegion, Hall, High St, 2",
        "No.\tTeam\tPhone\tPub\tAddress\tDiv\n7\tCrown A\t555 0101\tThe Crown\t\t1\n"
        "8\tLegion\t555 0102\tHall\tHigh St\t2",
        "Name;Team;Venue;Div\nAnn;Crown A;The Crown;1\nBo;Legion;Hall, High St;2",
        "Name;Venue;Div\nCrown A;The Crown;1\nLegion;Hall, High St;2",
        "sep=;\nEquipo;Sede;División\nCrown A;The Crown;1\nLegion;Hall, High St;2",
        "Division 1\nLag\tSted\nCrown A\tThe Crown\nDivision 2\nLag\tSted\nLegion\tHall, High St",
    ],
)
def test_teams_are_read_as_secretaries_keep_them(text):
    assert read(text) == TEAMS


def test_a_workbook_is_read_and_a_blank_division_is_the_one_above():
    workbook, file = Workbook(), io.BytesIO()
    for row in [("Team", "Venue", "Division"), *TEAMS, ("Swan", None, None)]:
        workbook.active.append(row)
    workbook.save(file)
    assert read(file.getvalue()) == [*TEAMS, ("Swan", None, 2)]


def test_a_team_may_be_called_a_club_or_have_a_year_in_its_name():
    assert read("Liberal Club\nClass of 1984") == [
        ("Liberal Club", None, None),
        ("Class of 1984", None, None),
    ]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Team,Venue,Division\nSwan,The Swan,Premier", "Row 2: “Premier” is not a division's"),
        ("Swan, The Swan\nPremier Division\nBell", "Row 2: “Premier Division” is not a division's"),
        ("Team,Venue\nSwan,The Swan\n,The Bell", "Row 3: The team's name is missing"),
        ("1\tSwan\tThe Swan\n2\tBell\tThe Bell", "Row 1: The team's name is missing"),
        ("Swan,The Swan,1,Ann,555 0101", "Row 1: It is not clear what “1” is"),
        ("Team,Captain\nSwan,Ann,Lee", "Row 2: There are more cells here than in the header"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_row(text, sentence):
    with pytest.raises(Malformed, match=sentence):
        read(text)
