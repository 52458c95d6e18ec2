"""What happened to a record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from builder.records.display import Cells
from builder.records.models import Change, Event
from builder.records.region import Region
from builder.records.schema import Field, Table, Values
from builder.records.storage import Record
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted

BATCH = 500


@dataclass
class Entry:
    at: datetime
    event: str
    who: str
    changes: list[tuple[Field, str, str]]  # The field, and its text before and after.
    change: Change | None = None


# Other apps add what they know of a record's past, such as the import that brought it.
sources: list[Callable[[Record], list[Entry]]] = []


def note(
    record: Record,
    event: Event,
    before: Values,
    after: Values,
    *,
    actor: Member,
    rule: str = "",
    origin: str = "",
) -> None:
    """With an `origin`, the actor only lent their rights, and is not named."""
    change = _change(record, event, before, after, actor, rule)
    if origin:
        change.actor, change.origin = None, origin
    change.save()


def note_deletions(records: Sequence[Record], *, actor: Member) -> None:
    changes = (_change(record, Event.DELETED, record.values, {}, actor) for record in records)
    Change.objects.bulk_create(changes, batch_size=BATCH)


def note_restorations(records: Sequence[Record], *, actor: Member) -> None:
    changes = (_change(record, Event.RESTORED, {}, {}, actor) for record in records)
    Change.objects.bulk_create(changes, batch_size=BATCH)


def _change(
    record: Record, event: Event, before: Values, after: Values, actor: Member, rule: str = ""
) -> Change:
    empty = record.table.empty_values()
    old, new = empty | before, empty | after
    changed = [field for field in record.table.fields if old[field.slug] != new[field.slug]]
    return Change(
        organisation_id=actor.organisation_id,
        table_id=record.table.id,
        record_id=record.id,
        event=event,
        actor=actor,
        rule_name=rule,
        before={str(f.id): f.to_json(before[f.slug]) for f in changed if before},
        after={str(f.id): f.to_json(after[f.slug]) for f in changed if after},
    )


def note_links(
    link: Field, before: dict[int, list[int]], after: dict[int, list[int]], *, actor: Member
) -> None:
    """For each record in `after`, whose links changed as others were deleted or restored."""

    def stored(ids: list[int]) -> dict[str, Any]:
        return {str(link.id): (ids if link.many else ids[0]) if ids else None}

    changes = (
        Change(
            organisation_id=actor.organisation_id,
            table_id=link.table.id,
            record_id=record_id,
            event=Event.UPDATED,
            actor=actor,
            before=stored(before[record_id]),
            after=stored(ids),
        )
        for record_id, ids in after.items()
    )
    Change.objects.bulk_create(changes, batch_size=BATCH)


def changes_to(record: Record) -> QuerySet[Change]:
    """Newest first."""
    found = Change.objects.filter(table_id=record.table.id, record_id=record.id)
    return found.select_related("actor__user").order_by("-pk")


def changes_of(table: Table, ids: Iterable[int]) -> Iterator[Change]:
    remaining = iter(ids)
    while batch := list(islice(remaining, BATCH)):
        yield from Change.objects.filter(table_id=table.id, record_id__in=batch)


def origin_of(record: Record) -> str:
    """Where a record that no member added came from, such as a page's form."""
    return (
        changes_to(record).filter(event=Event.CREATED).values_list("origin", flat=True).last() or ""
    )


def last_editor(record: Record, field: Field) -> str:
    change = changes_to(record).filter(after__has_key=str(field.id)).first()
    return who(change) if change else "Someone"


def history_of(record: Record, *, actor: Member, limit: int = 50) -> list[Entry]:
    """Newest first."""
    table = record.table
    changes = list(changes_to(record)[:limit])
    pairs = [(_values(table, change.before), _values(table, change.after)) for change in changes]
    states = [values for pair in pairs for values in pair]
    cells = Cells(table, states, actor)
    for link in table.links:
        ids = {id for values in states for id in link.linked_ids(values.get(link.slug))}
        cells.titles[link] |= _deleted_titles(link.linked, ids - cells.titles[link].keys())

    def text(field: Field, values: Values, stored: dict[str, Any]) -> str:
        if field.slug in values:
            return cells.of(field, values[field.slug]).text
        unfit = stored.get(str(field.id)) or ""  # The field takes other values by now.
        return ", ".join(map(str, unfit)) if isinstance(unfit, list) else str(unfit)

    entries = [entry for source in sources for entry in source(record)]
    for change, (before, after) in zip(changes, pairs, strict=True):
        texts = [
            (field, text(field, before, change.before), text(field, after, change.after))
            for field in table.fields
            if str(field.id) in change.after
        ]
        entries.append(Entry(change.at, change.event, who(change), texts, change))
    return sorted(entries, key=lambda entry: entry.at, reverse=True)[:limit]


def _values(table: Table, stored: dict[str, Any]) -> Values:
    values = {}
    for field in table.fields:
        if str(field.id) in stored:
            with suppress(Invalid):
                values[field.slug] = field.parse(stored[str(field.id)], Region())
    return values


def _deleted_titles(table: Table, ids: set[int]) -> dict[int, str]:
    """A deleted record's last title is in the entry for its deletion."""
    deletions = Change.objects.filter(table_id=table.id, record_id__in=ids, event=Event.DELETED)
    return {
        id: f"{table.title_of(id, before.get(str(table.title.id)))} (deleted)"
        for id, before in deletions.order_by("pk").values_list("record_id", "before")
    }


def who(change: Change) -> str:
    if change.rule_name:
        return f"The rule {quoted(change.rule_name)}"
    if change.origin:
        return change.origin[0].upper() + change.origin[1:]
    return str(change.actor.user) if change.actor else "A former member"
