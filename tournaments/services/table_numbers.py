"""Sends matches to tables. A tournament's tables are shared by all its rounds and groups.

Where all the rounds are open at once, each keeps the numbers that it was drawn with.
"""

from itertools import count

from django.db.models import QuerySet

from tournaments.models import Pairing, Tournament
from tournaments.selectors.table_rows import in_order
from tournaments.services.online import BATCH


def assign_tables(tournament: Tournament, opening: QuerySet[Pairing]) -> None:
    """Give each of these the lowest free table. One that has a table keeps it, if that is free."""
    columns = ("table", "stage__format", "stage__options")
    found = in_order(opening).select_related("stage").only(*columns)
    rows = [pairing for pairing in found if not pairing.stage.plan.all_at_once]
    if not rows:
        return
    others = Pairing.objects.filter(tournament=tournament).ready()
    taken = set(others.exclude(id__in=opening.values("id")).values_list("table", flat=True))
    moving = []
    for pairing in rows:
        if pairing.table is None or pairing.table in taken:
            moving.append(pairing)
        taken.add(pairing.table)
    free = (number for number in count(1) if number not in taken)
    for pairing in moving:
        pairing.table = next(free)
    Pairing.objects.bulk_update(moving, ["table"], BATCH)
