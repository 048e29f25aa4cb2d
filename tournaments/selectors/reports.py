"""The reports that wait at a table."""

from collections.abc import Iterable, Sequence

from tournaments.leagues.cards import gist
from tournaments.models import Result


def standing_reports(results: Iterable[Result]) -> tuple[Result, ...]:
    """Each side's last report, unless settled or withdrawn since. `results` are in order."""
    reports: dict[int | None, Result] = {}
    for result in results:
        if result.confirmed or result.reopens:
            reports.clear()
        else:
            reports[result.reporting_side] = result
    return tuple(reports.values())


def are_disputed(reports: Sequence[Result]) -> bool:
    return any(_claim(report) != _claim(reports[0]) for report in reports[1:])


def _claim(report: Result) -> tuple[object, ...]:
    return report.scores, report.matches, report.absent, gist(report.card)
