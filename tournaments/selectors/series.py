"""Who won each match of an online series."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from tournaments.models import EarlierMatch, Pairing, Result


def match_places(pairings: QuerySet[Pairing]) -> dict[UUID, list[list[int]]]:
    """The places in each match, by result. The scores do not give them, as a side may resign.

    A series that somebody typed in is left out, and goes by its scores.
    """
    online = pairings.filter(
        best_of__gt=1, result__source=Result.Source.MATCH, result__kind=Result.Kind.PLAYED
    )
    earlier: defaultdict[UUID, list[Any]] = defaultdict(list)
    rows = EarlierMatch.objects.filter(pairing__in=online).order_by("number")
    for result, places in rows.values_list("pairing__result", "match__places"):
        earlier[result].append(places)
    latest: Iterable[tuple[UUID, Any]] = online.values_list("result", "result__match__places")
    return {result: [*earlier[result], places] for result, places in latest}
