from typing import Any

from builder.records.formulas.calculations import stored_form, with_names
from builder.records.formulas.compiler import compile_condition
from builder.records.models import StoredRule
from builder.records.rules import texts
from builder.records.schema import Field, Rule, Table


def rule_from(row: Any, tables: dict[int, Table], fields: dict[int, Field]) -> Rule:
    table = tables[row.table_id]
    only_if = row.only_if and with_names(row.only_if, table)
    return Rule(
        id=row.pk,
        table=table,
        name=row.name,
        trigger=row.trigger,
        watched=fields.get(row.watched_id),
        to_value=row.to_value or None,
        action=row.action,
        target=tables.get(row.target_id),
        field=fields.get(row.field_id),
        value=row.value if row.field_id else None,
        enabled=row.enabled,
        only_if=only_if,
        condition=compile_condition(only_if, table) if only_if else None,
        offset_days=row.offset_days,
        hour=row.hour,
        link=fields.get(row.link_id),
        to=texts.with_names(row.to, fields),
        subject=texts.with_names(row.subject, fields),
        body=texts.with_names(row.body, fields),
        url=row.url,
    )


def rule_row(rule: Rule) -> StoredRule:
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
        enabled=rule.enabled,
        only_if=stored_form(rule.only_if, rule.table),
        offset_days=rule.offset_days,
        hour=rule.hour,
        link_id=_id(rule.link),
        to=texts.with_ids(rule.to, rule.table),
        subject=texts.with_ids(rule.subject, rule.table),
        body=texts.with_ids(rule.body, rule.table),
        url=rule.url,
    )


def _id(part: Table | Field | None) -> int | None:
    return part.id if part else None
