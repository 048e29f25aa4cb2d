"""A set number of rounds, in each of which those with like records meet."""

from collections.abc import Iterator
from math import ceil

from games.base.phrases import Phrase, Plural, say
from tournaments.declarations import Sentence
from tournaments.formats.base import DrawInputs, RoundByRound, TableShape
from tournaments.formats.options import ROUNDS
from tournaments.pairing import Draw, swiss_draw
from tournaments.standings import Scoring


class Swiss(RoundByRound):
    name = "swiss"
    title = say("Swiss")
    options = (ROUNDS,)
    allows_large_tables = True
    takes_bye_volunteers = True
    has_table_winners = True

    @property
    def rounds(self) -> int:
        return self[ROUNDS] or 0

    def option_faults(self) -> Iterator[Phrase]:
        if self.rounds < 1:
            yield say("A Swiss needs a number of rounds, 1 or more.")

    def warnings(self, entries: int, tables: TableShape) -> Iterator[Phrase]:
        if tables.size > 2:
            return _table_mate_warnings(self.rounds, entries, tables.size)
        return _rematch_warnings(self.rounds, entries, tables.rotating)

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Sentence]:
        yield Plural("There is %(count)s round.", "There are %(count)s rounds.", self.rounds)
        yield say("Those with like records meet, and nobody is knocked out.")
        yield from _bye_rules(scoring)

    def draw(self, round: int, seed: str, inputs: DrawInputs) -> Draw[str]:
        return swiss_draw(inputs.by_standing, seed)


def _bye_rules(scoring: Scoring) -> Iterator[Phrase]:
    is_win, points = scoring.bye_result == "win", scoring.bye_score
    if scoring.bye_result == "nothing":
        yield say("A bye counts as a missed round.")
    elif scoring.low_wins and scoring.bye_points is None:
        yield say("A bye counts as a win.") if is_win else say("A bye counts as a tie.")
        yield say("It scores the average of that round's table winners.")
    elif not is_win:
        yield say("A bye counts as a tie, and scores %(points)s.", points=points)
    elif scoring.low_wins:
        yield say("A bye counts as a win, and scores %(points)s.", points=points)
    else:
        yield say("A bye counts as a win by %(points)s to 0.", points=points)


def _rematch_warnings(rounds: int, entries: int, rotating: bool) -> Iterator[Phrase]:
    """Warn after half the field: until then a draw with no repeat exists, by Dirac's theorem."""
    safe = (entries + 1) // 2
    pairs_a_round = entries // 4 * 2 if rotating else entries // 2
    is_certain = rounds * pairs_a_round > entries * (entries - 1) // 2
    # Four entries always manage three rounds: each draw leaves the other two open.
    is_possible = rounds > safe and entries > 4
    values = {"rounds": rounds, "entries": entries, "safe": safe}
    if is_certain and rotating:
        yield say(
            "%(entries)s players cannot play %(rounds)s rounds without repeating a partner.",
            **values,
        )
    elif is_certain:
        yield say("%(entries)s entries cannot play %(rounds)s rounds without a rematch.", **values)
    elif is_possible and rotating:
        yield say(
            "With %(entries)s players, a partner may have to be repeated after round %(safe)s. "
            "Play fewer rounds, or a round robin.",
            **values,
        )
    elif is_possible:
        yield say(
            "With %(entries)s entries, a rematch may be unavoidable after round %(safe)s. "
            "Play fewer rounds, or a round robin.",
            **values,
        )


def _table_mate_warnings(rounds: int, entries: int, table_size: int) -> Iterator[Phrase]:
    tables = ceil(entries / table_size)
    largest = ceil(entries / tables)
    if rounds > 1 and (largest > tables or rounds * (entries // tables - 1) >= entries):
        yield say(
            "%(entries)s entries at tables of up to %(size)s cannot play %(rounds)s rounds without "
            "repeating table-mates.",
            entries=entries,
            size=table_size,
            rounds=rounds,
        )
