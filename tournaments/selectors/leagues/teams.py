"""A league's teams and their divisions."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from games.base.phrases import say
from games.base.refusals import AgainstRules, NotFound
from tournaments.clubs.names import label, name_key
from tournaments.formats import ADVANCE, Format
from tournaments.formats.round_robin import GROUPS
from tournaments.models import Entry, Stage, Tournament


@dataclass(frozen=True, slots=True)
class Team:
    """A team without its squad, which most pages have no need of."""

    id: UUID
    plain_name: str
    group: int
    venue: str
    captain_id: UUID | None
    withdrawn: bool
    annulled: bool

    @property
    def name(self) -> str:
        return label(self.plain_name)


def require_league(tournament: Tournament) -> None:
    if not tournament.is_league:
        raise NotFound("not_found", say("This tournament is not a league."))


def teams_of(tournament: Tournament) -> dict[UUID, Team]:
    """By id, in the order of entering."""
    columns = ("id", "team_name", "group", "venue", "captain", "withdrawn", "annulled")
    rows = tournament.entries.order_by("number").values_list(*columns)
    return {row[0]: Team(*row) for row in rows}


def home_venues(tournament: Tournament) -> dict[str, str]:
    """By entry, what tells its venue from others, whatever its case or accents."""
    with_venue = tournament.entries.exclude(venue="").filter(withdrawn=False)
    return {str(key): name_key(venue) for key, venue in with_venue.values_list("id", "venue")}


def plays_in_divisions(tournament: Tournament, stage: Stage) -> bool:
    return tournament.is_league and stage.number == 1 and stage.plan.has_divisions


def divisions_are_tiers(tournament: Tournament, stage: Stage) -> bool:
    """Each is above the next, unless they are side by side and send their best to a play-off."""
    if not plays_in_divisions(tournament, stage):
        return False
    following = tournament.stages.filter(number=stage.number + 1).first()
    return following is None or following.plan[ADVANCE] is None


def with_divisions(plan: Format, teams: QuerySet[Entry]) -> Format:
    """The first stage with a group for each division. Refuses a team that has nobody to play."""
    sizes = Counter(teams.values_list("group", flat=True))
    if len(sizes) > 1 and (lonely := [group for group, size in sizes.items() if size < 2]):
        phrase = say("Division %(division)s has only one team.", division=min(lonely))
        raise AgainstRules("too_few_entries", phrase, stage=1)
    return type(plan)(**{**plan.given, GROUPS.name: len(sizes) or 1})
