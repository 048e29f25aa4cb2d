"""The named metrics that an organiser can put in order."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed
from tournaments.standings.figures import Figures
from tournaments.standings.results import Number, Scoring

Measure = Callable[[Figures[Any], Any, Collection[Any]], Number]


@dataclass(frozen=True, slots=True)
class Need:
    """What a metric asks of a tournament, and the refusal, which may name the other `choices`."""

    is_met: Callable[[Scoring], bool]
    refusal: Phrase


LOW_WINS = Need(
    lambda scoring: scoring.low_wins,
    say("“%(metric)s” is for games where the low score wins. Choose from %(choices)s."),
)
HIGH_WINS = Need(
    lambda scoring: not scoring.low_wins,
    say("“%(metric)s” is for games where the high score wins. Choose from %(choices)s."),
)
A_LEAGUE = Need(
    lambda scoring: scoring.league_points is not None,
    say(
        "To rank by “%(metric)s”, say what a match is worth in the tournament's league_points. "
        "Or choose from %(choices)s."
    ),
)


@dataclass(frozen=True, slots=True)
class Metric:
    """`measure` gives an entry's value, knowing who is level with it on the earlier metrics.

    `best` says which end ranks first: always `high` or `low`, the same way as the game's
    `score`, or the `opposite` way.
    """

    name: str
    label: Phrase
    explanation: Phrase
    measure: Measure
    best: Literal["high", "low", "score", "opposite"] = "high"
    needs: Need | None = None
    # Its name where it is chosen, if the label alone would mislead.
    long_label: Phrase | None = None

    def low_first(self, scoring: Scoring) -> bool:
        low_wins = scoring.low_wins
        return {"high": False, "low": True, "score": low_wins, "opposite": not low_wins}[self.best]

    def suits(self, scoring: Scoring) -> bool:
        return self.needs is None or self.needs.is_met(scoring)


def _own(figure: Callable[[Figures[Any], Any], Number]) -> Measure:
    """A figure that does not depend on who else is level."""
    return lambda figures, entry, level: figure(figures, entry)


_ALL = (
    Metric(
        "wins",
        say("Wins"),
        say(
            "Matches won. A tie is half a win. A Swiss bye is a win, unless the rules say "
            "otherwise."
        ),
        _own(Figures.wins),
    ),
    Metric(
        "difference",
        say("Difference"),
        say("Points better than the opponents, or than their mean at a table of three or more."),
        _own(Figures.difference),
    ),
    Metric(
        "capped_difference",
        say("Capped difference"),
        say("The difference, counting no score above the target: 215–140 to 200 is +60."),
        _own(Figures.capped_difference),
    ),
    Metric(
        "points_for",
        say("Points for"),
        say("All points scored, after penalties."),
        _own(Figures.points_for),
        best="score",
    ),
    Metric(
        "points_against",
        say("Points against"),
        say("All points scored by opponents. The worse they did, the better."),
        _own(Figures.points_against),
        best="opposite",
    ),
    Metric(
        "total",
        say("Total"),
        say(
            "All points, lowest first. When tables differ in size, each score is divided by "
            "its table's mean."
        ),
        _own(Figures.total),
        best="low",
        needs=LOW_WINS,
        long_label=say("Total, divided by the table's mean if sizes differ"),
    ),
    Metric(
        "head_to_head",
        say("Head to head"),
        say("Wins against those who are level so far. Matches as partners do not count."),
        Figures.head_to_head,
    ),
    Metric(
        "head_to_head_points",
        say("Head-to-head points"),
        say("Points scored against those who are level so far, before penalties."),
        Figures.head_to_head_points,
        best="score",
    ),
    Metric(
        "league_points",
        say("League points"),
        say("What each match was worth in the table, less any deductions."),
        _own(Figures.league_points),
        needs=A_LEAGUE,
    ),
    Metric(
        "shutouts",
        say("Shutouts"),
        say("Matches won with the loser on 0. Forfeits and byes do not count."),
        _own(Figures.shutouts),
        needs=HIGH_WINS,
    ),
    Metric(
        "buchholz",
        say("Buchholz"),
        say(
            "The wins of the opponents met. A win without play counts as an opponent with "
            "one's own wins."
        ),
        _own(Figures.buchholz),
    ),
    Metric(
        "lot",
        say("Lot"),
        say("A recorded drawing of lots. The lowest number ranks first."),
        _own(Figures.lot),
        best="low",
    ),
)

METRICS: Mapping[str, Metric] = {metric.name: metric for metric in _ALL}


def default_metrics(scoring: Scoring) -> tuple[str, ...]:
    if scoring.league_points is not None:
        return ("league_points", "difference", "points_for")
    if scoring.low_wins:
        return ("total", "wins", "difference")
    return ("wins", "capped_difference", "points_for")


def suggested_metrics(scoring: Scoring) -> tuple[str, ...]:
    """What a set-up form offers. Clubs expect the lowest plain total to win, at any table."""
    return tuple("points_for" if name == "total" else name for name in default_metrics(scoring))


def check_metrics(names: Sequence[str], scoring: Scoring) -> tuple[str, ...]:
    """The names, if they make an order that standings can be ranked by; else a refusal."""
    if not names:
        raise Malformed("invalid_metrics", say("Choose at least one metric to rank by."))
    for position, name in enumerate(names):
        _check_metric(name, names[:position], scoring)
    return tuple(names)


def _check_metric(name: str, earlier: Sequence[str], scoring: Scoring) -> None:
    choices = ", ".join(metric.name for metric in _ALL if metric.suits(scoring))
    if name not in METRICS:
        problem = say(
            "There is no metric “%(name)s”. Choose from %(choices)s.", name=name, choices=choices
        )
        raise Malformed("invalid_metrics", problem)
    label = METRICS[name].label
    if name in earlier:
        problem = say("“%(metric)s” is listed twice. Keep one.", metric=label)
    elif "lot" in earlier:
        problem = say(
            "“%(metric)s” can decide nothing after a lot. Put the lot last.", metric=label
        )
    elif (need := METRICS[name].needs) and not need.is_met(scoring):
        problem = Phrase(need.refusal.template, {"metric": label, "choices": choices})
    else:
        return
    raise AgainstRules("invalid_metrics", problem)
