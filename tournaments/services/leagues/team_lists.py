"""Enters the teams on a secretary's list: all of them, or none."""

from games.base.phrases import say
from games.base.refusals import Malformed, Refusal
from tournaments.accounts.callers import Caller
from tournaments.clubs.lists.rows import on_row
from tournaments.clubs.names import name_key
from tournaments.leagues.pasted_teams import PastedTeam, read_teams
from tournaments.models import Entry, Tournament
from tournaments.selectors.leagues.teams import require_league
from tournaments.services.arrivals import players_named
from tournaments.services.entries import add_entry
from tournaments.services.leagues.teams import TeamChanges, change_team, squad_of
from tournaments.services.locking import organising


def enter_teams(caller: Caller, tournament: Tournament, data: bytes) -> int:
    """A team that is entered already takes whatever its row gives. Returns how many are new."""
    require_league(tournament)
    pasted = list(read_teams(data))
    if not pasted:
        raise Malformed("no_list", say("Paste the teams, one to a line."))
    with organising(caller, tournament) as tournament:
        known = {name_key(team.team_name): team for team in tournament.entries.all()}
        for team in pasted:
            try:
                _enter(caller, tournament, team, known.get(name_key(team.name)))
            except Refusal as refusal:
                refusal.phrase = on_row(team.row, refusal.phrase)
                raise
        return tournament.entries.count() - len(known)


def _enter(caller: Caller, tournament: Tournament, team: PastedTeam, known: Entry | None) -> None:
    details = TeamChanges()
    if team.venue:
        details["venue"] = team.venue
    if team.division is not None:
        details["group"] = team.division
    if team.captain:
        (captain,) = players_named(caller, tournament, [team.captain])
        squad = squad_of(known) if known else []
        details["captain"] = captain
        details["players"] = squad if captain in squad else [*squad, captain]
    if known:
        change_team(caller, known, **details)
    else:
        add_entry(caller, tournament, team_name=team.name, **TeamChanges(players=[]) | details)
