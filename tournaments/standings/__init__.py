"""Standings from results, and the rules for entered scores. Pure and exact."""

from tournaments.standings.metrics import (
    METRICS,
    Metric,
    check_metrics,
    default_metrics,
    suggested_metrics,
)
from tournaments.standings.ranking import RankedEntry, explain, rank
from tournaments.standings.results import (
    LeaguePoints,
    Number,
    PenaltyInForce,
    ResultKind,
    Scoring,
    TableResult,
    rounded,
)
from tournaments.standings.scores import (
    MAX_SCORE,
    against_the_ending,
    check_hand,
    check_scores,
    forfeit_result,
    likely_slips,
)
from tournaments.standings.tallies import RoundOutcome, RoundScore

__all__ = [
    "MAX_SCORE",
    "METRICS",
    "LeaguePoints",
    "Metric",
    "Number",
    "PenaltyInForce",
    "RankedEntry",
    "ResultKind",
    "RoundOutcome",
    "RoundScore",
    "Scoring",
    "TableResult",
    "against_the_ending",
    "check_hand",
    "check_metrics",
    "check_scores",
    "default_metrics",
    "explain",
    "forfeit_result",
    "likely_slips",
    "rank",
    "rounded",
    "suggested_metrics",
]
