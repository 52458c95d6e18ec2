"""Running the timers in one process of an installation, and noting when they last ran."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.db import connections
from redis.exceptions import LockError

from studio import work

logger = logging.getLogger(__name__)

LEAD_KEY, RAN_KEY = "sayso:timers:lead", "sayso:timers:ran"
LEAD_SECONDS = 10
RENEW_SECONDS = 2


def repeat(timer: work.Timer, wait: Callable[[], object] = lambda: None) -> None:
    """On a thread of its own, so that no backlog of work holds it up, until the process stops."""

    def loop() -> None:
        wait()
        while not work.stopping.is_set():
            work.run_timer(timer)
            connections.close_all()
            work.stopping.wait(settings.TICK_SECONDS)
            wait()

    threading.Thread(target=loop, name="timers", daemon=True).start()


def tick() -> None:
    work.tick()
    if settings.REDIS_URL:
        _redis().set(RAN_KEY, time.time())
    else:
        (settings.DATA_DIR / "timers").touch()


def seconds_since_tick() -> float | None:
    ran: Any
    if settings.REDIS_URL:
        ran = _redis().get(RAN_KEY)
    else:
        mark = settings.DATA_DIR / "timers"
        ran = mark.exists() and mark.stat().st_mtime
    return max(0, time.time() - float(ran)) if ran else None


@contextmanager
def leading() -> Iterator[threading.Event]:
    """The event is set while this worker is the one. Another takes over when it falls silent."""
    lock = _redis().lock(LEAD_KEY, timeout=LEAD_SECONDS, blocking=False, thread_local=False)
    leads, ended = threading.Event(), threading.Event()

    def contend() -> None:
        while not ended.is_set():
            try:
                held = lock.reacquire() if lock.owned() else lock.acquire()
            except redis.RedisError:
                held = False
            if held != leads.is_set():
                logger.info("This worker %s the timers.", "runs" if held else "no longer runs")
                (leads.set if held else leads.clear)()
            ended.wait(RENEW_SECONDS)

    contender = threading.Thread(target=contend, name="lead", daemon=True)
    contender.start()
    try:
        yield leads
    finally:
        ended.set()
        contender.join(RENEW_SECONDS)
        with suppress(LockError, redis.RedisError):
            lock.release()


@cache
def _redis() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=LEAD_SECONDS, socket_connect_timeout=LEAD_SECONDS
    )
