import csv
import io

import openpyxl
import pytest
from django.utils import translation

from games.base.refusals import Malformed
from tests.tournaments.services.event import TRAINS, Event, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Forbidden
from tournaments.clubs.models import Player
from tournaments.clubs.services.imports import import_players
from tournaments.clubs.services.players import add_player
from tournaments.presenters import exports
from tournaments.standings import METRICS


@pytest.fixture
def event(cast):
    """Three entries after one round: =La Mula= has beaten Ben 100–40, and Cleo has the bye."""
    event = services.create_tournament(
        OPERATOR,
        cast.club,
        "Night",
        {"preset": "draw"},
        [{"format": "swiss", "rounds": 1}],
        play="table",
        auto_pair=True,
    )
    for seed, name in enumerate(["=La Mula=", "Ben", "Cleo"], start=1):
        services.add_entry(OPERATOR, event, [cast.player(name).id], seed)
    services.start_tournament(OPERATOR, event)
    services.catch_up(event.id)
    services.enter_result(
        OPERATOR, selectors.find_pairing(selectors.current_round(event), 1), [100, 40]
    )
    return event


def cells(export):
    return list(openpyxl.load_workbook(io.BytesIO(export.data)).active.iter_rows())


def test_results_have_a_row_for_each_side(cast, event):
    export = exports.export_results(cast.organiser.caller, event, "csv")
    assert (export.name, export.content_type) == ("night-results.csv", "text/csv; charset=utf-8")
    added = ["Group", "Match", "Withdrawn"]
    assert list(csv.reader(export.data.decode("utf-8-sig").splitlines())) == [
        ["Stage", "Round", "Table", "Name", "Opponents", "Score", "Place", "Result", *added],
        ["1", "1", "1", "'=La Mula=", "Ben", "100", "1", "Played", "", "", ""],
        ["1", "1", "1", "Ben", "'=La Mula=", "40", "2", "Played", "", "", ""],
        ["1", "1", "", "Cleo", "", "50", "1", "Bye", "", "", ""],
    ]


def test_standings_keep_numbers_as_numbers_and_names_as_text(cast, event):
    header, first, second, _ = cells(exports.export_standings(cast.organiser.caller, event, "xlsx"))
    assert [cell.value for cell in header[-6:-3]] == ["Wins", "Capped difference", "Why"]
    assert [cell.value for cell in header[-3:]] == ["Stage", "Group", "Status"]
    assert [cell.value for cell in first[:-3]] == [1, "=La Mula=", 1, 0, 0, 100, 40, 0, 1, 60, None]
    assert first[1].data_type == "s"
    assert second[-4].value == "Capped difference: 50, against 60 for the row above."


def test_players_are_the_people_with_the_separator_of_the_language(cast):
    add_player(OPERATOR, cast.club, "Sølvi", rating=1500.5)
    cast.player("Robo", "greedy")
    with translation.override("nb"):
        export = exports.export_players(cast.organiser.caller, cast.club, "csv")
    assert export.data.decode("utf-8-sig").splitlines()[1:] == ["Sølvi;;;1500,5"]


def test_only_organisers_export_and_only_known_kinds(cast, event):
    for export, subject in [
        (exports.export_players, cast.club),
        (exports.export_results, event),
        (exports.export_standings, event),
    ]:
        for outsider in (cast.rival, cast.ada):
            with pytest.raises(Forbidden):
                export(outsider.caller, subject, "csv")
        with pytest.raises(Malformed):
            export(cast.organiser.caller, subject, "pdf")


@pytest.mark.parametrize(
    ("time_zone", "languages", "row"),
    [
        ("UTC", "", "Ana;;;1500,5"),
        ("UTC", "es-ES,es;q=0.9", "Ana;;;1500,5"),
        ("UTC", "es-AR", "Ana;;;1500,5"),
        ("UTC", "es-MX,es;q=0.9", "Ana,,,1500.5"),
        ("UTC", "en-GB,es-PR;q=0.8", "Ana,,,1500.5"),
        ("UTC", "es-DO", "Ana,,,1500.5"),
        ("America/Puerto_Rico", "es", "Ana,,,1500.5"),
        ("America/Santo_Domingo", "", "Ana,,,1500.5"),
        ("America/Monterrey", "es-ES", "Ana,,,1500.5"),
        ("America/Argentina/Buenos_Aires", "es-419", "Ana;;;1500,5"),
        ("Europe/Oslo", "es-MX", "Ana,,,1500.5"),
    ],
)
def test_spanish_has_the_separators_of_the_country(cast, time_zone, languages, row):
    add_player(OPERATOR, cast.club, "Ana", rating=1500.5)
    cast.club.time_zone = time_zone
    with translation.override("es"):
        export = exports.export_players(OPERATOR, cast.club, "csv", languages)
    assert export.data.decode("utf-8-sig").splitlines()[1:] == [row]


def test_a_line_break_that_an_earlier_version_stored_does_not_spoil_the_export(cast):
    Player.objects.create(club=cast.club, name="Ana", member_number="A\n7")
    data = exports.export_players(OPERATOR, cast.club, "csv").data
    assert [row.status for row in import_players(OPERATOR, cast.club, data).rows] == ["existing"]


@pytest.mark.parametrize("language", ["en", "es", "nb"])
def test_no_two_columns_have_one_heading(cast, language):
    suitable = [name for name in METRICS if name not in ("league_points", "shutouts")]
    event = Event(cast, 4, swiss(1, metrics=suitable), rules=TRAINS).start().play_out()
    for export in (exports.export_standings, exports.export_results):
        with translation.override(language):
            header = [cell.value for cell in cells(export(OPERATOR, event.tournament, "xlsx"))[0]]
        assert sorted(header) == sorted(set(header))
