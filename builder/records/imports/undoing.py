"""Undoing an import. Whatever anyone has done since stays, and so does all that it needs."""

from contextlib import ExitStack

from django.db import transaction

from builder.records import recalculation, sql
from builder.records.changes.models import StructureChange
from builder.records.imports import limits
from builder.records.imports.access import lock_import
from builder.records.imports.loading import hiding, overwriting
from builder.records.imports.loading.converters import stored_moment
from builder.records.imports.models import Import, Status
from builder.records.imports.tasks import start
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.schema import Field, Schema, Table
from builder.records.signals import announce_table
from builder.records.workspaces import can_delete, lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict

BATCH = 5_000


@transaction.atomic
def undo_import(job: Import, *, actor: Member) -> Import:
    """Its records vanish at once. A worker then deletes them, and what was built for them."""
    actor.require_editor()
    workspace = lock_workspace(actor, job.workspace_id) if job.workspace_id else None
    job = lock_import(actor, job.uid)
    if not (job.can_undo and workspace and job.written_at):
        raise Conflict(f"Only a finished import can be undone, for {limits.UNDO_DAYS} days.")
    [schema] = schemas_of([workspace])
    tables = [table for table in schema.tables if table.id in job.table_ids]
    region, made_at = Region.of(actor.organisation), stored_moment(job.written_at)
    job.kept = sum(_put_back(job, table, made_at, region) for table in tables)
    job.kept += _keep_what_is_in_use(schema, tables, job.pk)
    with ExitStack() as stack:
        for table in tables:
            ids = hiding.tagged_ids(table.id, job.pk)
            stack.enter_context(recalculation.removing(table, ids, region))
            announce_table(table)
        hidden = hiding.set_hidden(workspace, job.table_ids, job.pk, True)
    if job.kept or _worked_in_since(job, workspace, hidden, made_at):
        job.change_id = None
    elif job.makes_workspace and can_delete(workspace, actor):
        Workspace.objects.filter(pk=workspace.pk).update(hidden=True)
    job.status, job.undone_by = Status.UNDONE, actor
    start(job)
    return job


def _put_back(job: Import, table: Table, made_at: str, region: Region) -> int:
    overwrites, kept = job.overwrites.filter(table_id=table.id).order_by("-pk"), 0
    while batch := list(overwrites[:BATCH]):
        # Two sheets may have updated one record. The later update is taken back first.
        firsts = list({each.record_id: each for each in reversed(batch)}.values())
        kept += overwriting.put_back(table, firsts, made_at, region)
        test, params = sql.among("id", [each.pk for each in firsts])
        sql.run(f"DELETE FROM {overwrites.model._meta.db_table} WHERE {test}", params)
    return kept


def _keep_what_is_in_use(schema: Schema, tables: list[Table], tag: int) -> int:
    """Take the tag off records that were edited, and then off those that others link to."""
    kept = sum(_untag(table, tag, "updated_at <> created_at") for table in tables)
    links = [link for table in tables for link in schema.links_to(table)]
    while more := sum(_untag(link.linked, tag, f"id IN ({_reached(link, tag)})") for link in links):
        kept += more
    return kept


def _reached(link: Field, tag: int) -> str:
    staying = f"FROM {link.table.sql_name} WHERE COALESCE(import_id, 0) <> {tag}"
    staying += f" AND {link.table.visible()}"
    if link.many:
        return f"SELECT target_id FROM {link.junction} WHERE source_id IN (SELECT id {staying})"
    return f"SELECT {link.column} {staying}"


def _untag(table: Table, tag: int, test: str) -> int:
    statement = f"UPDATE {table.sql_name} SET import_id = NULL WHERE import_id = %s AND {test}"
    return len(sql.fetch(f"{statement} RETURNING id", [tag]))


def _worked_in_since(job: Import, workspace: Workspace, tables: list[Table], made_at: str) -> bool:
    if job.makes_workspace:
        others = Import.objects.filter(workspace=workspace, status=Status.RUNNING)
        if others or StructureChange.objects.filter(workspace=workspace, undone_at=None).exists():
            return True
        tables = schemas_of([workspace])[0].tables
    newer = "SELECT 1 FROM {} WHERE updated_at > %s AND {} LIMIT 1"
    return any(sql.fetch(newer.format(t.sql_name, t.visible()), [made_at]) for t in tables)
