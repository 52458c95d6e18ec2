"""Telling listeners that something was committed.

A nudge carries no data: listeners read the database, so a lost or repeated one does no harm.
Between processes it is one Redis message, which the committing thread sends itself. A channel
layer takes several round trips at each end, and in a busy process each waits for the interpreter.
"""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

CHANNEL = "sayso:nudges"
ANSWER_SECONDS = 2.0
QUIET_SECONDS = 10.0
# While Redis is away, listeners are woken this often, and nothing is sent in between.
RETRY_SECONDS = 1.0
# How long a busy thread may keep the interpreter. A nudge waits that out a dozen times on its way.
SWITCH_SECONDS = 0.001

Listener = tuple[asyncio.AbstractEventLoop, asyncio.Event]

_lock = threading.RLock()
_listeners: dict[str, set[Listener]] = {}
_unsent = threading.local()
_retry_at = 0.0


def nudge(group: str) -> None:
    """Wake the group's listeners once the current transaction commits."""
    vars(_unsent)[group] = True
    transaction.on_commit(_send, robust=True)


async def listen(group: str, quiet_seconds: float) -> AsyncGenerator[None]:
    """Yield at once, then after each nudge, and after each spell without one."""
    nudged = asyncio.Event()
    listener = (asyncio.get_running_loop(), nudged)
    with _lock:
        _listeners.setdefault(group, set()).add(listener)
        if settings.REDIS_URL:
            _subscriber(settings.REDIS_URL)
    try:
        while True:
            nudged.clear()
            yield
            with suppress(TimeoutError):
                async with asyncio.timeout(quiet_seconds):
                    await nudged.wait()
    finally:
        with _lock:
            _listeners[group].remove(listener)
            if not _listeners[group]:
                del _listeners[group]


def _send() -> None:
    """The first call after a commit sends all of that transaction's nudges."""
    global _retry_at
    groups = list(vars(_unsent))
    vars(_unsent).clear()
    if not settings.REDIS_URL:
        _wake(groups)
    elif groups and time.monotonic() >= _retry_at:
        try:
            _redis(settings.REDIS_URL).publish(CHANNEL, " ".join(groups))
        except redis.RedisError as error:
            _retry_at = time.monotonic() + RETRY_SECONDS
            logger.warning("A live update was not sent: %r", error)


def _wake(groups: Iterable[str]) -> None:
    with _lock:
        woken = [listener for group in groups for listener in _listeners.get(group, ())]
    for loop, nudged in woken:
        with suppress(RuntimeError):  # Its loop has closed.
            loop.call_soon_threadsafe(nudged.set)


@cache
def _subscriber(url: str) -> None:
    def keep_hearing() -> None:
        while True:
            with suppress(redis.RedisError, OSError):
                _hear(url)
            time.sleep(RETRY_SECONDS)
            _wake(_listeners)

    threading.Thread(target=keep_hearing, name="live", daemon=True).start()


def _hear(url: str) -> None:
    """Until Redis fails, or leaves a ping unanswered."""
    with _redis(url).pubsub() as hearing:
        hearing.subscribe(CHANNEL)
        while True:
            if not (message := hearing.get_message(timeout=QUIET_SECONDS)):
                hearing.ping()
                if not (message := hearing.get_message(timeout=ANSWER_SECONDS)):
                    return
            if message["type"] == "message":
                _wake(message["data"].split())
            elif message["type"] == "subscribe":
                _wake(_listeners)  # They may have missed something until now.


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        decode_responses=True,
        socket_timeout=ANSWER_SECONDS,
        socket_connect_timeout=ANSWER_SECONDS,
        max_connections=10_000,  # One for each thread that is sending.
        retry=Retry(NoBackoff(), 0),
    )
