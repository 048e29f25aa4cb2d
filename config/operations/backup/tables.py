"""Which tables a backup holds: every one that the migrations made, unless it is named here."""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]
Tables = dict[str, type[Model]]

# These describe one running installation, and would mislead another.
LEFT_OUT = ("axes_", "django_session", "games_heartbeat")


def tables_after(loader: MigrationLoader, migrations: Collection[Migration]) -> Tables:
    """The models as those migrations left them, which need not be as the code has them now."""
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return {model._meta.db_table: model for model in sorted(stored, key=_table_name)}


def kept(tables: Tables) -> Tables:
    return {name: model for name, model in tables.items() if not name.startswith(LEFT_OUT)}


def unknown_migration(loader: MigrationLoader, migrations: Collection[Migration]) -> str | None:
    unknown = sorted(set(migrations) - set(loader.disk_migrations))
    return ".".join(unknown[0]) if unknown else None


def _table_name(model: type[Model]) -> str:
    return model._meta.db_table
