"""A league's fixtures as its pages list them: lighter than `tables`, as they have no squads."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.models import Pairing, Result, Seat, Tournament
from tournaments.models.cards import load_cards
from tournaments.selectors.leagues.teams import Team, teams_of
from tournaments.selectors.reports import are_disputed, standing_reports
from tournaments.standings.scores import forfeit_scores

GRACE = timedelta(days=1)  # after a fixture starts, for its card to come in
WRONG_YEAR = timedelta(days=180)  # a date this far off is more likely mistyped than meant


@dataclass(frozen=True, slots=True)
class Move:
    """When and where a fixture is, or is asked to be. With no `starts_at` it is postponed."""

    starts_at: datetime | None
    venue: str

    def is_far_from(self, moment: datetime | None) -> bool:
        """With no `moment`, from now."""
        moment = moment or timezone.now()
        return self.starts_at is not None and abs(self.starts_at - moment) > WRONG_YEAR

    def as_asked_by(self, team: UUID | None) -> dict[str, Any]:
        when = self.starts_at and self.starts_at.isoformat()
        return {"entry": str(team), "starts_at": when, "venue": self.venue}


def moves_asked(stored: Iterable[Mapping[str, Any]], teams: Sequence[object]) -> dict[int, Move]:
    """`Pairing.move_requests` by side. A knockout may have seated others since they were made."""
    ids = list(map(str, teams))
    return {
        ids.index(each["entry"]): Move(
            each["starts_at"] and datetime.fromisoformat(each["starts_at"]), each["venue"]
        )
        for each in stored
        if each["entry"] in ids
    }


def is_overdue(status: str, starts_at: datetime | None) -> bool:
    is_open = status == Pairing.Status.READY
    return is_open and starts_at is not None and starts_at + GRACE <= timezone.now()


def overdue() -> Q:
    """The pairings for which `is_overdue` holds."""
    return Q(status=Pairing.Status.READY, starts_at__lte=timezone.now() - GRACE)


@dataclass(frozen=True, slots=True)
class Fixture:
    """In a knockout, a team that is not known yet is None. A free week has only `home`."""

    id: UUID
    stage: int
    round: int
    group: int
    key: str
    status: str
    starts_at: datetime | None
    own_venue: str
    revision: int
    kind: str | None  # of its result
    scores: list[int] | None
    places: list[int] | None
    teams: tuple[Team | None, Team | None]
    reports: Sequence[Result]
    move_requests: dict[int, Move]

    @property
    def home(self) -> Team | None:
        return self.teams[0]

    @property
    def away(self) -> Team | None:
        return self.teams[1]

    @property
    def usual_venue(self) -> str:
        return self.home.venue if self.home else ""

    @property
    def venue(self) -> str:
        return self.own_venue or self.usual_venue

    @property
    def place_and_time(self) -> Move:
        return Move(self.starts_at, self.venue)

    @property
    def is_open(self) -> bool:
        return self.status == Pairing.Status.READY

    @property
    def is_free_week(self) -> bool:
        return self.status == Pairing.Status.BYE

    @property
    def is_annulled(self) -> bool:
        return any(team and team.annulled for team in self.teams)

    @property
    def is_overdue(self) -> bool:
        return is_overdue(self.status, self.starts_at)

    @property
    def is_disputed(self) -> bool:
        return are_disputed(self.reports)

    def side_of(self, team: UUID) -> int | None:
        return next((side for side, own in enumerate(self.teams) if own and own.id == team), None)


def fixtures(tournament: Tournament, pairings: QuerySet[Pairing]) -> list[Fixture]:
    """These pairings in the order of the draw, in a few queries however many."""
    pairings = pairings.exclude(status=Pairing.Status.UNUSED)
    rows = pairings.order_by("stage__number", "round__number", "position").values_list(
        *("id", "stage__number", "round__number", "group", "key", "status", "starts_at", "venue"),
        *("revision", "result__kind", "result__scores", "result__places", "move_requests"),
    )
    seated, reports = _teams_at(tournament, pairings), _reports_at(pairings)
    found = []
    forfeit_score = tournament.scoring.forfeit_score or (0, 0)
    for *columns, kind, scores, places, asked in rows:
        if kind == Result.Kind.FORFEIT:  # a change to `forfeit_score` reaches earlier rounds
            scores = forfeit_scores(places, forfeit_score)
        teams = seated[columns[0]]
        requests = moves_asked(asked, [team and team.id for team in teams]) if asked else {}
        own = reports.get(columns[0], ())
        found.append(Fixture(*columns, kind, scores, places, (teams[0], teams[1]), own, requests))  # type: ignore[call-arg]
    return found


def fixture_of(pairing: Pairing) -> Fixture:
    return fixtures(pairing.tournament, Pairing.objects.filter(id=pairing.id))[0]


def season(tournament: Tournament, team: UUID | None = None) -> list[Fixture]:
    """The published fixtures and free weeks, of one team or of all."""
    pairings = tournament.pairings.published()
    if team is not None:
        pairings = pairings.of_entry(team)
    return fixtures(tournament, pairings)


def by_date(found: Iterable[Fixture]) -> list[Fixture]:
    """Those that have no date come last, in the order of the draw."""
    return sorted(found, key=lambda each: each.starts_at.timestamp() if each.starts_at else 2**40)


def _teams_at(
    tournament: Tournament, pairings: QuerySet[Pairing]
) -> defaultdict[UUID, list[Team | None]]:
    teams = teams_of(tournament)
    seated: defaultdict[UUID, list[Team | None]] = defaultdict(lambda: [None, None])
    seats = Seat.objects.filter(pairing__in=pairings.values("id"))
    for pairing, side, entry in seats.values_list("pairing", "side", "entry"):
        seated[pairing][side] = teams.get(entry)
    return seated


def _reports_at(pairings: QuerySet[Pairing]) -> dict[UUID, Sequence[Result]]:
    waiting = pairings.filter(status=Pairing.Status.READY, last_number__gt=0)
    history = defaultdict(list)
    for result in Result.objects.filter(pairing__in=waiting.values("id")).order_by("number"):
        history[result.pairing_id].append(result)
    standing = {pairing: standing_reports(own) for pairing, own in history.items()}
    load_cards(report for own in standing.values() for report in own)
    return dict(standing)
