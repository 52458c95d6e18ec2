"""Finding out at once, and in plain words, that PostgreSQL or Redis is not there."""

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

CONNECT_SECONDS = 10


def require_database() -> None:
    """The pool would try for half a minute, and then leave out the cause."""
    if connection.vendor != "postgresql":
        return
    import psycopg

    parameters = connection.get_connection_params()
    try:
        psycopg.connect(**{"connect_timeout": CONNECT_SECONDS, **parameters}).close()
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
