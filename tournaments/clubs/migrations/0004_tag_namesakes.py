from typing import Any

from django.db import migrations

from tournaments.clubs.names import namesake_suffixes


def tag_namesakes(apps: Any, schema_editor: Any) -> None:
    for club in apps.get_model("clubs", "Club").objects.all():
        players = club.players.order_by("created_at", "id")
        rows = list(players.values_list("id", "name", "member_number"))
        tags = namesake_suffixes([(name, number) for _, name, number in rows])
        for (key, _, _), tag in zip(rows, tags, strict=True):
            if tag:
                players.filter(id=key).update(tag=tag)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_namesakes_and_merging")]

    operations = [migrations.RunPython(tag_namesakes, migrations.RunPython.noop)]
