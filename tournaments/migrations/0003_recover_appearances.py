"""Works out who played each stored result, by undoing the substitutions in the log."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import migrations

# For an entry and a position in it: its players, latest first, with the time at which each left.
Holders = dict[tuple[str, int], list[tuple[datetime | None, UUID]]]


def recover(apps: Any, schema_editor: Any) -> None:
    appearance = apps.get_model("tournaments", "Appearance")
    results = apps.get_model("tournaments", "Result").objects.order_by("pairing", "number")
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        members = apps.get_model("tournaments", "Member").objects.filter(tournament=tournament)
        holders = _holders(members, tournament.log)
        rows = _appearances(results.filter(pairing__tournament=tournament), holders)
        appearance.objects.bulk_create((appearance(**row) for row in rows), 500)
    # A restore runs later migrations in this transaction, which PostgreSQL refuses while checks wait.
    schema_editor.connection.check_constraints([appearance._meta.db_table])


def _holders(members: Any, log: Any) -> Holders:
    places = {str(each.player_id): (str(each.entry_id), each.position) for each in members}
    holders: Holders = {place: [(None, UUID(player))] for player, place in places.items()}
    for line in log.filter(action__in=["substituted", "removed"]).order_by("-number"):
        for player in line.facts["who"]:
            places.pop(player, None)  # any place that they have now, they took after this
        if line.action == "substituted" and line.facts["other"][0] in places:
            (leaving,), (coming,) = line.facts["who"], line.facts["other"]
            places[leaving] = places.pop(coming)
            holders[places[leaving]].append((line.created_at, UUID(leaving)))
    return holders


def _appearances(results: Any, holders: Holders) -> Iterator[dict[str, Any]]:
    """A confirmation or a correction has the players of the first result since a clearing."""
    played_at: defaultdict[UUID, dict[str, datetime]] = defaultdict(dict)
    for result in results:
        if result.reopens:
            played_at[result.pairing_id].clear()
            continue
        for entry in (entry for side in result.sides for entry in side):
            when = played_at[result.pairing_id].setdefault(entry, result.created_at)
            for position in (0, 1):
                spells = holders.get((entry, position), [])
                if there := [player for left, player in spells if left is None or when < left]:
                    yield {
                        "result": result,
                        "entry_id": entry,
                        "player_id": there[-1],
                        "position": position,
                    }


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_appearances_and_public_log")]

    operations = [migrations.RunPython(recover, migrations.RunPython.noop)]
