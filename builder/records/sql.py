"""Running SQL on record tables, and the few places where the two databases differ.

Names in a statement are made from ids, and values are always parameters.
"""

from collections.abc import Sequence, Sized
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from builder.records.names import search_key


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def run(statement: str, params: Sequence[Any] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)


def run_many(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)


def fetch(statement: str, params: Sequence[Any] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, params)
        return cursor.fetchall()


def slots(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def among(column: str, ids: Sequence[int]) -> tuple[str, list[Any]]:
    """A test for any number of ids, in one parameter: both databases limit parameters."""
    if is_sqlite():
        return f"{column} IN (SELECT value FROM json_each(%s))", [str(list(ids))]
    return f"{column} = ANY(%s::bigint[])", [list(ids)]


def contains(column: str) -> str:
    """Unlike LIKE, this gives no character a special meaning."""
    return f"{'instr' if is_sqlite() else 'strpos'}({column}, %s) > 0"


def caseless(column: str) -> str:
    return f"{'search_key' if is_sqlite() else 'lower'}({column})"


def add_functions(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """SQLite's own `lower` knows only ASCII."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "search_key", 1, lambda text: text and search_key(text), deterministic=True
        )
