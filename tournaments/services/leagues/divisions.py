"""Puts a league's teams in their divisions, each at the number that it is scheduled by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules
from tournaments.formats.base import too_late
from tournaments.leagues.schedule import numbered
from tournaments.models import Entry, Stage, Tournament
from tournaments.selectors.leagues.teams import home_venues


def in_divisions(tournament: Tournament, seeding: Sequence[str]) -> dict[int, list[str]]:
    """The teams of each division, by its number."""
    group_of = {str(key): group for key, group in tournament.entries.values_list("id", "group")}
    divisions = defaultdict(list)
    for team in seeding:
        divisions[group_of[team]].append(team)
    venues = home_venues(tournament)
    return {number: numbered(teams, venues) for number, teams in sorted(divisions.items())}


def require_one_division(stage: Stage, one: UUID, other: UUID) -> None:
    groups = stage.berths.filter(entry__in=[one, other]).values("group").distinct()
    if stage.divisions and groups.count() > 1:
        phrase = say("These teams are in different divisions. Change a team's division instead.")
        raise AgainstRules("not_in_draw", phrase)


def divisions_for(latecomers: Sequence[UUID], stage: Stage) -> list[int]:
    """Each late team's own division, which must have a free week for it to fill."""
    sizes = Counter(stage.berths.values_list("group", flat=True))
    wanted = dict(Entry.objects.filter(id__in=latecomers).values_list("id", "group"))
    for division in wanted.values():
        if sizes[division] % 2 == 0:
            raise too_late(say("Division %(division)s has no free place.", division=division))
        sizes[division] += 1
    return [wanted[team] for team in latecomers]
