"""Leases on replies, test runs and background runs. Sending a task is only ever a hint."""

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone

from builder.agents.runtime.models import LIVE, Job, JobStatus
from studio import work
from studio.accounts.tenancy import across_organisations, acting_for
from studio.engines.errors import EngineError
from studio.outages import is_outage, left_for_later

logger = logging.getLogger(__name__)

J = TypeVar("J", bound=Job)

RENEW_SECONDS = 2.0  # It is also how soon a worker hears of Stop.
MAX_ATTEMPTS = 3
UNEXPECTED = "Something went wrong in Sayso. The server's log says more."
INTERRUPTED = "Sayso was interrupted while working on this. Try again."


class LeaseLost(Exception):
    """The job was stopped, deleted or given to another worker, or this one is shutting down."""


class Lease:
    def __init__(self, job: Job) -> None:
        self.job, self.key = job, uuid.uuid4()
        self.rows = type(job).objects.filter(pk=job.pk)
        self.renewed = time.monotonic()

    def claim(self) -> bool:
        """Of two workers that were handed the same task, one succeeds."""
        taken = self.rows.filter(status=JobStatus.QUEUED).update(
            status=JobStatus.RUNNING,
            lease=self.key,
            check_at=_lease_end(),
            attempts=F("attempts") + 1,
        )
        if taken:
            self.job.refresh_from_db()
        return bool(taken)

    def checkpoint(self) -> None:
        if work.stopping.is_set():
            raise LeaseLost
        if time.monotonic() - self.renewed >= RENEW_SECONDS:
            self.renewed = time.monotonic()
            with suppress(DatabaseError):  # A missed renewal is made up for by the next.
                self.save()

    def save(self, **changes: Any) -> None:
        if not self.rows.filter(lease=self.key).update(**({"check_at": _lease_end()} | changes)):
            raise LeaseLost

    @contextmanager
    def writing(self, **changes: Any) -> Iterator[None]:
        with transaction.atomic():
            self.save(**changes)
            yield

    def end(self, error: str = "") -> None:
        self.save(**ended(JobStatus.FAILED if error else JobStatus.DONE), error=error)


def queued() -> dict[str, Any]:
    return {"status": JobStatus.QUEUED, "lease": None, "check_at": _lease_end(), "error": ""}


def ended(status: JobStatus) -> dict[str, Any]:
    return {"status": status, "lease": None, "check_at": None, "finished_at": timezone.now()}


def perform(model: type[J], job_id: object, do: Callable[[J, Lease], None]) -> None:
    """Do the job if it is waiting. `do` ends it; a failure ends it with the reason."""
    with across_organisations():
        job = model.objects.select_related("organisation").filter(pk=str(job_id)).first()
    if job is None or work.stopping.is_set():
        return
    with acting_for(job.organisation), suppress(LeaseLost), left_for_later(job_id):
        lease = Lease(job)
        if not lease.claim():
            return
        try:
            do(job, lease)
        except (LeaseLost, EngineError) as error:
            if work.stopping.is_set():  # That takes the model away too. Hand the job on.
                lease.save(check_at=timezone.now())
            elif isinstance(error, EngineError):
                lease.end(str(error))
        except Exception as error:
            if is_outage(error):
                raise
            logger.exception("%s failed.", job)
            lease.end(UNEXPECTED)


def rescue(model: type[J], send: Callable[[J], None]) -> None:
    """Send each job that has gone quiet again, or end it."""
    with across_organisations():
        overdue = model.objects.filter(status__in=LIVE, check_at__lte=timezone.now())
        found = list(overdue.select_related("organisation"))
    for job in found:
        with acting_for(job.organisation), transaction.atomic():
            unchanged = model.objects.filter(pk=job.pk, check_at=job.check_at, lease=job.lease)
            if job.status == JobStatus.RUNNING and job.attempts >= MAX_ATTEMPTS:
                unchanged.update(**ended(JobStatus.FAILED), error=INTERRUPTED)
            elif unchanged.update(**queued()):
                send(job)


def _lease_end() -> datetime:
    """Long enough for a slow tool, which cannot renew it."""
    return timezone.now() + timedelta(seconds=2 * settings.TURN_LEASE_SECONDS)
