"""Bringing records back from the trash. Like a deletion, it sets off no rule."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from builder.records import history, recalculation, removal, removed, storage
from builder.records.loading import schemas_of
from builder.records.models import Event, TrashedRecord, Workspace
from builder.records.region import Region
from builder.records.removal import Links
from builder.records.removed import AllParts
from builder.records.schema import Field, Table
from builder.records.signals import announce
from builder.records.storage import Record
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Invalid, NotFound
from studio.text import quoted

MOST_NOTICES = 5

Pairs = set[tuple[int, int]]  # The record that links, and the one that it links to.


@dataclass
class Restored:
    records: list[Record]
    notices: list[str]  # About values that their fields no longer take.


@transaction.atomic
def restore(workspace: Workspace, chosen: QuerySet[TrashedRecord], *, actor: Member) -> Restored:
    [schema] = schemas_of([lock_workspace(actor, workspace.pk)])
    tables = {table.id: table for table in schema.tables}
    chosen = chosen.filter(table_id__in=list(tables))
    region = Region.of(actor.organisation)
    parts, restored, pairs = AllParts(schema), Restored([], []), defaultdict[Field, Pairs](set)
    for trashed in chosen:
        table = tables[trashed.table_id]
        values = _values(parts.entered_in(table), trashed, restored.notices)
        for link in [field for field in values if field.target]:
            pairs[link] |= {(trashed.record_id, id) for id in link.linked_ids(values.pop(link))}
        for link in parts.links_to(table):
            pairs[link] |= {(id, trashed.record_id) for id in trashed.links.get(str(link.id), [])}
        restored.records.append(_put_back(table, trashed, values))
    if not restored.records:
        raise NotFound("That is no longer in the trash.")
    chosen.delete()
    history.note_restorations(restored.records, actor=actor)
    back = {table: [r.id for r in restored.records if r.table is table] for table in schema.tables}
    for link, linked in pairs.items():
        before, after = _link_again(link, linked)
        if not parts.is_trashed(link):
            others = {id: after[id] for id in after.keys() - back[link.table]}
            removal.relinked(link, before, others, actor=actor)
    for table, ids in back.items():
        if ids:
            recalculation.recalculate(table, region, ids)
            announce(table, ids, Event.RESTORED)
    return Restored(restored.records, restored.notices[:MOST_NOTICES])


def _values(fields: list[Field], trashed: TrashedRecord, notices: list[str]) -> dict[Field, Any]:
    values = {}
    for field in fields:
        try:
            values[field] = field.parse(trashed.values.get(str(field.id)), Region())
        except Invalid as refusal:
            notices.append(
                f"{quoted(trashed.title)} is back without its {field.label}: {refusal.message}"
            )
    return values


def _put_back(table: Table, trashed: TrashedRecord, values: dict[Field, Any]) -> Record:
    shown = {field.slug: values.get(field, field.kind.empty) for field in table.fields}
    times = trashed.created_at, timezone.now()
    record = Record(table, trashed.record_id, shown, trashed.sample, trashed.owner_id, *times)
    storage.put_back(record)
    for field in values.keys() - table.fields:  # These are in the trash themselves.
        storage.set_value(field, record.id, values[field])
    return record


def _link_again(link: Field, pairs: Pairs) -> tuple[Links, Links]:
    """A link to one that has been given another record meanwhile keeps it."""
    sources = removed.values_of(link, list({source for source, _ in pairs}))
    targets = storage.existing(link.linked, list({target for _, target in pairs}))
    before = {id: link.linked_ids(value) for id, value in sources.items()}
    after: Links = {}
    for source, target in pairs:
        if source not in sources or target not in targets:
            _keep_for_later(link, source, target, source_is_back=source in sources)
        elif link.many or not before[source]:
            after[source] = sorted({*after.get(source, before[source]), target})
    for id, ids in after.items():
        storage.set_value(link, id, ids if link.many else ids[0])
    return before, after


def _keep_for_later(link: Field, source: int, target: int, *, source_is_back: bool) -> None:
    """If the other end is in the trash too, it keeps the link, so that order does not matter."""
    table, id = (link.linked, target) if source_is_back else (link.table, source)
    key = str(link.id)
    for other in TrashedRecord.objects.filter(table_id=table.id, record_id=id):
        held = other.values.get(key)
        if source_is_back:
            other.links[key] = [*other.links.get(key, []), source]
        else:
            other.values[key] = [*(held or []), target] if link.many else held or target
        other.save(update_fields=["links", "values"])
