from typing import Any

from builder.records.models import StoredRule
from builder.records.schema import Field, Rule, Table


def rule_from(row: Any, tables: dict[int, Table], fields: dict[int, Field]) -> Rule:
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
    )


def _id(part: Table | Field | None) -> int | None:
    return part.id if part else None
