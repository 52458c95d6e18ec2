"""What editors do with a workspace's inbox."""

from django.db import transaction

from builder.records.inbox import fields, filing
from builder.records.inbox.limits import MAX_SECRET
from builder.records.inbox.models import Inbox, new_token
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.schema import Schema, Table
from builder.records.workspaces import access_workspace, lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid
from studio.outbound import signing
from studio.outbound.secrets import seal
from studio.text import clean_text, quoted


def inbox_of(workspace: Workspace, *, actor: Member) -> Inbox:
    """Unsaved, if it has never been switched on."""
    access_workspace(actor, workspace.pk, edit=True)
    return Inbox.objects.filter(workspace=workspace).first() or Inbox(workspace=workspace)


def contact_tables(inbox: Inbox, schema: Schema) -> list[Table]:
    """The one that it uses comes first."""
    tables = [table for table in schema.tables if table.is_contact]
    return sorted(tables, key=lambda table: table.id != inbox.table_id)


@transaction.atomic
def switch_on(
    workspace: Workspace, slug: str = "", *, add_fields: bool = True, actor: Member
) -> Inbox:
    """Adds a table of people if there is none, and Provider ID even without `add_fields`."""
    workspace = lock_workspace(actor, workspace.pk)
    inbox, [schema] = inbox_of(workspace, actor=actor), schemas_of([workspace])
    table = schema.table(slug) if slug else next(iter(contact_tables(inbox, schema)), None)
    if table and not table.is_contact:
        raise Invalid(f"{quoted(table.name)} is not a table of people.")
    missing = fields.missing_from(table, inbox.field_ids) if table else fields.FILLED.values()
    wanted = [spec for spec in missing if add_fields or spec.name == "provider_id"]
    if wanted or table is None:
        table = fields.add(workspace, table, wanted, actor=actor)
    found = fields.found_in(table, inbox.field_ids)
    if "provider_id" not in found:
        raise Invalid(f"Provider ID in {quoted(table.name)} must be a text field. Change its type.")
    inbox.enabled, inbox.table_id = True, table.id
    inbox.field_ids = {name: field.id for name, field in found.items()}
    inbox.save(update_fields=["enabled", "table", "field_ids"] if inbox.pk else None)
    return inbox


def switch_off(workspace: Workspace, *, actor: Member) -> None:
    Inbox.objects.filter(pk=inbox_of(workspace, actor=actor).pk).update(enabled=False)


def set_meta_secrets(
    workspace: Workspace,
    *,
    app_secret: str | None = None,
    instagram_secret: str | None = None,
    actor: Member,
) -> None:
    """None keeps a secret, and an empty one removes it."""
    inbox, changes = _saved(workspace, actor), {}
    given = {"sealed_app_secret": app_secret, "sealed_instagram_secret": instagram_secret}
    for column, secret in given.items():
        if secret is not None:
            secret = clean_text(secret, what="The secret", limit=MAX_SECRET, required=False)
            changes[column] = secret and seal(secret)
    Inbox.objects.filter(pk=inbox.pk).update(**changes)


def replace_signing_secret(workspace: Workspace, *, actor: Member) -> str:
    """This is the only time that it can be read."""
    inbox, secret = _saved(workspace, actor), signing.new_secret()
    Inbox.objects.filter(pk=inbox.pk).update(sealed_signing_secret=seal(secret))
    return secret


def replace_addresses(workspace: Workspace, *, actor: Member) -> None:
    inbox = _saved(workspace, actor)
    Inbox.objects.filter(pk=inbox.pk).update(token=new_token(), verify_token=new_token())


def retry_waiting(workspace: Workspace, *, actor: Member) -> int:
    """Returns how many have a contact now."""
    inbox, filed = _saved(workspace, actor), 0
    for id in list(filing.waiting(inbox).values_list("pk", flat=True)):
        with transaction.atomic():
            lock_workspace(actor, workspace.pk)
            if message := filing.waiting(inbox).filter(pk=id).first():
                filed += filing.file(inbox, [message])
    return filed


def discard_waiting(workspace: Workspace, *, actor: Member) -> int:
    return filing.waiting(_saved(workspace, actor)).delete()[0]


def _saved(workspace: Workspace, actor: Member) -> Inbox:
    inbox = inbox_of(workspace, actor=actor)
    if inbox.pk is None:
        raise Conflict("Switch messages on first.")
    return inbox
