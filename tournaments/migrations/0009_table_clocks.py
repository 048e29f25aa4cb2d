from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_deleting")]

    operations = [
        migrations.AddField("pairing", "ends_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("pairing", "time_called", models.BooleanField(default=False)),
        migrations.AddField(
            "round", "minutes", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
    ]
