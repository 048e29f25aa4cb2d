"""A figure is written as the club's country writes it, and means what its explanation says."""

import re

import pytest
from django.urls import reverse
from django.utils import translation

from tests.tournaments.services.event import ROUND_ROBIN, Event, swiss
from tests.tournaments.web.visitors import laptop_of, phone_of, words
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.clubs import change_club
from tournaments.clubs.services.players import add_player
from tournaments.presenters.exports import export_standings


@pytest.mark.parametrize(
    ("language", "zone", "half"),
    [
        ("es", "America/Puerto_Rico", "0.5"),
        ("es", "Europe/Madrid", "0,5"),
        ("nb", "America/Puerto_Rico", "0,5"),
        ("en", "Europe/Madrid", "0.5"),
    ],
)
def test_every_page_has_the_decimal_mark_of_the_clubs_country(cast, language, zone, half):
    change_club(OPERATOR, cast.club, time_zone=zone)
    add_player(OPERATOR, cast.club, "Ana", rating=0.5)
    event = Event(cast, 4, swiss(2)).start()
    for table, scores in zip(event.ready(), ([100, 40], [100, 100]), strict=True):
        event.score(table, scores)
    laptop, second = laptop_of(cast.organiser), event.standings()[1].entry
    pages = ["tournament_standings", "projector", "admin:standings", "admin:print_standings"]
    visits = [(laptop, reverse(name, args=[event.id])) for name in pages] + [
        (laptop, reverse("admin:entry", args=[event.id, second.id])),
        (laptop, reverse("admin:clubs_player_changelist") + "?club=harbour"),
        (phone_of(second.players[0].id), "/me/"),
    ]
    for visitor, address in visits:
        text = words(visitor.get(address, headers={"Accept-Language": language}))
        assert set(re.findall(r"\b0[.,]5\b", text)) == {half}, address
    with translation.override(language):
        text = export_standings(OPERATOR, event.tournament, "csv").data.decode()
    assert set(re.findall(r"0[.,]5\b", text)) == {half}


@pytest.mark.parametrize(("stage", "wins"), [(swiss(1), 1), (ROUND_ROBIN, 0)])
def test_a_bye_counts_as_the_explanation_of_wins_says(cast, client, stage, wins):
    event = Event(cast, 3, stage).start()
    (resting,) = event.tables(status="bye")[0].sides[0]
    assert event.row(resting.seed).metrics["wins"] == wins
    page = words(client.get(reverse("tournament_standings", args=[event.id])))
    assert "A Swiss bye is a win, unless the rules say otherwise." in page
