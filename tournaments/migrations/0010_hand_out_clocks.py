"""Gives each table that has begun the clock of its round."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def hand_out_clocks(apps: Apps, _editor: object) -> None:
    own = apps.get_model("tournaments", "Round").objects.filter(id=OuterRef("round"))
    timed = apps.get_model("tournaments", "Pairing").objects.filter(round__ends_at__isnull=False)
    timed.exclude(status="waiting").update(
        ends_at=Subquery(own.values("ends_at")), time_called=Subquery(own.values("time_called"))
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_table_clocks")]

    operations = [migrations.RunPython(hand_out_clocks, migrations.RunPython.noop)]
