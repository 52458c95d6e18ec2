"""Finding, renaming and deleting workspaces. Every member of the organisation may read them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from builder.records import attachments
from builder.records.loading import schemas_of
from builder.records.models import Attachment, StoredTable, Workspace
from builder.records.names import clean_name
from builder.records.schema import Schema, Table
from studio.accounts.models import Member, Role
from studio.errors import Forbidden, NotFound
from studio.lookups import Lookup

MAX_IN_SIDEBAR = 12

Folder = tuple[Workspace, list[StoredTable]]

_shown: Lookup[Workspace] = Lookup(
    lambda: QuerySet(Workspace).filter(hidden=False), "pk", "organisation"
)
_locked: Lookup[Workspace] = Lookup(
    lambda: QuerySet(Workspace).select_for_update(no_key=True), "pk", "organisation"
)

# Each is given the workspace's name and schema, and may refuse.
before_deleting: list[Callable[[str, Schema], None]] = []


def list_workspaces(actor: Member) -> QuerySet[Workspace]:
    shown = Workspace.objects.filter(organisation=actor.organisation_id, hidden=False)
    return shown.order_by("created_at", "pk")


def sidebar(actor: Member, open_id: UUID | None = None) -> list[Folder]:
    """The newest workspaces and the open one, oldest first."""
    listed = list_workspaces(actor)
    shown = list(listed.reverse()[:MAX_IN_SIDEBAR])[::-1]
    if open_id and len(shown) == MAX_IN_SIDEBAR and open_id not in [each.pk for each in shown]:
        shown = [*listed.filter(pk=open_id), *shown]
    return as_folders(shown)


def as_folders(workspaces: Sequence[Workspace]) -> list[Folder]:
    tables = defaultdict(list)
    stored = StoredTable.objects.filter(workspace__in=workspaces, removed_at=None)
    for table in stored.order_by("position", "pk"):
        tables[table.workspace_id].append(table)
    return [(workspace, tables[workspace.pk]) for workspace in workspaces]


def access_workspace(actor: Member, workspace_id: UUID | str, *, edit: bool = False) -> Workspace:
    return _fetch(_shown, actor, workspace_id, edit)


def access_table(
    actor: Member, workspace_id: UUID | str, slug: str, *, edit: bool = False
) -> Table:
    return schemas_of([access_workspace(actor, workspace_id, edit=edit)])[0].table(slug)


def lock_workspace(actor: Member, workspace_id: UUID) -> Workspace:
    """Check for edit access, and wait for other writers until this transaction can be the only one.

    One lock for a workspace means that rules across its tables cannot deadlock, and that no write
    goes by an old structure.
    """
    return _fetch(_locked, actor, workspace_id, True)


def acting_member(workspace: Workspace) -> Member | None:
    """Who owns the records that no member creates: the workspace's maker, or else an owner."""
    members = Member.objects.filter(organisation_id=workspace.organisation_id).order_by("pk")
    maker = members.filter(pk=workspace.creator_id or 0).exclude(role=Role.VIEWER)
    return maker.first() or members.filter(role=Role.OWNER).first()


def rename_workspace(workspace: Workspace, name: str, *, actor: Member) -> Workspace:
    access_workspace(actor, workspace.pk, edit=True)
    workspace.name = clean_name(name, what="The workspace’s name")
    Workspace.objects.filter(pk=workspace.pk).update(name=workspace.name)
    return workspace


def can_delete(workspace: Workspace, actor: Member) -> bool:
    return actor.is_owner or (actor.can_edit and workspace.creator_id == actor.pk)


@transaction.atomic
def delete_workspace(workspace: Workspace, *, actor: Member) -> None:
    """Delete it for good, with its tables, records, history and files."""
    current = lock_workspace(actor, workspace.pk)
    if not can_delete(current, actor):
        raise Forbidden("Only an owner, or the person who made this workspace, can delete it.")
    for check in before_deleting:
        check(current.name, schemas_of([current])[0])
    attachments.release(Attachment.objects.filter(table__workspace=current))
    current.delete()


def _fetch(among: Lookup[Workspace], actor: Member, id: UUID | str, edit: bool) -> Workspace:
    try:
        workspace = among.find(pk=UUID(str(id)), organisation=actor.organisation_id)
    except ValueError:
        workspace = None
    if workspace is None:
        raise NotFound("There is no such workspace.")
    if edit:
        actor.require_editor()
    return workspace
