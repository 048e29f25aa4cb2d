"""The teams of a league as they go into its next season."""

from collections import defaultdict
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules, require_range
from tournaments.leagues.promotion import next_divisions
from tournaments.models import Member, Tournament
from tournaments.selectors.leagues.teams import plays_in_divisions
from tournaments.selectors.rankings import standings_for_cut
from tournaments.selectors.tournaments import get_stage, published_rounds
from tournaments.services.entries import NewEntry

MAX_PROMOTED = 100


def teams_again(league: Tournament, promote: int) -> list[NewEntry]:
    """Every team with its squad, less anonymised players, and `promote` up and down."""
    moved = _promoted(league, promote) if promote else {}
    members = Member.objects.filter(tournament=league, player__anonymised=False)
    squads = defaultdict(list)
    for team, player in members.order_by("position").values_list("entry", "player"):
        squads[team].append(player)
    return [
        NewEntry(
            squads[team.id],
            team.seed,
            team.team_name,
            represents=team.represents,
            captain=team.captain_id,
            venue=team.venue,
            group=moved.get(team.id, team.group),
        )
        for team in league.entries.order_by("number")
    ]


def check_promotion(tournament: Tournament, promote: int, *, with_entries: bool) -> None:
    require_range(say("The number to promote"), promote, 0, MAX_PROMOTED)
    if not promote:
        return
    if not (with_entries and plays_in_divisions(tournament, get_stage(tournament, 1))):
        phrase = say("Teams go up and down only in a league's round robin, copied with its teams.")
        raise AgainstRules("cannot_promote", phrase)
    if not published_rounds(tournament).exists():
        phrase = say("This season has not begun, so nobody can go up or down.")
        raise AgainstRules("cannot_promote", phrase)


def _promoted(league: Tournament, places: int) -> dict[UUID, int]:
    """The lot parts level teams. After all others come the disqualified, then the annulled."""
    stage, tables = get_stage(league, 1), defaultdict(list)
    division_of = dict(stage.berths.order_by("seed").values_list("entry", "group"))
    rows = sorted(standings_for_cut(league, stage), key=lambda row: row.entry.disqualified)
    ranked = [row.entry.id for row in rows]
    for team in dict.fromkeys([*ranked, *division_of]):
        tables[division_of[team]].append(team)
    return next_divisions(tables, places)
