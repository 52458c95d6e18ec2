"""Finding out at once, and in plain words, that PostgreSQL or Redis is not there."""

from typing import TYPE_CHECKING, Any

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

if TYPE_CHECKING:
    import psycopg

CONNECT_SECONDS = 10


def own_connection() -> "psycopg.Connection[Any]":
    """To PostgreSQL, outside the pool and outside any transaction."""
    import psycopg

    parameters = {"connect_timeout": CONNECT_SECONDS, **connection.get_connection_params()}
    return psycopg.connect(**parameters, autocommit=True)


def require_database() -> None:
    """The pool would try for half a minute, and then leave out the cause."""
    if connection.vendor != "postgresql":
        return
    import psycopg

    try:
        own_connection().close()
    except psycopg.Error as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be used: {error}") from None


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=CONNECT_SECONDS) as server:
            server.ping()
    except (redis.RedisError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be used: {error}") from None
