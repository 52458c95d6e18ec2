"""Running SQL on record tables, and the few places where the two databases differ.

Names in a statement are made from ids, and values are always parameters.
"""

import json
from collections.abc import Sequence, Sized
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from builder.records.names import ACCENTS, search_key

HEAD = 100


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


def among_texts(column: str, texts: Sequence[str]) -> tuple[str, list[Any]]:
    if is_sqlite():
        return f"{column} IN (SELECT value FROM json_each(%s))", [json.dumps(list(texts))]
    return f"{column} = ANY(%s::text[])", [list(texts)]


def joined(word: str, tests: Sequence[tuple[str, list[Any]]]) -> tuple[str, list[Any]]:
    """Tests with AND or OR between them."""
    texts = [f"({text})" for text, _ in tests if (word, text) != ("AND", "TRUE")]
    return f" {word} ".join(texts) or "TRUE", [param for _, params in tests for param in params]


def contains(column: str, *, at_start: bool = False) -> str:
    """Unlike LIKE, this gives no character a special meaning."""
    return f"{'instr' if is_sqlite() else 'strpos'}({column}, %s) {'= 1' if at_start else '> 0'}"


def folded(column: str, phrase: str) -> tuple[str, list[Any]]:
    """The column as `search_key` would have it, as far as finding this phrase needs."""
    if is_sqlite():
        return f"search_key({column})", []
    # PostgreSQL's `lower` knows only ASCII in some locales, so the phrase's letters are named.
    letters = [letter for letter in set(phrase) if len(letter.upper()) == 1]
    bare = f"regexp_replace(normalize({column}, NFKD), %s, '', 'g')"
    lowered = f"replace(translate(lower({bare}), %s, %s), 'ß', 'ss')"
    capitals = "".join(letters).upper()
    return f"normalize({lowered}, NFC)", [ACCENTS.pattern, f"ς{capitals}", f"σ{''.join(letters)}"]


def head(text: str) -> str:
    """The start of a text, as PostgreSQL refuses a row whose index entry would be long."""
    return f"substr({text}, 1, {HEAD})"


def caseless(column: str) -> str:
    return f"{'search_key' if is_sqlite() else 'lower'}({column})"


def add_functions(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """SQLite's own `lower` knows only ASCII."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            "search_key", 1, lambda text: text and search_key(text), deterministic=True
        )
