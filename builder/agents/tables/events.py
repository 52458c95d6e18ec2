"""Noting, in the transaction of a write, that a background agent has to run on the record."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from django.db import transaction
from django.dispatch import Signal

from builder.agents.runtime.models import Activation
from builder.agents.shapes.tables import RecordEvent
from builder.agents.tables import fitting
from builder.agents.tables.models import Listener, WaitingRecord
from builder.agents.tools.samples import Memory
from builder.records.models import Workspace
from builder.records.schema import Schema, Values
from builder.records.storage import Record

CAUSES = "started by"  # In a run's memory: its own agent, and those whose writes led to it.

noted = Signal()  # Sent after the commit, with `listener_id`. A timer makes up for a lost one.

_causes: ContextVar[tuple[str, ...]] = ContextVar("causes", default=())
# The tables that have listeners. It lasts as long as the schema, so other writes take no query.
_heard: WeakKeyDictionary[Schema, frozenset[int]] = WeakKeyDictionary()


def listen(activation: Activation, event: RecordEvent | None) -> None:
    """Records that are waiting go on waiting, unless the table is now another."""
    own = Listener.objects.filter(activation=activation)
    if event is None:
        own.delete()
        return
    fitting.watched_table(event, lock=True)
    own.exclude(table=event.table).delete()
    settings = {"table_id": event.table, "event": event.model_dump(mode="json")}
    Listener.objects.update_or_create(activation=activation, defaults=settings)
    # Every process loads the schema again, and with it who is listening.
    Workspace.objects.filter(pk=event.workspace).update(schema_version=uuid.uuid4())


@contextmanager
def caused_by(memory: Memory) -> Iterator[None]:
    before = _causes.set(tuple(memory.get(CAUSES, ())))
    try:
        yield
    finally:
        _causes.reset(before)


def note(record: Record, before: Values | None, **signal: Any) -> None:
    """An agent is never started by what it caused, so agents that write cannot loop."""
    if record.table.id not in _tables_heard(record.table.schema):
        return
    causes = list(_causes.get())
    for listener in Listener.objects.filter(table=record.table.id).select_related("activation"):
        event = RecordEvent.model_validate(listener.event)
        if str(listener.activation.agent_id) in causes or not _counts(event, record, before):
            continue
        waiting = WaitingRecord(
            organisation_id=listener.organisation_id,
            listener=listener,
            record_id=record.id,
            event="created" if before is None else "updated",
            causes=causes,
        )
        WaitingRecord.objects.bulk_create([waiting], ignore_conflicts=True)
        transaction.on_commit(partial(noted.send, Listener, listener_id=listener.pk), robust=True)


def _tables_heard(schema: Schema) -> frozenset[int]:
    if (ids := _heard.get(schema)) is None:
        listeners = Listener.objects.filter(table__workspace=schema.workspace_id)
        ids = _heard[schema] = frozenset(listeners.values_list("table", flat=True))
    return ids


def _counts(event: RecordEvent, record: Record, before: Values | None) -> bool:
    if before is None:
        return event.created
    watched = [f for f in record.table.fields if not event.fields or f.id in event.fields]
    return event.updated and any(before[f.slug] != record.values[f.slug] for f in watched)
