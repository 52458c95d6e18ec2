"""Undoing a change: its reverse, made by the same engine, with the old values put back."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from builder.records.changes import columns, replaced, trash
from builder.records.changes.actions import Preview
from builder.records.changes.applying import apply
from builder.records.changes.difference import difference
from builder.records.changes.keys import key_of, named_in, version_of
from builder.records.changes.models import StructureChange, TrashedPart
from builder.records.changes.preparing import Edit, Prepared, prepare
from builder.records.models import Workspace
from builder.records.plan import Plan
from builder.records.schema import Field, Table
from builder.records.workspaces import access_workspace, lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound


def changes_of(workspace: Workspace) -> QuerySet[StructureChange]:
    """Newest first."""
    changes = StructureChange.objects.filter(workspace=workspace).defer("before", "after")
    return changes.select_related("actor__user").order_by("-pk")


def access_change(workspace: Workspace, change_id: int) -> StructureChange:
    if change := StructureChange.objects.filter(workspace=workspace, pk=change_id).first():
        return change
    raise NotFound("There is no such change.")


def preview_undo(change: StructureChange, *, actor: Member) -> Preview:
    prepared, _ = _prepare(access_workspace(actor, change.workspace_id, edit=True), change)
    return Preview(version_of(prepared.before), difference(prepared))


@transaction.atomic
def undo_change(change: StructureChange, *, actor: Member) -> StructureChange:
    """Later changes and records stay. It is refused if a later change is in its way."""
    workspace = lock_workspace(actor, change.workspace_id)
    change = access_change(workspace, change.pk)
    prepared, copies = _prepare(workspace, change)
    removed = prepared.removed()
    apply(prepared)
    trash.note(change, prepared, removed, actor=actor)
    for field, ids in copies.items():
        if field in removed:
            columns.write(field, dict.fromkeys(ids))
    change.replaced.all().delete()
    change.undone_at = timezone.now()
    change.save(update_fields=["undone_at"])
    for part in removed:
        item = TrashedPart.objects.filter(workspace=workspace, key=key_of(part)).first()
        if item and _is_empty(part):
            trash.destroy(workspace, item)
    return change


def _prepare(
    workspace: Workspace, change: StructureChange
) -> tuple[Prepared, dict[Field, list[int]]]:
    if change.undone_at:
        raise Conflict("This change is undone already.", code="cannot_undo")
    if change.final:
        raise Conflict("What this change removed has been deleted for good.", code="cannot_undo")
    before, after = Plan.model_validate(change.before), Plan.model_validate(change.after)
    was = named_in(before)
    options = {
        key: replaced.reversed_options(getattr(was[key], "options", []), renames)
        for key, renames in change.renamed_options.items()
    }
    copies: dict[Field, list[int]] = {}
    try:
        prepared = prepare(
            workspace,
            Edit(plan=before, base=after, renamed_options=options),
            amend=lambda prepared: copies.update(replaced.put_back(change, prepared)),
        )
    except (Conflict, Invalid) as refusal:
        message = f"A later change is in the way of undoing this one. {refusal.message}"
        raise Conflict(message, code="cannot_undo") from None
    return prepared, copies


def _is_empty(part: Table | Field) -> bool:
    """Whether nothing that a person entered would be lost with it."""
    if isinstance(part, Table):
        return not columns.ids_in(part) and not trash.has_deleted_records(part)
    if part.read_only:
        return True
    return not columns.ids_in(part.table, part) and not trash.has_deleted_records(part.table)
