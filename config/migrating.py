"""Bringing the database up to date, one process at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from config import services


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


def unknown(applied: Iterable[tuple[str, str]]) -> list[str]:
    """Those of these that only a newer release has."""
    ours = MigrationLoader(None).disk_migrations
    known = {*ours, *(key for each in ours.values() for key in each.replaces)}
    return sorted(".".join(key) for key in applied if key not in known)


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # Processes may share no folder. The lock ends with this connection, however that ends.
    with services.own_connection() as holder:
        holder.execute("SELECT pg_advisory_lock(hashtext('sayso_migrations'))")
        yield
