"""Half a year of Friday nights for the demo's club, so that it has a season and ratings to show."""

from collections.abc import Iterator
from datetime import timedelta
from math import exp
from random import Random

from django.utils import timezone

from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.seasons.services import history
from tournaments.seasons.services.imports import import_sheet
from tournaments.seasons.services.seasons import add_season
from tournaments.seasons.sheets.reader import read_sheet

SEASON = "Friday nights"
NIGHTS, ROUNDS, TABLES, TARGET, FRIDAY = 24, 4, 3, 200, 4
MEMBERS = (
    *("Ada Marlow", "Ben Dahl", "Cleo Peña", "Dan Roe", "Elin Sørensen", "Félix Ortega"),
    *("Grace Campbell", "Hugo Reyes", "Inés Valdés", "Jonas Berg", "Keisha Brown", "Luis Batista"),
    *("Marit Holm", "Guest"),
)


def give_a_past(caller: Caller, club: Club) -> None:
    """The results are made up, and come in as any club's would: on a sheet."""
    add_season(caller, club, name=SEASON, attendance_points=1, best=16)
    sheet = read_sheet("\n".join(_rows(Random(6))).encode())
    import_sheet(caller, club, sheet, season=SEASON)
    history.catch_up(club)


def _rows(rng: Random) -> Iterator[str]:
    today = timezone.localdate()
    last = today - timedelta((today.weekday() - FRIDAY) % 7 or 7)
    skill = {name: rng.gauss(0, 0.35) for name in MEMBERS}
    yield "Date,Event,Round,Side A,Side B,Score A,Score B"
    for week in reversed(range(NIGHTS)):
        day, present = last - timedelta(weeks=week), rng.sample(MEMBERS, 4 * TABLES)
        for round in range(1, ROUNDS + 1):
            rng.shuffle(present)
            for a, b, c, d in (present[at : at + 4] for at in range(0, len(present), 4)):
                one, other = _scores((skill[a] + skill[b] - skill[c] - skill[d]) / 2, rng)
                yield f"{day},Friday night,{round},{a} & {b},{c} & {d},{one},{other}"


def _scores(edge: float, rng: Random) -> list[int]:
    scores = [0, 0]
    while max(scores) < TARGET:
        scores[rng.random() < 1 / (1 + exp(edge))] += rng.randint(5, 55)
    return scores
