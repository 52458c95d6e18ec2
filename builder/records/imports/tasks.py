"""An import's work. The task takes an id, and is safe to deliver twice."""

import logging
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from builder.records.imports import limits
from builder.records.imports.leases import Lease, Lost, lease_end
from builder.records.imports.loading.running import run
from builder.records.imports.models import Import, Status
from builder.records.imports.reviewing import read_files
from builder.records.imports.tidying import tidy
from studio.accounts.tenancy import across_organisations, acting_for
from studio.errors import Refusal
from studio.outages import is_outage, left_for_later
from studio.references.storage import ADVICE
from studio.work import enqueue, on_tick

logger = logging.getLogger(__name__)

CRASHED = "Something went wrong on our side, and nothing was imported. The server’s log has more."
INTERRUPTED = "The import was interrupted several times, and nothing was imported. Start it again."


def start(job: Import) -> None:
    """Save it, and ask for a worker. Any that holds it loses it."""
    job.lease, job.due_at, job.attempts = None, lease_end(), 0
    job.save()
    enqueue(advance, job.pk, on="builds")


@shared_task
def advance(import_id: int) -> None:
    with across_organisations():
        lease = Lease.claim(import_id)
    if lease is None:
        return
    job = lease.job
    with acting_for(job.organisation), left_for_later(f"Import {job.uid}"), lease.heartbeat():
        try:
            _work(lease)
            if job.status != Status.REVIEW:
                tidy(lease)
        except Lost:
            lease.give_back()


def _work(lease: Lease) -> None:
    step = {Status.READING: read_files, Status.RUNNING: run}.get(Status(lease.job.status))
    if step is None:
        return
    try:
        if lease.job.attempts > limits.MAX_ATTEMPTS:
            raise Refusal(INTERRUPTED)
        step(lease)
    except Lost:
        raise
    except Exception as error:
        if is_outage(error):
            raise
        if not isinstance(error, Refusal):
            logger.exception("The import %s failed.", lease.job.uid)
        # What was saved in a transaction that failed is not so.
        lease.job.refresh_from_db()
        lease.save(status=Status.FAILED, error=_explained(error), finished_at=timezone.now())


def _explained(error: Exception) -> str:
    if isinstance(error, Refusal):
        return error.message
    if isinstance(error, OSError) and error.strerror:  # Temporary files are not in storage.
        return f"The import stopped, as file storage failed: {error.strerror}. {ADVICE}"
    return CRASHED


@on_tick
def rescue_imports() -> None:
    """Start again what a lost message or a dead worker left, and end what has waited too long."""
    now = timezone.now()
    with across_organisations():
        idle = Import.objects.filter(due_at=None)
        old = Q(status=Status.REVIEW, created_at__lt=now - timedelta(limits.REVIEW_DAYS))
        past = Q(finished_at__lt=now - timedelta(limits.UNDO_DAYS)) | Q(workspace=None)
        error = f"It was not confirmed within {limits.REVIEW_DAYS} days."
        for found, values in (
            (idle.filter(old), {"status": Status.FAILED, "error": error}),
            (idle.filter(past, status=Status.DONE, expired=False), {"expired": True}),
        ):
            if found.exists():  # Reading first spares SQLite a write lock on every tick.
                found.update(due_at=now, **values)
        late = Import.objects.filter(due_at__lte=now)
        for id in list(late.values_list("pk", flat=True)):
            with transaction.atomic():
                # One that is in a long write is alive, and must not hold up the other timers.
                if late.select_for_update(skip_locked=True).filter(pk=id).values_list("pk"):
                    late.filter(pk=id).update(lease=None, due_at=lease_end())
                    enqueue(advance, id, on="builds")
