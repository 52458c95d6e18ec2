"""A table's rows as lines of JSON, in a form that both databases take as it is."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

from django.db import connection

from builder.records import sql

FETCHED_ROWS = 1_000
BATCH_BYTES = 2_000_000

quote = connection.ops.quote_name


class Dump:
    """Chunks of lines. It counts the rows as they go by."""

    def __init__(self, table: str, columns: Sequence[str]) -> None:
        self.statement, self.count = f"SELECT {listed(columns)} FROM {quote(table)}", 0

    def __iter__(self) -> Iterator[bytes]:
        encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
        with connection.chunked_cursor() as cursor:
            cursor.execute(self.statement)
            at_once = 10  # Rows may be pictures, so their size decides how many come next.
            while rows := cursor.fetchmany(at_once):
                chunk = "".join(f"{encode(row)}\n" for row in rows).encode()
                self.count += len(rows)
                at_once = min(FETCHED_ROWS, 1 + BATCH_BYTES * len(rows) // len(chunk))
                yield chunk


def load(table: str, columns: Sequence[str], lines: IO[bytes]) -> None:
    """Before the table has a policy: PostgreSQL refuses COPY under one."""
    into = f"{quote(table)} ({listed(columns)})"
    if sql.is_sqlite():
        for batch in _batches(lines):
            sql.run_many(f"INSERT INTO {into} VALUES ({sql.slots(columns)})", batch)
        return
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {into} FROM STDIN") as copy,
    ):
        for batch in _batches(lines):
            for row in batch:
                copy.write_row(row)


def last_id(table: str, columns: Sequence[str]) -> int | None:
    if sql.is_sqlite():
        found = sql.fetch("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
    elif "id" in columns:
        statement = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
        found = sql.fetch(statement, [quote(table)])
    else:
        return None
    return (found[0][0] or None) if found else None


def set_last_id(table: str, id: int) -> None:
    """A deleted record may come back, so its id must never be given to another."""
    if sql.is_sqlite():
        sql.run("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        sql.run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, id])
    else:
        sql.run("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [quote(table), id])


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(quote, names))


def _plain(value: Any) -> Any:
    """As Django stores each on SQLite. PostgreSQL reads the same, in a session that is in UTC."""
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value)
    if isinstance(value, date | Decimal):
        return str(value)
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, bytes | memoryview):
        return {"base64": b64encode(value).decode()}
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _batches(lines: IO[bytes]) -> Iterator[list[list[Any]]]:
    while text := lines.read(BATCH_BYTES) + lines.readline():
        array = b"[" + text.rstrip().replace(b"\n", b",") + b"]"
        yield json.loads(array, object_hook=lambda binary: b64decode(binary["base64"]))
