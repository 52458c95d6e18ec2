"""Finding the contact who sent a message. The caller holds the workspace's lock."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import Q

from builder.records import reading, restoring, sql, storage
from builder.records.inbox import fields
from builder.records.inbox.models import Inbox, Message
from builder.records.models import Change, Event, TrashedRecord
from builder.records.schema import Field
from builder.records.storage import Record
from builder.records.workspaces import acting_member

SHORTEST_NUMBER = 7
MOST_CANDIDATES = 50


class Senders:
    """What earlier messages tell of these ones' senders, read once for them all."""

    def __init__(self, inbox: Inbox, messages: Sequence[Message]) -> None:
        self.inbox = inbox
        ids = [id for message in messages for id in _ids_of(message)]
        earlier = inbox.messages.filter(Q(provider_id__in=ids) | Q(alias__in=ids))
        self.pairs = set(earlier.exclude(alias="").values_list("provider_id", "alias").distinct())
        self.any_in_trash = TrashedRecord.objects.filter(table=inbox.table_id or 0).exists()

    def find(self, message: Message, bound: dict[str, Field]) -> Record | None:
        key, ids = bound["provider_id"], self._ids(message)
        record = _by_id(key, ids)
        if record is None and self.any_in_trash:
            record = _restored(self.inbox, message, key, ids)
        return record or _by_number(message, bound)

    def _ids(self, message: Message) -> list[str]:
        """WhatsApp may send a person's number, their user id, or both."""
        ids = _ids_of(message)
        if message.alias:
            self.pairs.add((message.provider_id, message.alias))
        theirs = sorted(pair for pair in self.pairs if not set(pair).isdisjoint(ids))
        return list(dict.fromkeys(chain(ids, *theirs)))


def origin_of(message: Message) -> str:
    return f"a message from {message.source}"


def _ids_of(message: Message) -> list[str]:
    return list(filter(None, [message.provider_id, message.alias]))


def _by_id(key: Field, ids: list[str]) -> Record | None:
    """Like any filter, this gets an index once the table is large enough to need one."""
    for id in ids:
        if found := reading.list_records(key.table, filters={key.slug: id}, limit=1).records:
            return found[0]
    return None


def _restored(inbox: Inbox, message: Message, key: Field, ids: list[str]) -> Record | None:
    """Someone who writes again comes out of the trash, as a new record would be their double."""
    earlier = inbox.messages.filter(table=key.table.id, provider_id__in=ids).values("record_id")
    trashed = TrashedRecord.objects.filter(table=key.table.id, record_id__in=earlier)
    theirs = [row.pk for row in trashed.order_by("pk") if row.values.get(str(key.id)) in ids]
    if not theirs or (actor := acting_member(inbox.workspace)) is None:
        return None
    [record] = restoring.restore(
        inbox.workspace, trashed.filter(pk=theirs[-1]), actor=actor
    ).records
    entries = Change.objects.filter(table=key.table.id, record_id=record.id, event=Event.RESTORED)
    entries.filter(pk=entries.latest("pk").pk).update(actor=None, origin=origin_of(message))
    return reading.get_record(key.table, record.id)


def _by_number(message: Message, bound: dict[str, Field]) -> Record | None:
    """The one contact who was entered with this number. Only WhatsApp vouches for a number."""
    key, number = bound["provider_id"], _digits(message.phone)
    if message.source != "WhatsApp" or len(number) < SHORTEST_NUMBER:
        return None
    table = key.table
    phones = [
        field for field in (bound.get("whatsapp_number"), fields.own(table, "phone")) if field
    ]
    tests = f"{key.column} IS NULL AND NOT sample AND {sql.contains('search_key')}"
    near = storage.select(
        table, f"WHERE {tests} AND {table.visible()} LIMIT %s", [number, MOST_CANDIDATES]
    )
    found = [r for r in near if any(_digits(r.values[f.slug]) == number for f in phones)]
    return found[0] if len(found) == 1 else None


def _digits(phone: object) -> str:
    return "".join(filter(str.isdecimal, str(phone or ""))).removeprefix("00")
