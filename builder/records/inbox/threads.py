from django.db.models import QuerySet

from builder.records.inbox.models import Message
from builder.records.storage import Record


def messages_of(record: Record) -> QuerySet[Message]:
    """Newest first."""
    theirs = Message.objects.filter(table=record.table.id, record_id=record.id)
    return theirs.order_by("-sent_at", "-pk")
