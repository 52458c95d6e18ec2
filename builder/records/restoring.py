"""Bringing records back from the trash. Like a deletion, it sets off no rule."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from builder.records import history, reading, recalculation, removal, storage
from builder.records.loading import schemas_of
from builder.records.models import Event, TrashedRecord, Workspace
from builder.records.region import Region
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
    restored, pairs = Restored([], []), defaultdict[Field, Pairs](set)
    for trashed in chosen:
        record = _record(tables[trashed.table_id], trashed, restored.notices)
        for link in record.table.links:
            targets = link.linked_ids(record.values[link.slug])
            pairs[link] |= {(record.id, target) for target in targets}
            record.values[link.slug] = None
        for link in schema.links_to(record.table):
            pairs[link] |= {(source, record.id) for source in trashed.links.get(str(link.id), [])}
        storage.put_back(record)
        restored.records.append(record)
    if not restored.records:
        raise NotFound("That is no longer in the trash.")
    chosen.delete()
    history.note_restorations(restored.records, actor=actor)
    back = {table: [r.id for r in restored.records if r.table is table] for table in schema.tables}
    for link, linked in pairs.items():
        _link_again(link, linked, set(back[link.table]), actor)
    for table, ids in back.items():
        if ids:
            recalculation.recalculate(table, region, ids)
            announce(table, ids, Event.RESTORED)
    return Restored(restored.records, restored.notices[:MOST_NOTICES])


def _record(table: Table, trashed: TrashedRecord, notices: list[str]) -> Record:
    values = table.empty_values()
    for field in table.fields:
        try:
            if not field.formula:
                values[field.slug] = field.parse(trashed.values.get(str(field.id)), Region())
        except Invalid as refusal:
            notices.append(
                f"{quoted(trashed.title)} is back without its {field.label}: {refusal.message}"
            )
    times = trashed.created_at, timezone.now()
    return Record(table, trashed.record_id, values, trashed.sample, trashed.owner_id, *times)


def _link_again(link: Field, pairs: Pairs, restored: set[int], actor: Member) -> None:
    """A link to one that has been given another record meanwhile keeps it."""
    sources = {r.id: r for r in storage.by_id(link.table, list({source for source, _ in pairs}))}
    targets = reading.titles(link.linked, {target for _, target in pairs})
    before = {id: link.linked_ids(record.values[link.slug]) for id, record in sources.items()}
    after: dict[int, list[int]] = {}
    for source, target in pairs:
        if source not in sources or target not in targets:
            _keep_for_later(link, source, target, source_is_back=source in sources)
        elif link.many or not before[source]:
            after[source] = sorted({*after.get(source, before[source]), target})
    for id, ids in after.items():
        record = sources[id]
        record.values[link.slug] = ids if link.many else ids[0]
        storage.update(record, [link])
    others = {id: ids for id, ids in after.items() if id not in restored}
    removal.relinked(link, before, others, actor=actor)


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
