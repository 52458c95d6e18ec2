"""An import's rows are hidden until it is complete, and again once it is undone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from builder.records import saving, sql
from builder.records.imports.leases import Lease
from builder.records.loading import schemas_of
from builder.records.models import StoredTable, Workspace
from builder.records.schema import Table

PURGED_AT_ONCE = 10_000


def set_hidden(workspace: Workspace, table_ids: list[int], tag: int, hidden: bool) -> list[Table]:
    """Under the workspace's lock. Gives those tables as they are afterwards."""
    for stored in StoredTable.objects.filter(workspace=workspace, pk__in=table_ids):
        others = [each for each in stored.hidden_imports if each != tag]
        stored.hidden_imports = [*others, tag] if hidden else others
        stored.save(update_fields=["hidden_imports"])
    saving.new_version(workspace)
    return [table for table in schemas_of([workspace])[0].tables if table.id in table_ids]


def tagged_ids(table_id: int, tag: int, *, after: int = 0, limit: int = 2**62) -> list[int]:
    found = f"SELECT id FROM obj_{table_id} WHERE id > %s AND import_id = %s"
    return [id for (id,) in sql.fetch(f"{found} ORDER BY id LIMIT %s", [after, tag, limit])]


def purge(lease: Lease) -> None:
    """Delete the hidden rows, a batch to a transaction."""
    for table_id in lease.job.table_ids:
        after: int | None = 0
        while after is not None:
            after = _purge_batch(lease, table_id, after)


@contextmanager
def locked(lease: Lease) -> Iterator[Workspace | None]:
    """The workspace's lock, for clearing up, which needs nobody's permission."""
    with transaction.atomic():
        id, locking = lease.job.workspace_id, Workspace.objects.select_for_update(no_key=True)
        workspace = locking.filter(pk=id).first() if id else None
        lease.save()
        yield workspace


def _purge_batch(lease: Lease, table_id: int, after: int) -> int | None:
    with locked(lease):
        if not StoredTable.objects.filter(pk=table_id).exists():
            return None
        ids = tagged_ids(table_id, lease.job.pk, after=after, limit=PURGED_AT_ONCE)
        test, params = sql.among("id", ids)
        sql.run(f"DELETE FROM obj_{table_id} WHERE {test}", params)
    return ids[-1] if ids else None
