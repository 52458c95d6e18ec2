"""Django's PostgreSQL backend, with row-level security and a cheaper check of its pool."""

import math
import time
from contextlib import ExitStack
from typing import Any, Self
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base, schema

from config.db.postgresql.cursors import Cursor, ServerSideCursor
from studio.accounts.tenancy import across_organisations

TRUSTED_SECONDS = 5.0

_returned_at: WeakKeyDictionary[psycopg.Connection[Any], float] = WeakKeyDictionary()


class SchemaEditor(schema.DatabaseSchemaEditor):
    """Each migration runs inside one of these, and must reach every organisation's rows."""

    def __enter__(self) -> Self:
        with ExitStack() as scope:
            scope.enter_context(across_organisations())
            super().__enter__()
            self._scope = scope.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        with self._scope:
            super().__exit__(*error)


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor

    def get_connection_params(self) -> dict[str, Any]:
        ours = {"cursor_factory": Cursor, "prepare_threshold": None}
        return super().get_connection_params() | ours

    def create_cursor(self, name: str | None = None) -> Any:
        if name is None:
            return super().create_cursor()
        held = self.connection.autocommit
        return ServerSideCursor(self.connection, name=name, scrollable=False, withhold=held)

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection[Any]:
        """The pool's own check costs a round trip, and pauses ever longer after each dead one."""
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or _is_alive(connection):
                return connection
            connection.close()
            self.pool.putconn(connection)  # Which replaces it.

    def _close(self) -> None:
        if self.connection is not None:
            _returned_at[self.connection] = time.monotonic()
        super()._close()  # type: ignore[misc]


def _is_alive(connection: psycopg.Connection[Any]) -> bool:
    """A server that stops hangs up, which shows at once. One that vanished has to be asked."""
    try:
        if time.monotonic() - _returned_at.get(connection, -math.inf) > TRUSTED_SECONDS:
            connection.autocommit = True
            psycopg.ClientCursor(connection).execute("")
        else:
            connection.pgconn.consume_input()  # Its farewell, if any,
            connection.pgconn.consume_input()  # and then the end of the stream.
    except psycopg.OperationalError:
        return False
    return True
