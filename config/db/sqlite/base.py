"""Django's SQLite backend, with pooled connections.

The server opens a connection for each request, and a new SQLite connection first reads the whole
schema: hundreds of milliseconds once there are thousands of record tables.
"""

import queue
import sqlite3
from collections import defaultdict
from typing import Any

from django.db.backends.sqlite3 import base

MAX_IDLE = 16

_idle: dict[str, queue.LifoQueue[sqlite3.Connection]] = defaultdict(
    lambda: queue.LifoQueue(MAX_IDLE)
)


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def _pool(self) -> queue.LifoQueue[sqlite3.Connection]:
        return _idle[str(self.settings_dict["NAME"])]

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        try:
            return self._pool.get_nowait()
        except queue.Empty:
            return super().get_new_connection(conn_params)

    def _close(self) -> None:
        if self.connection is None:
            return
        reusable = not (self.in_atomic_block or self.connection.in_transaction)
        try:
            if reusable and not self.errors_occurred:
                self._pool.put_nowait(self.connection)
                return
        except queue.Full:
            pass
        self.connection.close()

    def close_pool(self) -> None:
        """Close the idle connections, which also folds the write-ahead log into the database."""
        while not self._pool.empty():
            self._pool.get_nowait().close()
