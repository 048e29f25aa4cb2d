"""An event run through the API, with a book of its own from which tests work standings out."""

from collections import Counter

from tests.tournaments.api.organiser import Organiser
from tournaments.clubs.models import Player


class Meeting:
    """Entries go by their seeds. `wins`, `scored` and `conceded` are what the sheets add up to."""

    def __init__(self, cast, entries, *, details=lambda seed: {}, **setup):
        self.api = Organiser(cast.organiser)
        made = self.api.send(
            "tournaments/", club="harbour", name="Open", play="table", auto_pair=True, **setup
        )
        self.path, size = f"tournaments/{made['id']}/", made["entry_size"]
        players = Player.objects.bulk_create(
            Player(club=cast.club, name=f"Player {number}") for number in range(entries * size)
        )
        self.players = {seed: players[(seed - 1) * size :][:size] for seed in range(1, entries + 1)}
        wanted = [
            {"players": [each.id for each in own], "seed": seed} | details(seed)
            for seed, own in self.players.items()
        ]
        rows = self.api.send(self.path + "entries/bulk/", entries=wanted)["entries"]
        self.ids = {row["seed"]: row["id"] for row in rows}
        self.seeds = {entry: seed for seed, entry in self.ids.items()}
        self.wins, self.scored, self.conceded = Counter(), Counter(), Counter()
        self.api.send(self.path + "start/", 202)

    def all(self, route, **query):
        rows = []
        while page := self.api.rows(self.path + route, offset=len(rows), limit=200, **query):
            rows += page
        return rows

    def open_tables(self):
        """Each with `seeds`, by side."""
        return [
            table | {"seeds": [[self.seeds[entry] for entry in side] for side in table["sides"]]}
            for table in self.all("pairings/", status="ready")
        ]

    def enter(self, table, **result):
        return self.api.send(f"pairings/{table['id']}/results/", **result)

    def play(self, table, scores):
        """Enter the result of a match between two sides, in which the high score wins."""
        self.enter(table, scores=scores)
        self.book(table, scores, won=scores.index(max(scores)))

    def book(self, table, scores, won):
        for side, seeds in enumerate(table["seeds"]):
            for seed in seeds:
                self.wins[seed] += side == won
                self.scored[seed] += scores[side]
                self.conceded[seed] += scores[1 - side]

    def tag(self, seed, *tags):
        for player in self.players[seed]:
            answer = self.api.actor.patch(f"players/{player.id}/", {"tags": tags})
            assert answer.status_code == 200, answer.content

    def standings(self, **query):
        """Each row by its entry's seed, best first."""
        return {self.seeds[row["entry"]]: row for row in self.all("standings/", **query)}

    def places(self, **query):
        return {seed: row["place"] for seed, row in self.standings(**query).items()}

    def records(self, **query):
        rows = self.standings(**query).items()
        return {seed: (r["wins"], r["points_for"], r["points_against"]) for seed, r in rows}

    def booked(self):
        return {
            seed: (self.wins[seed], self.scored[seed], self.conceded[seed]) for seed in self.ids
        }

    @property
    def status(self):
        return self.api.read(self.path)["status"]


def places_by(seeds, merit):
    """One more than the number who did better."""
    merits = {seed: merit(seed) for seed in seeds}
    return {seed: 1 + sum(other > own for other in merits.values()) for seed, own in merits.items()}
