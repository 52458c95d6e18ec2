"""A lease says which worker may write a turn. A heartbeat keeps it; silence loses it."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, connections
from django.db.models import F, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from studio.accounts.tenancy import acting_for
from studio.conversations.models import Status, Turn

logger = logging.getLogger(__name__)

# Far more often than the lease needs, because it is also how a worker hears of Stop.
HEARTBEAT_SECONDS = 2.0


class LeaseLost(Exception):
    """The turn was stopped, deleted or handed to another worker, or this one is shutting down."""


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
    ended = threading.Event()
    organisation = turn.organisation

    def beat() -> None:
        with acting_for(organisation):
            while not ended.wait(HEARTBEAT_SECONDS) and not lost.is_set():
                try:
                    held = Turn.objects.filter(pk=turn.pk, lease=turn.lease)
                    if not held.update(check_at=lease_end()):
                        lost.set()
                except DatabaseError as error:
                    logger.warning("A heartbeat of turn %s was missed: %r", turn.pk, error)
                finally:
                    connections.close_all()

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
