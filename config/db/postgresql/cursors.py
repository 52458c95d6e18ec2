"""Cursors that tell PostgreSQL whose rows each statement may see.

The setting goes with every statement, in the same round trip, and ends with the transaction. So
nothing is remembered that a pool, another thread or a rollback could leave out of date.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base

from studio.accounts.row_security import scope_statement

# These read no rows. They must be sent alone, or must work in a transaction that has failed.
ALONE = re.compile(
    r"\s*(SAVEPOINT|RELEASE|ROLLBACK|BEGIN|COMMIT|VACUUM|SET TRANSACTION"
    r"|(CREATE|DROP) (DATABASE|(UNIQUE )?INDEX CONCURRENTLY))\b",
    re.IGNORECASE,
)

# Django's stubs leave out what these inherit from psycopg.
DjangoCursor: Any = base.Cursor
DjangoServerSideCursor: Any = base.ServerSideCursor


class Cursor(DjangoCursor):
    """Binds values itself and prepares nothing, which the policies rely on."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        text = query if isinstance(query, str) else query.as_string(self)
        if ALONE.match(text):
            return super().execute(text, params, **options)
        super().execute(f"{scope_statement()}; {text}", params, **options)
        self.nextset()
        return self

    def executemany(self, query: Any, params_seq: Any, **options: Any) -> None:
        with _in_scope(self.connection):
            super().executemany(query, params_seq, **options)

    @contextmanager
    def copy(self, statement: Any, params: Any = None, **options: Any) -> Iterator[psycopg.Copy]:
        with _in_scope(self.connection), super().copy(statement, params, **options) as copy:
            yield copy


class ServerSideCursor(DjangoServerSideCursor):
    """For `QuerySet.iterator`. Its rows are those of the scope in which it was opened."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        with _in_scope(self.connection):
            return super().execute(query, params, **options)


@contextmanager
def _in_scope(connection: psycopg.Connection[Any]) -> Iterator[None]:
    """For what cannot share a message with the setting, and so must share a transaction."""
    with connection.transaction() if connection.autocommit else nullcontext():
        psycopg.ClientCursor(connection).execute(scope_statement())
        yield
