from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_when_and_where")]

    operations = [
        migrations.RemoveConstraint("pairing", "table_number"),
        migrations.RemoveIndex("pairing", "pairing_status"),
        migrations.RenameField("pairing", "table", "position"),
        migrations.AddField("pairing", "table", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("pairing", "suspended", models.BooleanField(default=False)),
        migrations.AddField("berth", "play_off", models.SmallIntegerField(default=0)),
        migrations.AddConstraint(
            "pairing",
            models.UniqueConstraint(fields=("round", "position"), name="pairing_position"),
        ),
        migrations.AddIndex(
            "pairing", models.Index(fields=["tournament", "status", "table"], name="pairing_table")
        ),
    ]
