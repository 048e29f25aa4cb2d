"""Leagues, one after another, whose captains send and confirm every card."""

from itertools import cycle
from random import Random

from tests.support.programs import eventually

TEAMS, TARGET, SECONDS_BETWEEN_CARDS = 4, 61, 1
SETUP = {
    "name": "Soak league",
    "rules": {"preset": "fives-and-threes"},
    "boards": [{"count": 2, "players": 1}, {"count": 1, "players": 2}],
    "stages": [{"format": "round_robin", "all_at_once": True}],
    "auto_pair": True,
}


class Secretary:
    """`cards` has, by fixture, the boards that both its captains were told had been taken."""

    def __init__(self, hall, organiser):
        self.hall, self.cards, self.rng = hall, {}, Random(0)
        players = [
            organiser.create(f"clubs/{hall.club}/players/", name=f"Member {number}")["id"]
            for number in range(2 * TEAMS)
        ]
        self.squads = {f"Team {n}": players[2 * n : 2 * n + 2] for n in range(TEAMS)}
        self.tokens = {team: organiser.as_player(own[0]).token for team, own in self.squads.items()}

    def run_leagues(self, patience):
        while not self.hall.closing.is_set():
            league = self.start_a_league()
            fixtures = eventually(lambda at=league: self.hall.rows(at + "pairings/"), patience)
            for fixture, by_confirming in zip(fixtures, cycle([True, False])):
                self.hand_in(fixture, by_confirming)
                self.hall.closing.wait(SECONDS_BETWEEN_CARDS)
            eventually(lambda at=league: self.hall.send(at)["status"] == "finished", patience)

    def start_a_league(self):
        league = self.hall.create(SETUP)
        for team, squad in self.squads.items():
            entry = {"team_name": team, "players": squad, "captain": squad[0]}
            self.hall.send(league + "entries/", entry)
        self.hall.send(league + "start/", {})
        return league

    def hand_in(self, fixture, by_confirming):
        """The away captain confirms the home captain's card, or else sends the same one."""
        path, (home, away) = f"pairings/{fixture['id']}/results/", fixture["names"]
        card = [
            {
                "players": [self.squads[home][who], self.squads[away][who]],
                "scores": self.rng.sample([TARGET, self.rng.randrange(TARGET)], 2),
            }
            for who in (slice(0, 1), slice(1, 2), slice(0, 2))
        ]
        report = self.hall.send(path, {"boards": card}, self.tokens[home])
        if by_confirming:
            self.hall.send(f"{path}{report['number']}/confirm/", {}, self.tokens[away])
        else:
            self.hall.send(path, {"boards": card}, self.tokens[away])
        self.cards[fixture["id"]] = card
