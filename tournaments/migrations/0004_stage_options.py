"""Keeps a stage's options in one JSON column, so that a new one needs no migration."""

from typing import Any

from django.db import migrations, models

import tournaments.models.tournaments

COLUMNS = ("rounds", "advance", "groups", "cycles", "third_place", "reset")


def gather_options(apps: Any, schema_editor: Any) -> None:
    stages = apps.get_model("tournaments", "Stage").objects
    for options in list(stages.order_by().values(*COLUMNS).distinct()):
        stages.filter(**options).update(options=options)
    _run_deferred_checks(schema_editor)


def spread_options(apps: Any, schema_editor: Any) -> None:
    stages = apps.get_model("tournaments", "Stage").objects
    for key, options in list(stages.values_list("id", "options")):
        stages.filter(id=key).update(**{name: options[name] for name in options.keys() & COLUMNS})
    _run_deferred_checks(schema_editor)


def _run_deferred_checks(schema_editor: Any) -> None:
    """PostgreSQL will not alter a table while checks on its changed rows are still to run."""
    schema_editor.connection.check_constraints(table_names=["tournaments_stage"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_recover_appearances")]

    operations = [
        migrations.AddField("stage", "options", models.JSONField(default=dict)),
        migrations.RunPython(gather_options, spread_options),
        *(migrations.RemoveField("stage", name) for name in COLUMNS),
        migrations.AlterField(
            "stage",
            "format",
            models.CharField(choices=tournaments.models.tournaments.format_choices, max_length=20),
        ),
    ]
