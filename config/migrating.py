"""Bringing the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def migrate() -> None:
    """Even with no migration to apply, this loads changed starters and adds missing policies."""
    with _alone():
        call_command("migrate", interactive=False, verbosity=0)


def catch_up() -> None:
    """Migrate only if there is need, which takes less time. It waits for whoever is at it."""
    with _alone():
        if pending():
            call_command("migrate", interactive=False, verbosity=0)


def pending() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(step) for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def unknown() -> list[str]:
    """Those that a newer release has applied."""
    loader = MigrationExecutor(connection).loader
    return sorted(".".join(key) for key in {*loader.applied_migrations} - {*loader.disk_migrations})


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    import psycopg

    # Processes may share no folder. The lock ends with this connection, however that ends.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(hashtext('sayso_migrations'))")
        yield
