from typing import Any

from django import template

from builder.records.inbox.threads import messages_of
from builder.records.storage import Record
from builder.records.views.places import whole_number

register = template.Library()

AT_A_TIME = 10
MOST = 1_000


@register.inclusion_tag("inbox/_thread.html")
def thread(record: Record, asked: str | None) -> dict[str, Any]:
    """What a contact has written. `asked` is how many messages to show."""
    limit = min(whole_number(asked, AT_A_TIME), MOST)
    found = list(messages_of(record)[: limit + 1]) if record.table.is_contact else []
    return {"thread": found[:limit], "more": limit * 5 if limit < min(len(found), MOST) else None}
