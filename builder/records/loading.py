"""Loading schemas, and keeping them for as long as their version lasts."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from builder.records.models import StoredField, StoredRule, StoredTable, StoredView, Workspace
from builder.records.schema import Field, Schema, Table
from builder.records.stored.formulas import read_formulas
from builder.records.stored.rules import rule_from
from builder.records.stored.tables import field_from, table_from
from builder.records.stored.views import view_from
from studio.errors import NotFound

CACHED_SCHEMAS = 1_000

_cache: OrderedDict[UUID, Schema] = OrderedDict()
_cache_lock = threading.Lock()


def schema_of(workspace: Workspace) -> Schema:
    """The structure as it is now, however long ago `workspace` was fetched."""
    current = Workspace.objects.filter(pk=workspace.pk).first()
    if current is None:
        raise NotFound("There is no such workspace.")
    return schemas_of([current])[0]


def schemas_of(workspaces: Sequence[Workspace]) -> list[Schema]:
    """For workspaces that were just fetched. It takes no query when all of them are cached."""
    with _cache_lock:
        found = {w.pk: _cache.get(w.schema_version) for w in workspaces}
    if missing := [workspace for workspace in workspaces if found[workspace.pk] is None]:
        found.update(load(missing))
    schemas = [schema for workspace in workspaces if (schema := found[workspace.pk])]
    with _cache_lock:
        for workspace, schema in zip(workspaces, schemas, strict=True):
            _cache[workspace.schema_version] = schema
            _cache.move_to_end(workspace.schema_version)
        while len(_cache) > CACHED_SCHEMAS:
            _cache.popitem(last=False)
    return schemas


def load(workspaces: Sequence[Workspace]) -> dict[UUID, Schema]:
    """New copies, which the caller may change."""
    schemas = {w.pk: Schema(w.pk, w.organisation_id) for w in workspaces}
    stored_tables, stored_fields, stored_views, stored_rules = _rows(list(schemas))
    tables: dict[int, Table] = {}
    fields: dict[int, Field] = {}
    for row in stored_tables:
        schema = schemas[row.workspace_id]
        if row.removed_at:
            schema.reserved_slugs.add(row.slug)
        else:
            tables[row.pk] = table_from(row, schema)
            schema.tables.append(tables[row.pk])
    for row in stored_fields:
        if row.removed_at:
            tables[row.table_id].reserved_slugs.add(row.slug)
        else:
            fields[row.pk] = field_from(row, tables)
            tables[row.table_id].fields.append(fields[row.pk])
    for schema in schemas.values():
        read_formulas(schema)
    for row in stored_views:
        tables[row.table_id].views.append(view_from(row, tables, fields))
    for row in stored_rules:
        tables[row.table_id].schema.rules.append(rule_from(row, tables, fields))
    return schemas


def _rows(ids: list[UUID]) -> list[list[Any]]:
    """The four queries are repeated if a change was committed between them."""
    versions = Workspace.objects.filter(pk__in=ids).values_list("schema_version")
    in_tables = {"table__workspace__in": ids, "table__removed_at": None}
    queries = [
        StoredTable.objects.filter(workspace__in=ids),
        StoredField.objects.filter(**in_tables),
        StoredView.objects.filter(**in_tables, removed_at=None),
        StoredRule.objects.filter(**in_tables, removed_at=None),
    ]
    after = set(versions.all())
    while True:
        rows: list[list[Any]] = [list(query.order_by("position", "pk")) for query in queries]
        before, after = after, set(versions.all())
        if before == after:
            return rows
