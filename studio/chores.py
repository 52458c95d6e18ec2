"""Clearing away what has expired, a little at a time. docs/backups.md lists it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from studio import work
from studio.accounts.tenancy import across_organisations

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
BATCH = 500  # Rows to a transaction, so that other writers never wait long.
MAX_BATCHES = 200  # To a run. What is left waits for the next.

Chore = Callable[[], None]

_chores: dict[str, tuple[Chore, timedelta]] = {}


def every(period: timedelta) -> Callable[[Chore], Chore]:
    """Run this at start-up and then so often, across organisations. Declare it in `tasks`."""

    def register(chore: Chore) -> Chore:
        _chores[f"{chore.__module__}.{chore.__name__}"] = chore, period
        return chore

    return register


@work.on_tick
def start_due_chores() -> None:
    due = [name for name, (_, gap) in _chores.items() if cache.add(name, 1, gap.total_seconds())]
    if due:  # As a task, because the other timers must not wait for them.
        work.enqueue(do_chores, due, on="builds")


@shared_task
def do_chores(names: list[str] | None = None) -> None:
    with across_organisations():
        for name, (chore, _) in _chores.items():
            if names is None or name in names:
                work.run_timer(chore)


def logs_begin() -> datetime:
    return timezone.now() - timedelta(settings.LOG_DAYS)


def clear(rows: QuerySet[Any], delete: Callable[[QuerySet[Any]], object] = QuerySet.delete) -> None:
    """Reading first spares SQLite a write lock when there is nothing to do."""
    for _ in range(MAX_BATCHES):
        ids = list(rows.order_by().values_list("pk", flat=True)[:BATCH])
        if not ids or work.stopping.is_set():
            return
        with transaction.atomic():
            delete(rows.filter(pk__in=ids))
