from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from builder.records import revisions
from builder.records.schema import Table
from studio.live import nudge

# Sent after the commit, with workspace_id, table_id, record_ids and event.
records_changed = Signal()
# Sent in the transaction that erases records, with `erased`, a `traces.Erased`.
# Whoever keeps a copy of them deletes it.
records_erased = Signal()
# Sent in the transaction that creates or changes a record, with `record` and `before`: its values
# until then, or None if it is new. It is on the path of every write, so a receiver must be quick.
record_written = Signal()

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
    announce_table(table, record_ids)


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


def announce_table(table: Table, record_ids: Sequence[int] = ()) -> None:
    """Tell open pages that its records have changed: these, or any."""
    revisions.note(table, record_ids)
    nudge(live_group(table.workspace_id))


def announce_structure(workspace_id: UUID) -> None:
    nudge(live_group(workspace_id))


def live_group(workspace_id: UUID) -> str:
    return f"workspace.{workspace_id}"
