"""Standings from results, and the rules for entered scores. Pure and exact."""

from tournaments.standings.cards import Line, Outcome
from tournaments.standings.metrics import METRICS, Metric, check_metrics, default_metrics
from tournaments.standings.ranking import RankedEntry, explain, rank
from tournaments.standings.results import Kind, Number, Penalty, Result, Scoring, rounded
from tournaments.standings.scores import (
    MAX_SCORE,
    check_scores,
    forfeit_result,
    likely_slips,
)

__all__ = [
    "MAX_SCORE",
    "METRICS",
    "Kind",
    "Line",
    "Metric",
    "Number",
    "Outcome",
    "Penalty",
    "RankedEntry",
    "Result",
    "Scoring",
    "check_metrics",
    "check_scores",
    "default_metrics",
    "explain",
    "forfeit_result",
    "likely_slips",
    "rank",
    "rounded",
]
