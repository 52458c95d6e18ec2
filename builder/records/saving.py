"""Saving the parts of a drafted schema. A new one gets its real id."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from builder.records.models import StoredField, StoredRule, StoredTable, StoredView, Workspace
from builder.records.schema import Field, Rule, Schema, Table, View
from builder.records.stored.formulas import stored_formula
from builder.records.stored.rules import rule_row
from builder.records.stored.tables import field_row, table_row
from builder.records.stored.views import view_row

Part = Table | Field | View | Rule


class Kind(NamedTuple):
    model: Any
    row: Callable[[Any], Any]
    lists: Sequence[Sequence[Part]]  # Each is in the order to be stored.


def kinds_in(schema: Schema) -> Iterator[Kind]:
    """Each kind comes after those that it refers to."""
    yield Kind(StoredTable, table_row, [schema.tables])
    yield Kind(StoredField, field_row, [table.fields for table in schema.tables])
    yield Kind(StoredView, view_row, [table.views for table in schema.tables])
    yield Kind(StoredRule, rule_row, [schema.rules])


def save_new_parts(schema: Schema, workspace: Workspace) -> None:
    schema.workspace_id, schema.organisation_id = workspace.pk, workspace.organisation_id
    calculations = [field for field in schema.fields if field.id < 0 and field.formula]
    for kind in kinds_in(schema):
        extended = [parts for parts in kind.lists if any(part.id < 0 for part in parts)]
        places = {part: place for parts in extended for place, part in enumerate(parts)}
        moved = [kind.model(pk=part.id, position=at) for part, at in places.items() if part.id > 0]
        kind.model.objects.bulk_update(moved, ["position"], batch_size=200)
        _insert(kind, places, workspace)
    formulas = [StoredField(pk=f.id, formula=stored_formula(f)) for f in calculations]
    StoredField.objects.bulk_update(formulas, ["formula"], batch_size=200)


def new_version(workspace: Workspace) -> None:
    """Call it under the workspace's lock after any write to a stored part, or caches miss it."""
    workspace.schema_version = uuid.uuid4()
    Workspace.objects.filter(pk=workspace.pk).update(schema_version=workspace.schema_version)


def _insert(kind: Kind, places: dict[Part, int], workspace: Workspace) -> None:
    """In the order in which they were drafted, which their ids then keep."""
    parts = sorted((part for part in places if part.id < 0), key=lambda part: -part.id)
    rows = [kind.row(part) for part in parts]
    for part, row in zip(parts, rows, strict=True):
        row.organisation_id, row.position = workspace.organisation_id, places[part]
    kind.model.objects.bulk_create(rows)
    for part, row in zip(parts, rows, strict=True):
        part.id = row.pk
