"""The cells of a season's grid. There are thousands, and a template would take long over each."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.utils.safestring import SafeString

from tournaments.seasons.points import EventPoints


def cells_of(earned: Mapping[UUID, EventPoints], events: Iterable[UUID]) -> SafeString:
    return SafeString("".join([f"<td>{_points(earned.get(event))}</td>" for event in events]))


def _points(own: EventPoints | None) -> str:
    if own is None:
        return ""
    return f"{own.points:d}" if own.counted else f"<del>{own.points:d}</del>"
