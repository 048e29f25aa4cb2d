import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_names_revision"),
        ("seasons", "0001_initial"),
        ("tournaments", "0014_leagues"),
    ]

    operations = [
        # Every tournament that is stored already becomes due, so the sweeper takes it in.
        migrations.AddField(
            model_name="tournament",
            name="history_due_at",
            field=models.DateTimeField(blank=True, null=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="tournament",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to="seasons.season",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("history_due_at__isnull", False)),
                fields=["history_due_at"],
                name="tournament_history_due",
            ),
        ),
    ]
