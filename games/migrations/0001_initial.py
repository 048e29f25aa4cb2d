import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("process", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("up_since", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rules", models.JSONField()),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("must_have_winner", models.BooleanField(default=False)),
                ("move_seconds", models.PositiveIntegerField(null=True)),
                ("bots", models.JSONField()),
                ("seq", models.PositiveIntegerField(default=0)),
                ("hand_seq", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField(null=True)),
                ("scores", models.JSONField(default=list)),
                ("places", models.JSONField(null=True)),
                ("begun", models.BooleanField(default=False)),
                ("forfeits", models.JSONField(default=list)),
                ("ended_at", models.DateTimeField(null=True)),
                ("awaited", models.JSONField(default=list)),
                ("grace_ends_at", models.DateTimeField(null=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("timeouts", models.JSONField()),
                ("due_at", models.DateTimeField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="match_due",
                    ),
                    models.Index(fields=["status"], name="match_status"),
                ],
            },
        ),
        migrations.CreateModel(
            name="MatchEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("type", models.CharField(max_length=32)),
                ("version", models.PositiveSmallIntegerField()),
                ("payload", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "seq"), name="one_history")
                ],
            },
        ),
    ]
