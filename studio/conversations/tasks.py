"""Running turns, and rescuing those whose task or worker was lost."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import cast

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from studio import chores, work
from studio.accounts.tenancy import across_organisations, acting_for
from studio.conversations import events, leases
from studio.conversations.endings import end_turn
from studio.conversations.kinds import kind_of
from studio.conversations.models import LIVE, Design, Event, Status, Turn
from studio.conversations.run import Run
from studio.engines.errors import EngineError
from studio.errors import Refusal
from studio.logs import trail
from studio.outages import is_outage, left_for_later

logger = logging.getLogger(__name__)

# A turn that loses its worker twice may be what kills it, so the author decides about a third.
MAX_ATTEMPTS = 2

UNEXPECTED = "Something went wrong in Sayso, and nothing was changed. The server's log says more."
INTERRUPTED = "Sayso was interrupted while working on this. Your message is saved."
NEVER_STARTED = "No worker took this up. Ask whoever runs Sayso to check that one is running."


def dispatch(turn: Turn) -> None:
    work.enqueue(run_turn, str(turn.pk), on=cast(work.Queue, turn.queue))


@shared_task
def run_turn(turn_id: str) -> None:
    with across_organisations():
        turns = Turn.objects.select_related("organisation", "design", "gate")
        turn = turns.filter(pk=turn_id).first()
    if turn is None:
        return
    trail.note(turn_id=turn.pk, design_id=turn.design_id, organisation_id=turn.organisation_id)
    with acting_for(turn.organisation), left_for_later(f"Turn {turn.pk}"):
        if work.stopping.is_set() or not leases.claim(turn):
            return
        run = Run(turn)
        with leases.heartbeat(turn, run.lost), suppress(leases.LeaseLost):
            _work_on(run)
        run.save_usage()
        if work.stopping.is_set():
            _hand_back(run)
        else:
            _dispatch_next(turn.design)


def run_at_once(turn: Turn, quick_work: Callable[[Run], None]) -> None:
    """In the transaction that admits the turn. No worker ever sees it, so it needs no lease."""
    trail.note(turn_id=turn.pk, design_id=turn.design_id)
    try:
        with transaction.atomic():
            quick_work(Run(turn, locked=True))
    except Exception as error:
        if is_outage(error):  # The message goes unsaved too, so its sender must hear of it.
            raise
        design = turn.design
        design.refresh_from_db()
        turn.refresh_from_db()
        end_turn(design, turn, Status.FAILED, error=_explained(error, turn))


def _dispatch_next(design: Design) -> None:
    if waiting := design.current_turn:
        dispatch(waiting)


def _work_on(run: Run) -> None:
    try:
        kind_of(run.design.type).run(run)
    except leases.LeaseLost:
        raise
    except Exception as error:
        run.checkpoint()  # A shutdown takes the model away too, which is no failure of the turn.
        run.give_way_to_outage(error)
        run.fail(_explained(error, run.turn))


def _explained(error: Exception, turn: Turn) -> str:
    if isinstance(error, EngineError | Refusal):
        return str(error)
    logger.error("Turn %s failed.", turn.pk, exc_info=error)
    return UNEXPECTED


def _hand_back(run: Run) -> None:
    """An orderly shutdown is not held against the turn, and the next timer sends it on."""
    with suppress(leases.LeaseLost), run.writing() as (design, turn):
        turn.attempts -= 1
        _queue_again(design, turn, check_at=timezone.now())


@chores.every(chores.HOUR)
def forget_old_events() -> None:
    """Messages are kept apart from these. A turn's last stays, as every stream must end with it."""
    old = Event.objects.filter(turn__ended_at__lt=chores.logs_begin())
    chores.clear(old.exclude(type=events.DONE))


@work.on_tick
def rescue_turns() -> None:
    """Queue again, or end, each live turn that has gone quiet or run out of time."""
    with across_organisations():
        overdue = list(_overdue_turns().select_related("organisation"))
    for found in overdue:
        with acting_for(found.organisation), transaction.atomic():
            # One that is in a long write is alive, and must not hold up the rescue of the rest.
            free = Design.objects.select_for_update(skip_locked=True)
            design = free.filter(pk=found.design_id).first()
            turn = design and _overdue_turns().select_for_update().filter(pk=found.pk).first()
            if design and turn:
                _rescue(design, turn)


def expire_leases() -> None:
    """For a server that knows no worker is left from before: do not wait for them."""
    with across_organisations():
        Turn.objects.filter(status__in=LIVE).update(check_at=timezone.now())


def _overdue_turns() -> QuerySet[Turn]:
    now = timezone.now()
    late = Q(check_at__lte=now) | Q(created_at__lte=now - _wall())
    return Turn.objects.filter(late, status__in=LIVE)


def _wall() -> timedelta:
    return timedelta(seconds=settings.TURN_WALL_SECONDS)


def _rescue(design: Design, turn: Turn) -> None:
    now = timezone.now()
    out_of_time = turn.created_at <= now - _wall()
    if out_of_time and turn.status == Status.RUNNING and turn.check_at > now:
        minutes = settings.TURN_WALL_SECONDS // 60
        limit = f"{minutes} minute{pluralize(minutes)}"
        error = f"This took longer than the limit of {limit}, so it was stopped."
        end_turn(design, turn, Status.FAILED, error=error)
    elif out_of_time or turn.attempts >= MAX_ATTEMPTS:
        error = INTERRUPTED if turn.started_at else NEVER_STARTED
        end_turn(design, turn, Status.INTERRUPTED, error=error)
    else:
        _queue_again(design, turn, check_at=leases.lease_end())
    if not turn.is_live or turn == design.current_turn:
        _dispatch_next(design)


def _queue_again(design: Design, turn: Turn, *, check_at: datetime) -> None:
    """It will start from the beginning, so what it had shown so far is taken back."""
    if turn.status == Status.RUNNING:
        design.revision += 1
        design.save(update_fields=["revision"])
        events.announce(design, turn, events.AGENT, agent=kind_of(design.type).agent)
    turn.status, turn.lease, turn.check_at = Status.QUEUED, None, check_at
    turn.activities, turn.checklist = [], []
    turn.save(update_fields=["status", "lease", "check_at", "attempts", "activities", "checklist"])
