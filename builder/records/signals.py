from collections.abc import Sequence

from django.db import transaction
from django.dispatch import Signal

from builder.records.schema import Table

# Sent after the commit, with workspace_id, table_id, record_ids and event.
records_changed = Signal()


def announce(table: Table, record_ids: Sequence[int], event: str) -> None:
    def send() -> None:
        records_changed.send_robust(
            Table,
            workspace_id=table.workspace_id,
            table_id=table.id,
            record_ids=list(record_ids),
            event=event,
        )

    if record_ids:
        transaction.on_commit(send, robust=True)
