"""Redis, and whoever does the background work: Celery workers, or the server itself."""

import time
from collections import Counter

from django.conf import settings
from filelock import FileLock, Timeout

from config import services
from config.celery import app
from config.doctor.findings import Finding, fault, note, ok
from config.timers import seconds_since_tick
from config.worker import SERVED

ANSWER_SECONDS = 2
ASKINGS = 3  # A busy worker may miss one.
MISSED_TICKS = 6


def redis() -> Finding:
    if not settings.REDIS_URL:
        return ok("Not used: the server does its own background work")
    services.require_redis()
    return ok("It answers")


def queues() -> Finding:
    if not settings.REDIS_URL:
        if _server_is_running():
            return ok("The server is running, with a thread pool for each queue")
        return note("Sayso is not running on this data folder.")
    served: dict[str, set[str]] = {}
    for _ in range(ASKINGS):
        replies = app.control.inspect(timeout=ANSWER_SECONDS).active_queues() or {}
        served |= {node: {each["name"] for each in found} for node, found in replies.items()}
        counts = Counter(name for names in served.values() for name in names)
        if not (idle := [name for name in settings.WORK_THREADS if not counts[name]]):
            return ok(", ".join(f"{counts[name]} for {name}" for name in settings.WORK_THREADS))
    options = {next(key for key in reversed(SERVED) if name in SERVED[key]) for name in idle}
    if "turns" in options:
        options.discard("visitors")
    commands = " and ".join(f"`sayso worker --queue {option}`" for option in sorted(options))
    return fault(f"No worker serves {', '.join(idle)}. Run {commands}.")


def timers() -> Finding:
    if not settings.REDIS_URL and not _server_is_running():
        return note("They run while Sayso does.")
    seconds = seconds_since_tick()
    if seconds is None:  # Their first run may be under way.
        time.sleep(ANSWER_SECONDS)
        seconds = seconds_since_tick()
    if seconds is not None and seconds < MISSED_TICKS * settings.TICK_SECONDS:
        return ok(f"Last ran {seconds:.0f} s ago")
    runner = "`sayso worker --queue builds`" if settings.REDIS_URL else "`sayso start`"
    since = "never run" if seconds is None else f"not run for {seconds:,.0f} s"
    return fault(f"They have {since}. Start {runner}, or read its log and restart it.")


def _server_is_running() -> bool:
    lock = settings.DATA_DIR / "server.lock"
    if not lock.exists():
        return False
    try:
        with FileLock(lock, timeout=0):
            return False
    except Timeout:
        return True
