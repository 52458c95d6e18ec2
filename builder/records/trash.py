"""Deleted records. They leave their table, and come back under the same id with their links."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet

from builder.records import attachments, history, removal, storage
from builder.records.models import Attachment, Change, TrashedRecord, Workspace
from builder.records.schema import Field, Table
from builder.records.storage import Record
from builder.records.workspaces import can_delete, lock_workspace
from studio.accounts.models import Member
from studio.errors import Forbidden

BATCH = 500


@dataclass
class Deletion:
    id: UUID
    count: int


def in_trash(workspace: Workspace) -> QuerySet[TrashedRecord]:
    """Newest first. Those of a removed table wait until it is back."""
    found = TrashedRecord.objects.filter(table__workspace=workspace, table__removed_at=None)
    return found.order_by("-pk")


def throw_away(table: Table, records: Sequence[Record], *, actor: Member) -> Deletion:
    """For a caller that holds the workspace's lock."""
    deletion, ids = Deletion(uuid4(), len(records)), [record.id for record in records]
    links = _links_to(table, ids)
    rows = (
        TrashedRecord(
            organisation_id=actor.organisation_id,
            table_id=table.id,
            record_id=record.id,
            title=record.title,
            values={
                str(field.id): field.to_json(record.values[field.slug])
                for field in table.fields
                if not field.formula
            },
            links=links[record.id],
            sample=record.sample,
            owner_id=record.owner_id,
            created_at=record.created_at,
            deletion=deletion.id,
            actor=actor,
        )
        for record in records
    )
    TrashedRecord.objects.bulk_create(rows, batch_size=BATCH)
    history.note_deletions(records, actor=actor)
    removal.take_out(table, ids, actor=actor)
    return deletion


def _links_to(table: Table, ids: Sequence[int]) -> dict[int, dict[str, list[int]]]:
    links: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for link in table.schema.links_to(table):
        for source, targets in storage.links_reaching(link, ids).items():
            for target in targets:
                links[target].setdefault(str(link.id), []).append(source)
    return links


@transaction.atomic
def purge(workspace: Workspace, chosen: QuerySet[TrashedRecord], *, actor: Member) -> int:
    """Delete these for good, with their history and files. Returns how many there were."""
    require_keeper(lock_workspace(actor, workspace.pk), actor)
    chosen = chosen.filter(table__workspace=workspace).order_by()
    for table_id in set(chosen.values_list("table_id", flat=True)):
        ids = chosen.filter(table_id=table_id).values("record_id")
        attachments.release(Attachment.objects.filter(table_id=table_id, record_id__in=ids))
        Change.objects.filter(table_id=table_id, record_id__in=ids).delete()
    return chosen.delete()[0]


def require_keeper(workspace: Workspace, actor: Member) -> None:
    if not can_delete(workspace, actor):
        raise Forbidden(
            "Only an owner, or the person who made this workspace, can delete for good."
        )


def rename_options(field: Field, names: Mapping[str, str]) -> None:
    key = str(field.id)
    for trashed in TrashedRecord.objects.filter(table_id=field.table.id).iterator():
        old = trashed.values.get(key)
        new = [names.get(o, o) for o in old] if isinstance(old, list) else names.get(old, old)
        if new != old:
            trashed.values[key] = new
            trashed.save(update_fields=["values"])
