"""Saving the new parts of a drafted schema, each of which gets its real id."""

from collections.abc import Sequence
from typing import Any

from builder.records.formulas.calculations import with_ids
from builder.records.models import StoredField, StoredRule, StoredTable, StoredView, Workspace
from builder.records.schema import Field, Rule, Schema, Table, View

Part = Table | Field | View | Rule


def save_new_parts(schema: Schema, workspace: Workspace) -> None:
    tables, fields = _new(schema.tables), _new(schema.fields)
    views, rules = _new([v for t in schema.tables for v in t.views]), _new(schema.rules)
    extended = {field.table for field in fields} - set(tables)
    moved = [field for table in extended for field in table.fields if field.id > 0]

    _insert(workspace, tables, [_table_row(table, workspace) for table in tables])
    _insert(workspace, fields, [_field_row(field) for field in fields])
    _insert(workspace, views, [_view_row(view) for view in views])
    _insert(workspace, rules, [_rule_row(rule) for rule in rules])

    formulas = [StoredField(pk=f.id, formula=with_ids(f)) for f in fields if f.formula]
    StoredField.objects.bulk_update(formulas, ["formula"], batch_size=200)
    places = [StoredField(pk=f.id, position=f.table.fields.index(f)) for f in moved]
    StoredField.objects.bulk_update(places, ["position"], batch_size=200)


def _new(parts: Sequence[Part]) -> list[Any]:
    """In the order in which they were drafted, which their ids then keep."""
    return sorted((part for part in parts if part.id < 0), key=lambda part: -part.id)


def _insert(workspace: Workspace, parts: list[Part], rows: list[Any]) -> None:
    for row in rows:
        row.organisation_id = workspace.organisation_id
    if rows:
        type(rows[0]).objects.bulk_create(rows)
    for part, row in zip(parts, rows, strict=True):
        part.id = row.pk


def _id(part: Part | None) -> int | None:
    return part.id if part else None


def _table_row(table: Table, workspace: Workspace) -> StoredTable:
    return StoredTable(
        workspace=workspace,
        name=table.name,
        slug=table.slug,
        description=table.description,
        is_contact=table.is_contact,
    )


def _field_row(field: Field) -> StoredField:
    return StoredField(
        table_id=field.table.id,
        position=field.table.fields.index(field),
        name=field.name,
        label=field.label,
        slug=field.slug,
        type=field.type,
        required=field.required,
        messaging=field.messaging,
        options=field.options,
        target_id=_id(field.target),
    )


def _view_row(view: View) -> StoredView:
    return StoredView(
        table_id=view.table.id, type=view.type, name=view.name, group_by_id=_id(view.group_by)
    )


def _rule_row(rule: Rule) -> StoredRule:
    return StoredRule(
        table_id=rule.table.id,
        name=rule.name,
        trigger=rule.trigger,
        watched_id=_id(rule.watched),
        to_value=rule.to_value or "",
        action=rule.action,
        target_id=_id(rule.target),
        field_id=_id(rule.field),
        value=rule.value or "",
    )
