"""Enters the teams that a secretary has pasted: all of them, or none."""

from games.base.phrases import say
from games.base.refusals import Malformed, Refusal, require_range
from tournaments.accounts.callers import Caller
from tournaments.clubs.names import name_key
from tournaments.leagues.pasted_teams import PastedTeam, read_teams
from tournaments.models import Entry, Tournament
from tournaments.selectors.leagues.teams import require_league
from tournaments.services.entries import add_entry
from tournaments.services.leagues.teams import TeamChanges, change_team
from tournaments.services.locking import organising

MAX_PASTED = 500


def enter_teams(caller: Caller, tournament: Tournament, text: str) -> int:
    """A team that is entered already takes the venue and the division that its line gives.

    Returns how many are new.
    """
    require_league(tournament)
    require_range(say("The number of lines"), len(text.splitlines()), 0, MAX_PASTED)
    pasted = list(read_teams(text))
    if not pasted:
        raise Malformed("no_list", say("Paste the teams, one to a line."))
    with organising(caller, tournament) as tournament:
        known = {name_key(team.team_name): team for team in tournament.entries.all()}
        for team in pasted:
            try:
                _enter(caller, tournament, team, known.get(name_key(team.name)))
            except Refusal as refusal:
                refusal.phrase = say(
                    "Line %(line)s: %(cause)s", line=team.row, cause=refusal.phrase
                )
                raise
        return tournament.entries.count() - len(known)


def _enter(caller: Caller, tournament: Tournament, team: PastedTeam, known: Entry | None) -> None:
    details = TeamChanges()
    if team.venue:
        details["venue"] = team.venue
    if team.division is not None:
        details["group"] = team.division
    if known:
        change_team(caller, known, **details)
    else:
        venue, group = details.get("venue", ""), details.get("group", 1)
        add_entry(caller, tournament, [], team_name=team.name, venue=venue, group=group)
