"""What earlier versions stored, and a later version made up for a test."""

import gzip
import json
from pathlib import Path

from django.db.migrations.loader import MigrationLoader

from tests.support.stack import Stack

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSIONS = sorted(facts.parent for facts in FIXTURES.glob("*/facts.json"))
WAYS = ["database", "backup", "backup on PostgreSQL"]

MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = {latest}
    operations = [{operations}]
"""


def opened(request, home, version, way, **settings):
    """A stack, not yet started, with a version's data brought in by one of the `WAYS`."""
    url = request.getfixturevalue("postgres").new_database() if "PostgreSQL" in way else None
    stack = Stack(home, url, **settings)
    if way == "database":
        stored = gzip.decompress((version / "boneyard.sqlite3.gz").read_bytes())
        (home / "boneyard.sqlite3").write_bytes(stored)
    else:
        stack.run("restore", version / "backup.jsonl.gz")
    return stack


def tables_of(backup):
    data, tables = backup.read_bytes(), {}
    lines = (gzip.decompress(data) if backup.suffix == ".gz" else data).splitlines()
    for item in map(json.loads, lines[1:-1]):
        if isinstance(item, dict):
            rows, columns = tables.setdefault(item["table"], []), item["columns"]
        else:
            rows.append(dict(zip(columns, item, strict=True)))
    return tables


def next_version(folder, operations):
    """Settings for a stack that has one more migration, `9999_next`, in some apps.

    `operations` gives the source of each app's operations, by its label.
    """
    loader = MigrationLoader(None)
    for app, source in operations.items():
        today, _ = loader.migrations_module(app)
        package = folder / f"next_{app}"
        package.mkdir()
        (package / "__init__.py").write_text(f"import {today} as today\n__path__ += today.__path__")
        migration = MIGRATION.format(latest=loader.graph.leaf_nodes(), operations=",".join(source))
        (package / "9999_next.py").write_text(migration)
    modules = {app: f"next_{app}" for app in operations}
    settings = f"from config.settings import *\nMIGRATION_MODULES = {modules}"
    (folder / "next_settings.py").write_text(settings)
    return {"DJANGO_SETTINGS_MODULE": "next_settings", "PYTHONPATH": folder}
