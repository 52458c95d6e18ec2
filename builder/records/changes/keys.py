"""Keys, by which a part is the same part in two plans, whatever it is called."""

import hashlib
from collections.abc import Sequence
from typing import Any

from builder.records.names import find, fold
from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation
from builder.records.schema import Field, Table
from studio.errors import Invalid
from studio.text import quoted

Column = PlanField | PlanRelation


def key_of(part: Table | Field) -> str:
    return part.slug if isinstance(part, Table) else f"{part.table.slug}.{part.slug}"


def version_of(plan: Plan) -> str:
    return hashlib.sha256(plan.model_dump_json().encode()).hexdigest()[:16]


def named_in(plan: Plan) -> dict[str, PlanObject | Column]:
    """What other parts refer to by name: the tables, fields and links."""
    fields = [field for table in plan.objects for field in table.fields]
    specs: list[PlanObject | Column] = [*plan.objects, *fields, *plan.relations]
    return {spec.key: spec for spec in specs if spec.key}


def keys_in(plan: Plan) -> set[str]:
    others = [*plan.automations, *(view for table in plan.objects for view in table.views)]
    return {*named_in(plan), *(spec.key for spec in others if spec.key)}


def columns_of(plan: Plan, table: PlanObject) -> list[Column]:
    links = [link for link in plan.relations if fold(link.source_object) == fold(table.name)]
    return [*table.fields, *links]


def keyed(plan: Plan, current: Plan) -> Plan:
    """A copy where each part has a key. One with none is the current part of its name, or new."""
    plan = plan.model_copy(deep=True)
    _fill(plan.objects, current.objects, "table")
    tables = {table.key: table for table in current.objects}
    for table in plan.objects:
        was = tables.get(table.key) or PlanObject(name="")
        _fill(columns_of(plan, table), columns_of(current, was), f"{table.key} field")
        table.views = table.views or [view.model_copy(deep=True) for view in was.views]
        _fill(table.views, was.views, f"{table.key} view")
    _fill(plan.relations, [], "link")
    _fill(plan.automations, current.automations, "rule")
    fields = [field for table in plan.objects for field in table.fields]
    _require_distinct([*plan.objects, *fields, *plan.relations])
    _require_distinct([view for table in plan.objects for view in table.views])
    _require_distinct(plan.automations)
    return plan


def _fill(specs: Sequence[Any], current: Sequence[Any], within: str) -> None:
    for place, spec in enumerate(specs):
        if not spec.key:
            taken = {other.key for other in specs}
            was = find([other for other in current if other.key not in taken], spec.name)
            spec.key = was.key if was else f"new {within} {place} {spec.name!a}"


def _require_distinct(specs: Sequence[Any]) -> None:
    seen = set()
    for spec in specs:
        if spec.key in seen:
            message = f"The key {quoted(spec.key)} is used twice. Give a new part no key."
            raise Invalid(message, code="invalid_plan")
        seen.add(spec.key)
