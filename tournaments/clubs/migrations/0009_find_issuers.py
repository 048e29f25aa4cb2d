"""A working token was shown to whoever the club's log says issued the player's last."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def find_issuers(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    log = apps.get_model("clubs", "ClubLogEntry").objects.using(database)
    issued = log.filter(player=OuterRef("player"), action="token_issued").order_by("-id")
    credentials = apps.get_model("clubs", "Credential").objects.using(database)
    shown = credentials.filter(kind__in=("token", "link"), user=None, revoked_at=None)
    shown.update(issuer=Subquery(issued.values("actor")[:1]))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_devices")]
    operations = [migrations.RunPython(find_issuers, migrations.RunPython.noop)]
