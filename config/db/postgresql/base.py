"""Django's PostgreSQL backend, with row-level security and a cheaper check of its pool."""

import math
import time
from contextlib import ExitStack
from typing import Any, Self
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base, schema
from psycopg_pool import ConnectionPool, PoolTimeout

from config.db.postgresql import waiting
from config.db.postgresql.cursors import Cursor, ServerSideCursor
from studio.accounts.tenancy import across_organisations

TRUSTED_SECONDS = 5.0
# PostgreSQL remembers each table that a connection has used, for as long as the connection lasts.
MOST_LOANS = 500

_spare_pools: dict[str, ConnectionPool] = {}
_returned_at: WeakKeyDictionary[psycopg.Connection[Any], float] = WeakKeyDictionary()
_loans: WeakKeyDictionary[psycopg.Connection[Any], int] = WeakKeyDictionary()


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

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool.update(waiting.POOL_OPTIONS)
        super().__init__(settings_dict, *args, **kwargs)

    def use_spare_pool(self) -> None:
        """For this thread, whose work must not wait behind a backlog of everybody else's."""
        self._connection_pools = _spare_pools

    def close_pool(self) -> None:
        if spare := _spare_pools.pop(self.alias, None):
            spare.close()
        super().close_pool()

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
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                connection = waiting.wait_for_connection(self.pool, conn_params)
            if not self.pool or _is_alive(connection):
                waiting.note_lending()
                return connection
            connection.close()
            self.pool.putconn(connection)  # Which replaces it.

    def _close(self) -> None:
        if self.connection is not None:
            _returned_at[self.connection] = time.monotonic()
            _loans[self.connection] = _loans.get(self.connection, 0) + 1
            if _loans[self.connection] >= MOST_LOANS:
                self.connection._expire_at = 0  # The pool replaces it, as it does an old one.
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
