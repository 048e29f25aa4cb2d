"""A player list with a team column, as a league's squads."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from games.base.phrases import Phrase, say
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.names import label, name_key
from tournaments.models import Tournament
from tournaments.selectors.entries import entrants
from tournaments.services.entries import NewEntry
from tournaments.services.leagues.squads import MAX_SQUAD, too_many_players
from tournaments.services.leagues.teams import change_team, squad_of


class Squads:
    """The league's squads, with those of the list so far."""

    def __init__(self, league: Tournament) -> None:
        self._team_of: dict[UUID, str] = {}
        self._sizes: dict[str, int] = {}
        for team in entrants(league):
            self.add([player.id for player in team.players], team.team_name)
        self._entered = set(self._sizes)

    def has_team(self, name: str) -> bool:
        return name_key(name) in self._entered

    def add(self, players: Sequence[UUID], team: str) -> None:
        self._team_of |= dict.fromkeys(players, team)
        self._sizes[name_key(team)] = self._sizes.get(name_key(team), 0) + len(players)

    def newcomers(self, players: Iterable[Player], team: str) -> list[Player]:
        """Those who are not in that team yet, once each."""
        return [
            each
            for each in dict.fromkeys(players)
            if name_key(self._team_of.get(each.id, "")) != name_key(team) or not team
        ]

    def clash(self, players: Sequence[Player], team: str) -> Phrase | None:
        if not team:
            return say("%(name)s has no team. Give the list a team column.", name=players[0].label)
        if taken := next((each for each in players if each.id in self._team_of), None):
            other = label(self._team_of[taken.id])
            return say(
                "%(name)s plays for %(team)s already. If they are two people, give each a member "
                "number.",
                name=taken.label,
                team=other,
            )
        if self._sizes.get(name_key(team), 0) + len(players) > MAX_SQUAD:
            return too_many_players(team)
        return None


def join_squads(caller: Caller, league: Tournament, listed: Sequence[NewEntry]) -> list[NewEntry]:
    """Add the players of teams that are entered to their squads. Returns the other teams."""
    entered, others = {name_key(team.team_name): team for team in league.entries.all()}, []
    for new in listed:
        if team := entered.get(name_key(new.team_name)):
            change_team(caller, team, players=[*squad_of(team), *new.players])
        else:
            others.append(new)
    return others
