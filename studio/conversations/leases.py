"""A lease says which worker may write a turn. A heartbeat keeps it; silence loses it."""

import logging
import threading
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connections, transaction
from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from studio.accounts.tenancy import across_organisations
from studio.conversations.models import Status, Turn

logger = logging.getLogger(__name__)

# Far more often than the lease needs, because it is also how a worker hears of Stop.
HEARTBEAT_SECONDS = 2.0

Hold = tuple[uuid.UUID, uuid.UUID | None]  # A turn's id, and its lease.

_lock = threading.Lock()
_held: dict[Hold, threading.Event] = {}
_beating: threading.Event | None = None  # Setting it ends the thread.


class LeaseLost(Exception):
    """The turn was stopped, deleted or handed to another worker, or this one cannot go on."""


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TURN_LEASE_SECONDS)


def claim(turn: Turn) -> bool:
    """Take a queued turn if it is its go. Of two workers handed the same task, one succeeds."""
    if turn != turn.design.current_turn:
        return False
    lease = uuid.uuid4()
    taken = Turn.objects.filter(pk=turn.pk, status=Status.QUEUED).update(
        status=Status.RUNNING,
        lease=lease,
        check_at=lease_end(),
        attempts=F("attempts") + 1,
        started_at=Coalesce("started_at", Value(timezone.now())),
    )
    turn.lease = lease
    return taken == 1


@contextmanager
def heartbeat(turn: Turn, lost: threading.Event) -> Iterator[None]:
    """Renew the lease until the block ends. Sets `lost` if it is gone."""
    global _beating
    held = (turn.pk, turn.lease)
    with _lock:
        _held[held] = lost
        if _beating is None:
            _beating = threading.Event()
            threading.Thread(target=_beat, args=[_beating], name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        with _lock:
            del _held[held]
            if not _held:
                _beating.set()
                _beating = None


def _beat(ended: threading.Event) -> None:
    """One thread and one write serve all of this process's turns, however many they are.

    It keeps its connection, or it would wait in the pool behind the very turns that it keeps alive.
    """
    while not ended.wait(HEARTBEAT_SECONDS):
        with _lock:
            held = dict(_held)
        try:
            for gone in held.keys() - _renew(held):
                held[gone].set()
        except Exception as error:  # Every turn depends on this thread.
            logger.warning("A heartbeat of %s turns was missed: %r", len(held), error)
            connections.close_all()
    connections.close_all()


def _renew(held: Collection[Hold]) -> set[Hold]:
    """Returns those that are still held."""
    ids, leases = [id for id, _ in held], [lease for _, lease in held]
    with across_organisations(), transaction.atomic():
        ours = Turn.objects.filter(pk__in=ids, lease__in=leases).order_by()
        # A turn that is in a long write must not make the others miss their beat. The lock
        # keeps it from being rescued meanwhile.
        free = ours.select_for_update(skip_locked=True, no_key=True).values("pk")
        Turn.objects.filter(pk__in=free).update(check_at=lease_end())
        return set(ours.values_list("pk", "lease"))
