"""Background work: Celery tasks, run by workers on a broker or by threads in the server.

The database is the only record of work to do. Starting a task is a hint to do it now; whatever is
lost on the way is found again by a timer.
"""

import logging
import queue
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, Protocol

from celery import Task, shared_task
from django.conf import settings
from django.db import connections, transaction
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

Queue = Literal["turns", "builds"]
Timer = Callable[[], None]

_timers: list[Timer] = []


class Runner(Protocol):
    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None: ...


class BrokerRunner:
    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None:
        task.apply_async(args, queue=on, retry=False)


class ThreadRunner:
    """Daemon threads, so that a long turn never holds up a shutdown."""

    def __init__(self) -> None:
        self.queues: dict[str, queue.SimpleQueue[tuple[Task, tuple[Any, ...]]]] = {}
        for name, threads in settings.WORK_THREADS.items():
            self.queues[name] = queue.SimpleQueue()
            for _ in range(threads):
                threading.Thread(target=self._serve, args=[name], name=name, daemon=True).start()

    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None:
        self.queues[on].put((task, args))

    def _serve(self, name: str) -> None:
        while True:
            task, args = self.queues[name].get()
            try:
                task.apply(args)  # Celery logs a task's failure itself.
            finally:
                connections.close_all()


@cache
def _runner(path: str) -> Runner:
    return import_string(path)()


def enqueue(task: Task, *args: Any, on: Queue) -> None:
    """Start the task once the current transaction commits."""
    transaction.on_commit(lambda: _runner(settings.WORK_RUNNER).start(task, args, on), robust=True)


def on_tick(timer: Timer) -> Timer:
    """Call this every few seconds, with no organisation set. Declare it in an app's `tasks`."""
    _timers.append(timer)
    return timer


@shared_task
def tick() -> None:
    for timer in _timers:
        try:
            timer()
        except Exception:
            logger.exception("The timer %s failed.", timer.__name__)
