"""Removed tables and fields: listing them, and deleting them for good."""

from django.db import transaction
from django.db.models import QuerySet

from builder.records import attachments, ddl, deleted_values, indexing
from builder.records.changes.drafting import Stored
from builder.records.changes.keys import key_of
from builder.records.changes.models import StructureChange, TrashedPart
from builder.records.changes.preparing import Prepared
from builder.records.loading import schemas_of
from builder.records.models import Attachment, StoredField, StoredTable, TrashedRecord, Workspace
from builder.records.saving import new_version
from builder.records.schema import Field, Table
from builder.records.trash import require_keeper
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import NotFound


def trash_of(workspace: Workspace) -> QuerySet[TrashedPart]:
    """Newest first."""
    items = TrashedPart.objects.filter(workspace=workspace).defer("plan")
    return items.select_related("table", "actor__user").order_by("-pk")


def access_item(workspace: Workspace, item_id: int) -> TrashedPart:
    if item := TrashedPart.objects.filter(workspace=workspace, pk=item_id).first():
        return item
    raise NotFound("That is not in the trash.")


def note(
    change: StructureChange, prepared: Prepared, removed: list[Table | Field], *, actor: Member
) -> None:
    """List what a change removed, and no longer what it brought back."""
    items, new = TrashedPart.objects.filter(workspace=prepared.workspace), prepared.new
    plans = dict(items.filter(field=None).values_list("table_id", "plan"))
    items.filter(field=None, table__in=[table.id for table in new.tables]).delete()
    items.filter(field__in=[field.id for field in new.fields]).delete()
    for part in reversed(removed):
        table = part if isinstance(part, Table) else part.table
        TrashedPart.objects.create(
            workspace=prepared.workspace,
            table_id=table.id,
            field_id=part.id if isinstance(part, Field) else None,
            key=key_of(part),
            name=part.label if isinstance(part, Field) else part.name,
            # A table may come back without a link, whose own target is in the trash by now.
            plan=plans.get(table.id) or prepared.before.model_dump(mode="json"),
            change=change,
            actor=actor,
        )


@transaction.atomic
def purge(item: TrashedPart, *, actor: Member) -> None:
    """Delete it for good, with its values."""
    workspace = lock_workspace(actor, item.workspace_id)
    require_keeper(workspace, actor)
    destroy(workspace, access_item(workspace, item.pk))


def destroy(workspace: Workspace, item: TrashedPart) -> None:
    """For a caller that holds the workspace's lock."""
    stored = Stored(schemas_of([workspace])[0])
    table = stored.tables[item.table_id]
    if item.field_id:
        fields = [stored.fields[item.field_id]]
    else:
        links = [field for field in stored.fields.values() if field.target]
        fields = [f for f in links if (f.many if f.table is table else f.target is table)]
    for field in fields:
        indexing.forget(field.table)
        ddl.drop_field(field)
        deleted_values.clear(field)
    items = TrashedPart.objects.filter(field__in=[field.id for field in fields])
    changes = [item.change_id, *items.values_list("change", flat=True)]
    StructureChange.objects.filter(pk__in=changes).update(final=True)
    StoredField.objects.filter(pk__in=[field.id for field in fields]).delete()
    if not item.field_id:
        ddl.drop_table(table)
        attachments.release(Attachment.objects.filter(table_id=table.id))
        StoredTable.objects.filter(pk=table.id).delete()
    new_version(workspace)


def has_deleted_records(table: Table) -> bool:
    return TrashedRecord.objects.filter(table_id=table.id).exists()
