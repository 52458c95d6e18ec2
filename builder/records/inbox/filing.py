"""Giving a message its contact, by the same path as any other write."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from builder.records import outside
from builder.records.changes import former_options
from builder.records.inbox import fields, senders
from builder.records.inbox.models import Inbox, Message
from builder.records.inbox.threads import messages_of
from builder.records.limits import MAX_TEXT
from builder.records.region import Region
from builder.records.schema import Field
from builder.records.storage import Record
from studio.errors import Conflict, Invalid, Refusal
from studio.text import quoted, shortened


def waiting(inbox: Inbox) -> QuerySet[Message]:
    return inbox.messages.filter(record_id=None).order_by("sent_at", "pk")


def file(inbox: Inbox, messages: Sequence[Message]) -> int:
    """Returns how many have a contact. The others are saved too, and wait with the reason.

    The caller holds the workspace's lock.
    """
    known = senders.Senders(inbox, messages)
    for message in messages:
        try:
            with transaction.atomic():
                record = _write_contact(inbox, message, known)
            message.table_id, message.record_id, message.problem = record.table.id, record.id, ""
        except Refusal as refusal:
            message.problem = refusal.message
        message.inbox = inbox
        message.save()
    return sum(not message.problem for message in messages)


def _write_contact(inbox: Inbox, message: Message, known: senders.Senders) -> Record:
    table = outside.find_table(inbox.workspace_id, inbox.table_id or 0, lock=True)
    bound = {name: f for f in table.fields for name, id in inbox.field_ids.items() if f.id == id}
    if "provider_id" not in bound or bound["provider_id"].type not in fields.TEXTS:
        raise Conflict(f"{quoted(table.name)} needs its Provider ID, as a text field.")
    record = known.find(message, bound)
    values = _details(message, bound, record)
    if record is None or _is_newest(message, record):
        values |= _fitting(
            (bound.get("last_message"), shortened(message.text, MAX_TEXT)),
            (bound.get("last_message_at"), message.sent_at.isoformat()),
        )
    by_id = {field.id: value for field, value in values.items()}
    opening = outside.Opening(table.workspace_id, table.id, (*by_id,), senders.origin_of(message))
    if record is None:
        return outside.create(opening, by_id).record
    return outside.update(opening, record.id, by_id).record


def _details(message: Message, bound: dict[str, Field], record: Record | None) -> dict[Field, Any]:
    """Only for empty fields: what is there may have been typed by someone who knows better."""
    key = bound["provider_id"]
    table, held = key.table, record.values if record else key.table.empty_values()
    stand_in = _stand_in(message.source, held[key.slug] or message.provider_id)
    offered = _fitting(
        (table.title, message.name or stand_in),
        (fields.own(table, "phone"), message.phone),
        (fields.own(table, "email"), message.email),
        (bound.get("whatsapp_number"), message.phone if message.source == "WhatsApp" else ""),
        (bound.get("session_name"), message.account),
        (bound.get("source"), "Other"),
        (bound.get("source"), message.source),
        (key, message.provider_id),
    )
    return {
        field: value for field, value in offered.items() if held[field.slug] in (None, stand_in)
    }


def _stand_in(source: str, provider_id: str) -> str:
    """A name for someone whose name was not sent."""
    return f"{source} user {provider_id.partition(':')[2][-6:]}"


def _fitting(*offers: tuple[Field | None, str]) -> dict[Field, Any]:
    """Each field's last offer that it would take. A bad phone number must not cost a contact."""
    values = {}
    for field, value in offers:
        if field and value and not field.read_only and not field.target:
            value = former_options.as_named_now(field, value)
            with suppress(Invalid):
                field.parse(value, Region())
                values[field] = value
    return values


def _is_newest(message: Message, record: Record) -> bool:
    return not messages_of(record).filter(sent_at__gt=message.sent_at).exists()
