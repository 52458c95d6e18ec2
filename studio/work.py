"""Background work: Celery tasks, run by workers on a broker or by threads in the server.

The database is the only record of work to do. Starting a task is a hint to do it now; whatever is
lost on the way is found again by a timer.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, Protocol

from celery import Task, shared_task
from django.conf import settings
from django.db import connections, transaction
from django.utils.module_loading import import_string

from studio.logs.tasks import headers

logger = logging.getLogger(__name__)

Queue = Literal["turns", "visitors", "builds", "deliveries"]
Timer = Callable[[], None]
Job = tuple[Task, tuple[Any, ...], dict[str, Any]]

FINISH_SECONDS = 5.0

# Set once this process has been told to stop. Long work watches it, and gives way.
stopping = threading.Event()

_timers: list[Timer] = []


class Runner(Protocol):
    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None: ...

    def finish(self) -> None: ...


class BrokerRunner:
    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None:
        task.apply_async(args, queue=on, retry=False, headers=headers())

    def finish(self) -> None:
        """Nothing runs in this process."""


class ThreadRunner:
    """Daemon threads, so that a long turn never holds up a shutdown."""

    def __init__(self) -> None:
        self.queues: dict[str, queue.SimpleQueue[Job | None]] = {}
        self.threads: list[threading.Thread] = []
        for name, threads in settings.WORK_THREADS.items():
            self.queues[name] = queue.SimpleQueue()
            for _ in range(threads):
                thread = threading.Thread(target=self._serve, args=[name], name=name, daemon=True)
                self.threads.append(thread)
                thread.start()

    def start(self, task: Task, args: tuple[Any, ...], on: Queue) -> None:
        self.queues[on].put((task, args, headers()))

    def finish(self) -> None:
        deadline = time.monotonic() + FINISH_SECONDS
        for thread in self.threads:
            self.queues[thread.name].put(None)
        for thread in self.threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _serve(self, name: str) -> None:
        while (job := self.queues[name].get()) and not stopping.is_set():
            task, args, carried = job
            try:
                task.apply(args, headers=carried)  # Celery logs a task's failure itself.
            finally:
                connections.close_all()


@cache
def _runner(path: str) -> Runner:
    return import_string(path)()


def enqueue(task: Task, *args: Any, on: Queue) -> None:
    """Start the task once the current transaction commits."""
    transaction.on_commit(lambda: _runner(settings.WORK_RUNNER).start(task, args, on), robust=True)


def stop() -> None:
    """Start nothing more, and give what is running a moment to finish or to give way."""
    stopping.set()
    _runner(settings.WORK_RUNNER).finish()


def on_tick(timer: Timer) -> Timer:
    """Call this every few seconds, with no organisation set. Declare it in an app's `tasks`."""
    _timers.append(timer)
    return timer


@shared_task
def tick() -> None:
    for timer in _timers:
        run_timer(timer)


def run_timer(timer: Timer) -> None:
    try:
        timer()
    except Exception:
        logger.exception("The timer %s failed.", timer.__name__)
