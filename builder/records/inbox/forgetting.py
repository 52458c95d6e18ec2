"""Messages go when their contact does."""

from typing import Any

from django.db.models import Q
from django.db.models.expressions import RawSQL

from builder.records.inbox.models import Message
from builder.records.models import TrashedRecord
from builder.records.traces import Erased
from studio import chores

BATCH = 500


def forget(erased: Erased, **signal: Any) -> None:
    """Their receipts stay, or a redelivery would bring them back."""
    ids, senders = sorted(erased.ids), {""}
    for start in range(0, len(ids), BATCH):
        theirs = Message.objects.filter(
            table=erased.table.id, record_id__in=ids[start : start + BATCH]
        )
        senders.update(*theirs.values_list("provider_id", "alias"))
        theirs.delete()
    senders.remove("")
    waiting = Message.objects.filter(inbox__workspace=erased.table.workspace_id, record_id=None)
    for message in waiting.defer("text"):
        known_by = [message.provider_id, message.alias, message.name, message.phone, message.email]
        if senders.intersection(known_by) or erased.distinctive.are_in(known_by):
            message.delete()


def forget_orphans(table_id: int) -> None:
    """A contact can also go without being erased, as when its import is undone."""
    live = Q(record_id__in=RawSQL(f"SELECT id FROM obj_{table_id}", []))
    trashed = Q(record_id__in=TrashedRecord.objects.filter(table=table_id).values("record_id"))
    chores.clear(Message.objects.filter(table=table_id).exclude(live | trashed))
