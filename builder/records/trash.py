"""Deleted records. They leave their table, and come back under the same id with their links."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet

from builder.records import history, removal, removed, storage
from builder.records.models import TrashedRecord, Workspace
from builder.records.removed import AllParts
from builder.records.schema import Table
from builder.records.storage import Record
from builder.records.workspaces import can_delete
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
    parts = AllParts(table.schema)
    values, links = _values(parts, table, records), _links_to(parts, table, ids)
    rows = (
        TrashedRecord(
            organisation_id=actor.organisation_id,
            table_id=table.id,
            record_id=record.id,
            title=record.title,
            values=values[record.id],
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


def _values(parts: AllParts, table: Table, records: Sequence[Record]) -> dict[int, dict[str, Any]]:
    """Also of fields in the trash, which may come back before or after the records do."""
    values: dict[int, dict[str, Any]] = defaultdict(dict)
    for field in parts.entered_in(table):
        if parts.is_trashed(field):
            held = removed.values_of(field, [record.id for record in records])
        else:
            held = {record.id: record.values[field.slug] for record in records}
        for id, value in held.items():
            values[id][str(field.id)] = field.to_json(value)
    return values


def _links_to(parts: AllParts, table: Table, ids: Sequence[int]) -> dict[int, dict[str, list[int]]]:
    links: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for link in parts.links_to(table):
        for source, targets in storage.links_reaching(link, ids).items():
            for target in targets:
                links[target].setdefault(str(link.id), []).append(source)
    return links


def require_keeper(workspace: Workspace, actor: Member) -> None:
    if not can_delete(workspace, actor):
        raise Forbidden(
            "Only an owner, or the person who made this workspace, can delete for good."
        )
