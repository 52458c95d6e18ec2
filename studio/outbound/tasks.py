"""Emptying the outbox, with longer and longer waits for a receiver that is down."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from studio import chores
from studio.accounts.tenancy import across_organisations, acting_for
from studio.outbound import senders
from studio.outbound.calls import CallFailed
from studio.outbound.models import Delivery, Kind, Status
from studio.work import enqueue, on_tick

logger = logging.getLogger(__name__)

WAITS = [timedelta(seconds=s) for s in (10, 60, 300, 1_800, 7_200, 18_000, 36_000, 36_000)]
MAX_ATTEMPTS = len(WAITS) + 1
# Longer than any attempt. If the worker dies, the next attempt is due after this.
LEASE = timedelta(minutes=5)
ASK_AGAIN = timedelta(minutes=1)
AT_ONCE = 200

# When this process last asked, so that a backlog is not queued again on every tick.
_asked: dict[tuple[UUID, int], datetime] = {}


def start(delivery_id: UUID) -> None:
    enqueue(deliver, str(delivery_id), on="deliveries")


@on_tick
def start_due_deliveries() -> None:
    now = timezone.now()
    with across_organisations():
        due = Delivery.objects.filter(status=Status.WAITING, due_at__lte=now).order_by("due_at")
        waiting = set(due.values_list("pk", "attempts")[:AT_ONCE])
    for key, at in list(_asked.items()):
        if key not in waiting or now - at > ASK_AGAIN:
            del _asked[key]
    for id, attempts in waiting - _asked.keys():
        _asked[id, attempts] = now
        start(id)


@chores.every(chores.HOUR)
def forget_old_deliveries() -> None:
    old = Delivery.objects.filter(created_at__lt=chores.logs_begin())
    chores.clear(old.exclude(status=Status.WAITING))


@shared_task
def deliver(delivery_id: str) -> None:
    with across_organisations():
        delivery = Delivery.objects.select_related("organisation").filter(pk=delivery_id).first()
    if delivery:
        with acting_for(delivery.organisation):
            if _claim(delivery):
                _attempt(delivery)


def _claim(delivery: Delivery) -> bool:
    """Of two workers with the same task, one gets it."""
    now = timezone.now()
    due = Delivery.objects.filter(
        pk=delivery.pk, status=Status.WAITING, attempts=delivery.attempts, due_at__lte=now
    )
    delivery.attempts += 1
    return bool(due.update(attempts=delivery.attempts, due_at=now + LEASE))


def _attempt(delivery: Delivery) -> None:
    mine = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts)
    try:
        (senders.send_email if delivery.kind == Kind.EMAIL else senders.send_webhook)(delivery)
    except CallFailed as error:
        failure = error
    except Exception:
        logger.exception("The delivery %s could not be attempted.", delivery.pk)
        failure = CallFailed("Something went wrong on this server.", retryable=True)
    else:
        mine.update(status=Status.SENT, problem="", subject="", body="", sealed_secret="")
        return
    if failure.retryable and delivery.attempts < MAX_ATTEMPTS:
        mine.update(problem=failure.message, due_at=timezone.now() + WAITS[delivery.attempts - 1])
    else:
        mine.update(problem=failure.message, status=Status.FAILED)
