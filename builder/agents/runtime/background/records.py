"""Running an agent on the records that are waiting for it: one at a time, oldest first."""

import json
from typing import Any

from django.db import transaction

from builder.agents.runtime.background.runs import MAX_INPUT, queue_run
from builder.agents.runtime.models import LIVE, BackgroundRun
from builder.agents.shapes.tables import RecordEvent
from builder.agents.tables import events
from builder.agents.tables.answering import value_in_words
from builder.agents.tables.fitting import table_at
from builder.agents.tables.models import Listener, WaitingRecord
from builder.records import outside, storage
from builder.records.storage import Record
from builder.records.traces import Erased
from studio.accounts.tenancy import across_organisations, acting_for

RECORD = BackgroundRun.Trigger.RECORD


def start_next(listener_id: int, **signal: Any) -> None:
    """A bulk edit waits in the database, and never fills the workers' queue."""
    listener = Listener.objects.filter(pk=listener_id).select_related("activation").first()
    if listener is None or _is_running(listener):
        return
    with transaction.atomic():
        try:
            # The lock keeps out other starters, and a write that would find its record waiting
            # only for the run to read it as it was before.
            table = table_at(RecordEvent.model_validate(listener.event), lock=True)
        except outside.Gone:
            return
        while not _is_running(listener) and (waiting := listener.waiting.first()):
            for record in storage.by_id(table, [waiting.record_id]):
                _queue(listener, waiting, record)
            waiting.delete()


def start_waiting() -> None:
    """For what a stopped server left behind."""
    with across_organisations():
        due = Listener.objects.filter(pk__in=WaitingRecord.objects.values("listener"))
        found = list(due.select_related("organisation"))
    for listener in found:
        with acting_for(listener.organisation):
            start_next(listener.pk)


def start_after(run: BackgroundRun, **signal: Any) -> None:
    for listener in Listener.objects.filter(activation__agent=run.agent_id):
        start_next(listener.pk)


def forget(erased: Erased, **signal: Any) -> None:
    """A run's input is a copy of its record."""
    ids = sorted(erased.ids)
    for at in range(0, len(ids), 500):
        deliveries = [_delivery(erased.table.id, id) for id in ids[at : at + 500]]
        BackgroundRun.objects.filter(trigger=RECORD, delivery__in=deliveries).delete()


def _is_running(listener: Listener) -> bool:
    runs = BackgroundRun.objects.filter(agent=listener.activation.agent_id, trigger=RECORD)
    return runs.filter(status__in=LIVE).exists()


def _queue(listener: Listener, waiting: WaitingRecord, record: Record) -> None:
    activation = listener.activation
    queue_run(
        activation.revision,
        _input(record, waiting.event),
        RECORD,
        live=True,
        delivery=_delivery(record.table.id, record.id),
        memory={events.CAUSES: dict.fromkeys([*waiting.causes, str(activation.agent_id)], "")},
    )


def _input(record: Record, event: str) -> str:
    """By the names that the records API uses, which a renaming leaves as they are."""
    fields = [field for field in record.table.fields if field.type != "file"]
    values = {field.slug: text for field in fields if (text := value_in_words(record, field))}
    about = {"record_number": str(record.id), "record_event": event}
    longest = MAX_INPUT
    while True:
        cut = {slug: text[:longest] for slug, text in values.items() if longest}
        if len(text := json.dumps(cut | about, ensure_ascii=False)) <= MAX_INPUT:
            return text
        longest //= 2


def _delivery(table_id: int, record_id: int) -> str:
    return f"record:{table_id}:{record_id}"
