"""Carrying a request's ids into the tasks that it starts, on threads and on Celery workers."""

import logging
import time
from typing import Any

from celery import Task, signals

from studio.logs import trail

logger = logging.getLogger(__name__)

HEADER = "sayso_ids"


def headers() -> dict[str, Any]:
    """For a task that is being started."""
    return {HEADER: trail.ids()}


@signals.task_prerun.connect
def _begin(task: Task, **_: Any) -> None:
    carried = (task.request.headers or {}).get(HEADER, {})
    before = trail.current.set(trail.Trail({**carried, "task": task.name}))
    task.request.update(sayso_began=(before, time.perf_counter()))


@signals.task_postrun.connect
def _end(task: Task, state: str | None, **_: Any) -> None:
    before, began = task.request.get("sayso_began")
    outcome = "done" if state == "SUCCESS" else "failed"
    ms = round((time.perf_counter() - began) * 1000, 1)
    logger.info("Task %s in %s ms", outcome, ms, extra={"facts": {"outcome": outcome, "ms": ms}})
    trail.current.reset(before)
