"""An installation is whole or empty. A table marks a restore that has begun and not ended.

No transaction could hold a restore: SQLite migrates outside one, PostgreSQL has too few locks for
thousands of tables, and storage has none.
"""

from collections.abc import Collection

from django.apps import apps
from django.db import connection

from builder.records import sql
from builder.records.auditing import RECORD_TABLE
from config.backup.rows import quote
from studio.accounts.models import Organisation, User
from studio.errors import Conflict
from studio.references import orphans
from studio.references.storage import stored_files

MARK = "sayso_restoring"
ONLY_EMPTY = "A backup is restored only into an empty installation"


def is_marked() -> bool:
    return MARK in connection.introspection.table_names()


def mark() -> None:
    sql.run(f"CREATE TABLE IF NOT EXISTS {MARK} (id integer)")


def unmark() -> None:
    sql.run(f"DROP TABLE {MARK}")


def require_no_broken_restore() -> None:
    if is_marked():
        raise Conflict(
            "A restore is running here, or was cut off. If so, run `sayso restore` again."
        )


def require_empty_database(expected: Collection[str]) -> None:
    """One that has only been migrated is empty too."""
    present = set(connection.introspection.table_names())
    ours = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    for name in sorted(present - ours - {MARK, "django_migrations", *expected}):
        if not RECORD_TABLE.fullmatch(name):
            raise Conflict(f"{ONLY_EMPTY}, and this database has another program’s table, {name}.")
    for name in {User._meta.db_table, Organisation._meta.db_table} & present:
        if MARK not in present and sql.fetch(f"SELECT 1 FROM {name} LIMIT 1"):
            raise Conflict(
                f"{ONLY_EMPTY}, and this one has accounts. "
                "Name a new SAYSO_DATA folder, or a new database in DATABASE_URL."
            )


def require_empty_storage(*, but: Collection[str]) -> set[str]:
    """Which of those names it holds."""
    held = set()
    for name, *_ in stored_files():
        if name in but:
            held.add(name)
        elif not orphans.is_claim(name):
            raise Conflict(
                f"{ONLY_EMPTY}, and this one’s storage holds files, such as {name}. "
                "Name a new SAYSO_DATA folder, or a new bucket or prefix in SAYSO_S3_URL."
            )
    return held


def drop_tables() -> None:
    """All but the mark."""
    cascade = "" if sql.is_sqlite() else " CASCADE"
    with connection.constraint_checks_disabled():
        for name in set(connection.introspection.table_names()) - {MARK}:
            sql.run(f"DROP TABLE {quote(name)}{cascade}")
