"""Where an import writes, and the transaction that each of its writes takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db import transaction
from django.utils import timezone

from builder.records.imports.leases import Lease
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.schema import Schema, Table
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict
from studio.text import quoted


@dataclass
class Site:
    lease: Lease
    actor: Member
    schema: Schema
    now: datetime = field(default_factory=timezone.now)
    rows_done: int = 0
    updates: int = 0
    # For each table of an export: the ids of its rows, by their ids in the file.
    renumbered: dict[int, dict[str, int]] = field(default_factory=dict)

    @cached_property
    def region(self) -> Region:
        return Region.of(self.actor.organisation)

    @property
    def tag(self) -> int:
        return self.lease.job.pk

    @contextmanager
    def writing(self) -> Iterator[Workspace]:
        with transaction.atomic():
            workspace = lock_workspace(self.actor, self.schema.workspace_id)
            self.lease.save(rows_done=self.rows_done)
            self._require_same_tables(schemas_of([workspace])[0])
            yield workspace

    def _require_same_tables(self, current: Schema) -> None:
        if current is self.schema:
            return
        shapes = {table.id: _shape(table) for table in current.tables}
        for table in self.schema.tables:
            if table.id in self.lease.job.table_ids and shapes.get(table.id) != _shape(table):
                raise Conflict(f"{quoted(table.name)} was changed during the import. Try again.")


def _shape(table: Table) -> object:
    fields = {f.id: (f.type, f.options, f.formula, f.target and f.target.id) for f in table.fields}
    return table.title.id, fields
