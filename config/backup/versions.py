"""The models' tables as they were after some migrations, which need not be today's."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]


def columns_after(migrations: Collection[Key]) -> dict[str, list[str]]:
    loader = MigrationLoader(None, replace_migrations=False)
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    return {
        model._meta.db_table: [str(field.column) for field in model._meta.local_concrete_fields]
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def apply(migrations: Collection[Key]) -> None:
    """Unlike `migrate` this sends no signal, so the tables get no starters and no policies yet."""
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    wanted = [
        (each, back) for each, back in everything if (each.app_label, each.name) in migrations
    ]
    executor.migrate([], plan=wanted)
