"""Loading schemas, and keeping them for as long as their version lasts."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from builder.records.formulas.calculations import compile_table, with_names
from builder.records.models import StoredField, StoredRule, StoredTable, StoredView, Workspace
from builder.records.schema import Field, Rule, Schema, Table, View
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
        tables[row.pk] = Table(row.pk, schema, row.name, row.slug, row.description, row.is_contact)
        schema.tables.append(tables[row.pk])
    for row in stored_fields:
        fields[row.pk] = _field(row, tables)
        tables[row.table_id].fields.append(fields[row.pk])
    for row in stored_views:
        table = tables[row.table_id]
        table.views.append(View(row.pk, table, row.type, row.name, fields.get(row.group_by_id)))
    for row in stored_rules:
        tables[row.table_id].schema.rules.append(_rule(row, tables, fields))
    for field in fields.values():
        field.formula = field.formula and with_names(field.formula, field.table)
    for table in tables.values():
        compile_table(table)
    return schemas


def _rows(ids: list[UUID]) -> list[list[Any]]:
    """The four queries are repeated if a change was committed between them."""
    versions = Workspace.objects.filter(pk__in=ids).values_list("schema_version")
    after = set(versions.all())
    while True:
        rows: list[list[Any]] = [
            list(StoredTable.objects.filter(workspace__in=ids).order_by("pk")),
            list(StoredField.objects.filter(table__workspace__in=ids).order_by("position")),
            list(StoredView.objects.filter(table__workspace__in=ids).order_by("pk")),
            list(StoredRule.objects.filter(table__workspace__in=ids).order_by("pk")),
        ]
        before, after = after, set(versions.all())
        if before == after:
            return rows


def _field(row: Any, tables: dict[int, Table]) -> Field:
    return Field(
        id=row.pk,
        table=tables[row.table_id],
        name=row.name,
        label=row.label,
        slug=row.slug,
        type=row.type,
        required=row.required,
        messaging=row.messaging,
        options=row.options,
        target=tables.get(row.target_id),
        formula=row.formula,
    )


def _rule(row: Any, tables: dict[int, Table], fields: dict[int, Field]) -> Rule:
    return Rule(
        id=row.pk,
        table=tables[row.table_id],
        name=row.name,
        trigger=row.trigger,
        watched=fields.get(row.watched_id),
        to_value=row.to_value or None,
        action=row.action,
        target=tables.get(row.target_id),
        field=fields.get(row.field_id),
        value=row.value if row.field_id else None,
    )
