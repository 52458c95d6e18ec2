"""Waiting for a pooled connection: long if all are in use, and hardly at all for a dead server."""

import math
import time
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

# The pool tries to connect in the background, and tells those who wait nothing of its failures.
# So they wait in spells, half a minute in all, and look for themselves in between.
SPELLS = (0.5, 1, 4, 8, 16)
QUIET_SECONDS = 1.0
CONNECT_SECONDS = 5

POOL_OPTIONS = {
    "timeout": 0.25,  # The first spell.
    # Its pauses would double for five minutes. Once it has given up, the next request starts it.
    "reconnect_timeout": 1,
}

_lent_at = -math.inf


def note_lending() -> None:
    global _lent_at
    _lent_at = time.monotonic()


def wait_for_connection(pool: ConnectionPool, params: dict[str, Any]) -> psycopg.Connection[Any]:
    for seconds in SPELLS:
        if time.monotonic() - _lent_at > QUIET_SECONDS:  # Otherwise it is only busy.
            psycopg.connect(**{"connect_timeout": CONNECT_SECONDS, **params}).close()
        try:
            return pool.getconn(seconds)
        except PoolTimeout:
            continue
    raise PoolTimeout(
        "Every connection stayed in use. SAYSO_DATABASE_POOL sets how many there are."
    )
