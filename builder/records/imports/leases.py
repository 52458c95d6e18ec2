"""One worker at a time. Every write checks the lease, so a replaced worker changes nothing."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, Q
from django.utils import timezone

from builder.records.imports.models import Import
from studio.accounts.tenancy import acting_for
from studio.work import stopping


class Lost(Exception):
    """The import was stopped or handed to another worker, or this process is stopping."""


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TURN_LEASE_SECONDS)


class Lease:
    def __init__(self, job: Import) -> None:
        self.job = job
        self._held = Import._base_manager.filter(pk=job.pk, lease=job.lease)

    @classmethod
    def claim(cls, import_id: int) -> "Lease | None":
        token, free = uuid.uuid4(), Q(lease=None) | Q(due_at__lt=timezone.now())
        wanted = Import._base_manager.filter(free, pk=import_id).exclude(due_at=None)
        wanted.update(lease=token, due_at=lease_end(), attempts=F("attempts") + 1)
        job = Import._base_manager.filter(pk=import_id, lease=token).first()
        return cls(job) if job else None

    def save(self, **values: Any) -> None:
        """In a transaction, this also keeps the lease from being taken until it ends."""
        if stopping.is_set() or not self._held.update(**{"due_at": lease_end()} | values):
            raise Lost
        for name, value in values.items():
            setattr(self.job, name, value)

    def release(self, **values: Any) -> None:
        self.save(**{"lease": None, "due_at": None, "attempts": 0} | values)

    def give_back(self) -> None:
        """Leave the work for the next worker, at no cost in attempts."""
        self._held.update(lease=None, due_at=timezone.now(), attempts=F("attempts") - 1)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """For steps that report no progress, such as opening a large workbook."""
        done, organisation = threading.Event(), self.job.organisation

        def beat() -> None:
            while not done.wait(settings.TURN_LEASE_SECONDS / 3):
                with acting_for(organisation), suppress(DatabaseError):
                    self._held.update(due_at=lease_end())
                connection.close()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            done.set()
