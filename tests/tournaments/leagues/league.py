"""A league for tests, run through the API. Team "A" has the players "A1", its captain, "A2"…"""

from functools import cache

from tests.support.cast import Actor
from tests.tournaments.api.organiser import Organiser
from tournaments.clubs.models import Player
from tournaments.clubs.services.clubs import change_club
from tournaments.models import Tournament

SEASON = {
    "format": "round_robin",
    "cycles": 2,
    "all_at_once": True,
    "first_date": "2127-10-16T20:30",
}
SHORT = [{"count": 2, "players": 1}, {"count": 1, "players": 2}]


def setup(stages=(SEASON,), **given):
    rules = {"preset": "fives-and-threes"}
    usual = {"club": "harbour", "name": "Winter league", "rules": rules, "boards": SHORT}
    return usual | {"stages": list(stages)} | given


class League:
    """`teams` are letters, with a space between divisions."""

    def __init__(self, cast, teams="AB", squad=3, venues=None, **given):
        change_club(cast.organiser.caller, cast.club, time_zone="Europe/London")
        self.cast, self.secretary, self.players = cast, Organiser(cast.organiser), {}
        self.id = self.secretary.send("tournaments/", **setup(**given))["id"]
        self.path, self.actor = f"tournaments/{self.id}/", cache(self._actor)
        new = [
            self._team(team, group, squad, (venues or {}).get(team, f"The {team} Arms"))
            for group, division in enumerate(teams.split(), start=1)
            for team in division
        ]
        made = self.secretary.send(f"{self.path}entries/bulk/", entries=new)["entries"]
        self.teams = {entry["team_name"]: entry["id"] for entry in made}

    def _team(self, name, group, size, venue):
        squad = [Player(club=self.cast.club, name=f"{name}{n}") for n in range(1, size + 1)]
        self.players |= {each.name: str(each.id) for each in Player.objects.bulk_create(squad)}
        ids = [str(each.id) for each in squad]
        team = {"team_name": name, "players": ids, "group": group, "venue": venue}
        return team | {"captain": ids[0] if ids else None, "seed": ord(name)}

    def _actor(self, name):
        return Actor.of_player(Player.objects.get(id=self.players[name]))

    @property
    def tournament(self):
        return Tournament.objects.get(id=self.id)

    def draft(self):
        self.secretary.send(f"{self.path}start/", 202)
        return self.secretary.read(f"{self.path}draft/")

    def start(self):
        self.secretary.send(f"{self.path}draft/publish/", 201, version=self.draft()["version"])
        return self

    def rows(self, route, **query):
        return self.secretary.rows(self.path + route, **query)

    def fixtures(self, **query):
        """By their teams, such as "AB" for A at home to B."""
        found = self.rows("pairings/", **query)
        return {"".join(each["names"]): each for each in found if each["status"] != "bye"}

    def at(self, teams, route=""):
        return f"pairings/{self.fixtures()[teams]['id']}/{route}"

    def card(self, *lines):
        """Each line is as in "A1 A2 61-40 B1 B2". A side that is "-" is absent."""
        return [self._line(line.split()) for line in lines]

    def _line(self, words):
        middle = next(at for at, word in enumerate(words) if word[0].isdigit() or word == "v")
        sides = [words[:middle], words[middle + 1 :]]
        line = {"players": [[self.players[n] for n in side if n != "-"] for side in sides]}
        if words[middle] == "v":
            return line | {"absent": [side == ["-"] for side in sides]}
        matches = [list(map(int, match.split("-"))) for match in words[middle].split(",")]
        return line | ({"matches": matches} if matches[1:] else {"scores": matches[0]})

    def usual_card(self, teams="AB"):
        """The home team wins 2–1."""
        lines = ("{0}1 61-40 {1}1", "{0}2 50-61 {1}2", "{0}1 {0}3 61-59 {1}2 {1}3")
        return self.card(*(line.format(*teams) for line in lines))

    def enter(self, teams, **body):
        return self.secretary.send(self.at(teams, "results/"), **body)

    def averages(self, **query):
        columns = ("place", "played", "won", "lost")
        return {r["name"]: tuple(map(r.get, columns)) for r in self.rows("averages/", **query)}
