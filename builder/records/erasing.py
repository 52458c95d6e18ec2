"""Deleting records for good, and erasing one, usually a person, with every copy of it."""

from django.db import transaction
from django.db.models import QuerySet

from builder.records import attachments, reading, traces
from builder.records.fields.links import read_id
from builder.records.loading import schemas_of
from builder.records.models import Attachment, Change, TrashedRecord, Workspace
from builder.records.schema import Table
from builder.records.trash import in_trash, require_keeper, throw_away
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member


@transaction.atomic
def erase(table: Table, record_id: int | str, *, actor: Member) -> str:
    """It may be in the trash already. Returns its title."""
    workspace = lock_workspace(actor, table.workspace_id)
    require_keeper(workspace, actor)
    table = schemas_of([workspace])[0].table(table.slug)
    trashed = in_trash(workspace).filter(table_id=table.id, record_id=read_id(record_id))
    if not trashed.exists():
        throw_away(table, [reading.get_record(table, record_id)], actor=actor)
    title = trashed.get().title
    traces.remove(table, trashed)
    _destroy(table, trashed)
    return title


@transaction.atomic
def purge(workspace: Workspace, chosen: QuerySet[TrashedRecord], *, actor: Member) -> int:
    """Delete these for good. Contacts are erased, as nothing would be left to erase them by."""
    workspace, count = lock_workspace(actor, workspace.pk), 0
    require_keeper(workspace, actor)
    for table in schemas_of([workspace])[0].tables:
        trashed = chosen.filter(table_id=table.id).order_by()
        if table.is_contact and trashed.exists():
            traces.remove(table, trashed)
        count += _destroy(table, trashed)
    return count


def _destroy(table: Table, trashed: QuerySet[TrashedRecord]) -> int:
    ids = trashed.values("record_id")
    attachments.release(Attachment.objects.filter(table_id=table.id, record_id__in=ids))
    Change.objects.filter(table_id=table.id, record_id__in=ids).delete()
    return trashed.delete()[0]
