from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from builder.records import sql
from builder.records.models import Revision
from builder.records.schema import Table
from studio.live import nudge

# Sent after the commit, with workspace_id, table_id, record_ids and event.
records_changed = Signal()
# Sent in the transaction that erases records, with `erased`, a `traces.Erased`.
# Whoever keeps a copy of them deletes it.
records_erased = Signal()

_held: ContextVar[dict[tuple[Table, str], list[int]] | None] = ContextVar("held", default=None)


def announce(table: Table, record_ids: Sequence[int], event: str) -> None:
    def send() -> None:
        records_changed.send_robust(
            Table,
            workspace_id=table.workspace_id,
            table_id=table.id,
            record_ids=list(record_ids),
            event=event,
        )

    if not record_ids:
        return
    if (held := _held.get()) is not None:
        held[table, event] += record_ids
        return
    transaction.on_commit(send, robust=True)
    announce_table(table)


@contextmanager
def announcing_once() -> Iterator[None]:
    """For a write to many records: one announcement for each table and event."""
    held: dict[tuple[Table, str], list[int]] = defaultdict(list)
    before = _held.set(held)
    try:
        yield
    finally:
        _held.reset(before)
    for (table, event), ids in held.items():
        announce(table, list(dict.fromkeys(ids)), event)


def announce_table(table: Table) -> None:
    """Tell open pages that its records have changed."""
    revisions = Revision._meta.db_table
    sql.run(
        f"INSERT INTO {revisions} (table_id, organisation_id, number) VALUES (%s, %s, 1) "
        f"ON CONFLICT (table_id) DO UPDATE SET number = {revisions}.number + 1",
        [table.id, table.schema.organisation_id],
    )
    nudge(live_group(table.workspace_id))


def announce_structure(workspace_id: UUID) -> None:
    nudge(live_group(workspace_id))


def live_group(workspace_id: UUID) -> str:
    return f"workspace.{workspace_id}"
