"""Running an approved import: all of it appears at once, or none of it does."""

from contextlib import ExitStack, closing

from django.db import transaction
from django.utils import timezone

from builder.records import recalculation, sql
from builder.records.build import build_workspace
from builder.records.changes.actions import change_workspace, current_plan
from builder.records.imports.leases import Lease
from builder.records.imports.loading import hiding
from builder.records.imports.loading.loader import Loader
from builder.records.imports.loading.site import Site
from builder.records.imports.models import Import, Status
from builder.records.imports.planning.bindings import Binding, bind
from builder.records.imports.planning.merging import merged, standalone
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.names import find
from builder.records.plan import Plan
from builder.records.schema import Schema, Table
from builder.records.signals import announce_table
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict
from studio.text import quoted

WORTH_ANALYSING = 5_000
ROWS_TO_A_BUCKET = 5_000


def run(lease: Lease) -> None:
    job = lease.job
    if job.author is None:
        raise Conflict("The person who started this import has left the organisation.")
    plan = Plan.model_validate(job.plan)
    if job.table_ids:  # An earlier worker got this far.
        hiding.purge(lease)
    else:
        _prepare(lease, plan, job.author)
    site = Site(lease, job.author, schemas_of([_lock(job, job.author)])[0])
    bindings = bind(plan, job.sheets, Schema() if job.makes_workspace else site.schema)
    with ExitStack() as stack:
        loaders = [Loader(site, binding, _table(site.schema, binding)) for binding in bindings]
        for loader in loaders:
            stack.enter_context(closing(loader.rejects))
        _add_rows(loaders)
        _finish(site, loaders)


@transaction.atomic
def _lock(job: Import, actor: Member) -> Workspace:
    if job.workspace_id is None:
        raise Conflict("The workspace has been deleted.")
    return lock_workspace(actor, job.workspace_id)


@transaction.atomic
def _prepare(lease: Lease, plan: Plan, actor: Member) -> None:
    """Make the tables, fields and options that are needed, and start hiding the import's rows."""
    job, change = lease.job, None
    if job.makes_workspace:
        whole, key = standalone(plan), f"import {job.uid}"
        workspace = build_workspace(whole, actor=actor, creation_key=key, hidden=True).workspace
    else:
        structure = current_plan(workspace := _lock(job, actor))
        if (whole := merged(structure, plan)) != structure:
            change = change_workspace(workspace, whole, actor=actor)
            workspace.refresh_from_db()
    [schema] = schemas_of([workspace])
    table_ids = [_table(schema, binding).id for binding in bind(plan, job.sheets, Schema())]
    hiding.set_hidden(workspace, table_ids, job.pk, True)
    lease.save(workspace=workspace, table_ids=table_ids, change_id=change and change.pk)


def _table(schema: Schema, binding: Binding) -> Table:
    table = find(schema.tables, binding.spec.name)
    if table is None:
        raise Conflict(f"{quoted(binding.spec.name)} was changed during the import. Try again.")
    return table


def _add_rows(loaders: list[Loader]) -> None:
    """Tables that are linked to go first, so that most links can be made as rows go in."""
    waiting = list(loaders)
    while waiting:
        unfinished = {loader.table for loader in waiting}
        loader = min(waiting, key=lambda each: len(each.targets & unfinished - {each.table}))
        loader.add_rows(unfinished)
        waiting.remove(loader)
    for loader in loaders:
        loader.add_late_links()
        if len(loader.fates) >= WORTH_ANALYSING and not sql.is_sqlite():
            _analyse(loader.table)


@transaction.atomic
def _analyse(table: Table) -> None:
    """PostgreSQL's usual sample, of 30,000 rows, is a tenth of the work of importing 100,000."""
    [(rows,)] = sql.fetch(f"SELECT MAX(id) FROM {table.sql_name}")
    target = min(max((rows or 0) // ROWS_TO_A_BUCKET, 10), 100)
    sql.run(f"SET LOCAL default_statistics_target = {target}")
    sql.run(f"ANALYZE {table.sql_name}")


def _finish(site: Site, loaders: list[Loader]) -> None:
    job = site.lease.job
    with site.writing() as workspace:
        tables = {t.id: t for t in hiding.set_hidden(workspace, job.table_ids, job.pk, False)}
        for loader in loaders:
            # A formula may look at a link that was made late.
            again = recalculation.recalculate if loader.late else recalculation.recalculate_across
            again(tables[loader.table.id], site.region, loader.created)
        for loader in loaders:
            loader.update_rows()
            announce_table(loader.table)
        Workspace.objects.filter(pk=workspace.pk).update(hidden=False)
        outcomes = [loader.outcome() for loader in loaders]
        site.lease.save(
            status=Status.DONE, outcomes=outcomes, finished_at=timezone.now(), written_at=site.now
        )
