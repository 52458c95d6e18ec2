"""The places where one part of a plan names another, and pointing them at new names.

These functions change the plan that they are given.
"""

from collections.abc import Iterator

from builder.records.formulas import syntax
from builder.records.names import fold
from builder.records.plan import (
    Plan,
    PlanAction,
    PlanAutomation,
    PlanObject,
    PlanRelation,
    PlanTrigger,
)
from builder.workspaces.card.words import Column, formula_with_names

Renames = dict[str, str]  # New names, by the folded old ones.


def same(name: str | None, other: str | None) -> bool:
    return fold(name or "") == fold(other or "")


def links_from(plan: Plan, table: PlanObject) -> list[PlanRelation]:
    return [link for link in plan.relations if same(link.source_object, table.name)]


def columns_of(plan: Plan, table: PlanObject) -> list[Column]:
    """A table's fields and links, which share one set of names."""
    return [*table.fields, *links_from(plan, table)]


def target_of(column: Column) -> str | None:
    return column.target_object if isinstance(column, PlanRelation) else column.source_object


def rule_parts(
    plan: Plan, table: PlanObject
) -> Iterator[tuple[PlanAutomation, PlanTrigger | PlanAction]]:
    """The triggers and actions whose `field` is one of this table's."""
    for rule in plan.automations:
        if same(rule.object, table.name):
            yield rule, rule.trigger
        creates = rule.action.type == "create_record"
        changed = rule.action.target_object if creates else rule.object
        if not rule.action.link and same(changed, table.name):
            yield rule, rule.action


def repoint_tables(plan: Plan, renames: Renames) -> None:
    def new(name: str) -> str:
        return renames.get(fold(name), name)

    for link in plan.relations:
        link.source_object, link.target_object = new(link.source_object), new(link.target_object)
    for table in plan.objects:
        for field in table.fields:
            field.source_object = field.source_object and new(field.source_object)
    for rule in plan.automations:
        rule.object = new(rule.object)
        rule.action.target_object = rule.action.target_object and new(rule.action.target_object)


def repoint_columns(plan: Plan, table: PlanObject, renames: Renames) -> None:
    """Call this while the fields still have their old names and labels."""

    def new(name: str) -> str:
        return renames.get(fold(name), name)

    for field in table.fields:
        if field.formula:
            field.formula = syntax.rewrite(formula_with_names(table, field.formula), new)
    for row in table.sample_rows:
        cells = {new(name): value for name, value in row.items()}
        row.clear()
        row.update(cells)
    for view in table.views:
        view.group_by = view.group_by and new(view.group_by)
    for _, part in rule_parts(plan, table):
        part.field = part.field and new(part.field)
