"""Telling a database that is away, or full, from a mistake in what it was asked.

The first passes, so a request is told to come back, and work is left to be taken up again.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

from studio.errors import Refusal

logger = logging.getLogger(__name__)

# The connection, too few resources, and a server that is stopping or starting.
POSTGRESQL_STATES = ("08", "53", "57P")
SQLITE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
}


class Unavailable(Refusal):
    status = 503
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(
            "Sayso cannot use its database just now. What was saved before is safe. "
            "Try again in a minute, and if that fails too, tell whoever runs this server."
        )


def is_outage(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError | InterfaceError):
        error = error.__cause__
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in SQLITE_CODES
    if not hasattr(error, "sqlstate"):
        return False
    import psycopg

    if not isinstance(error, psycopg.OperationalError | psycopg.InterfaceError):
        return False
    # With no state, the server never answered.
    return error.sqlstate is None or error.sqlstate.startswith(POSTGRESQL_STATES)


@contextmanager
def left_for_later(what: object) -> Iterator[None]:
    """For work under a lease. In an outage it just ends, and a timer finds the lapsed lease."""
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            raise
        logger.warning("%s lost the database, and will be taken up again: %s", what, error)
