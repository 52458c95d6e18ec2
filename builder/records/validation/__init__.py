"""Deciding, without a database, whether a plan can be built.

A plan is checked by drafting the very schema that would be built, so the two cannot disagree.
"""

from typing import Any

from pydantic import ValidationError

from builder.records import limits
from builder.records.names import clean_name
from builder.records.plan import Plan, PlanObject
from builder.records.schema import Table
from builder.records.validation import automations, formulas, sample_rows, structure, views
from builder.records.validation.draft import Draft, Problem, refuse
from studio.text import clean_text, quoted

__all__ = [
    "Draft",
    "Problem",
    "add_detail",
    "add_plan",
    "check_plan",
    "draft_of",
    "parse_plan",
    "plan_problems",
]


def parse_plan(data: Any) -> Plan:
    try:
        return Plan.model_validate(data)
    except ValidationError as error:
        raise refuse([_shape_problem(each) for each in error.errors()]) from None


def plan_problems(plan: Plan) -> list[Problem]:
    return draft_of(plan).problems


def check_plan(plan: Plan) -> None:
    draft_of(plan).check()


def draft_of(plan: Plan, draft: Draft | None = None) -> Draft:
    draft = draft or Draft()
    with draft.at("template_name"):
        clean_name(plan.template_name, what="The workspace’s name")
    with draft.at("category"):
        clean_name(plan.category, what="The category", required=False)
    with draft.at("description"):
        limit = limits.MAX_DESCRIPTION
        clean_text(plan.description, what="The description", limit=limit, required=False)
    if not plan.objects:
        draft.report(("objects",), "A workspace needs at least one table.")
    add_plan(draft, plan)
    return draft


def add_plan(draft: Draft, plan: Plan) -> None:
    """Add a plan's tables, links and rules to whatever the draft holds already."""
    schema = draft.schema
    for part, things, count, limit in (
        ("objects", "tables", len(schema.tables) + len(plan.objects), limits.MAX_OBJECTS),
        ("relations", "links", len(schema.relations) + len(plan.relations), limits.MAX_RELATIONS),
        ("automations", "rules", len(schema.rules) + len(plan.automations), limits.MAX_RULES),
    ):
        draft.count((part,), "The workspace", count, things, limit)

    # Past a limit nothing more is looked at, which bounds the work.
    tables = [
        (("objects", index), spec, structure.add_table(draft, ("objects", index), spec))
        for index, spec in enumerate(plan.objects[: limits.MAX_OBJECTS])
    ]
    relations = plan.relations[: limits.MAX_RELATIONS]
    for path, spec, table in tables:
        structure.add_fields(draft, path, spec, table, relations)
    for index, relation in enumerate(relations):
        structure.add_relation(draft, ("relations", index), relation)
    formulas.add_formulas(draft)
    for path, spec, table in tables:
        views.add_views(draft, path, spec.views, table)
    sample_rows.add_samples(draft, tables)
    for index, automation in enumerate(plan.automations[: limits.MAX_RULES]):
        automations.add_rule(draft, ("automations", index), automation)
    automations.recheck_built_rules(draft, ("relations",))


def add_detail(draft: Draft, spec: PlanObject, table: Table) -> None:
    """Add fields, views and sample rows to a table that the draft holds already."""
    path = ("objects", 0)
    structure.add_fields(draft, path, spec, table, [])
    formulas.add_formulas(draft)
    views.add_views(draft, path, spec.views, table)
    sample_rows.add_samples(draft, [(path, spec, table)])
    automations.recheck_built_rules(draft, path)


def _shape_problem(error: Any) -> Problem:
    path, message = tuple(error["loc"]), error["msg"]
    if len(path) > 5 and path[2] == "sample_rows":  # Pydantic reports each type that it tried.
        path, message = path[:5], "Input should be text, a number, true, false or a list of text"
    place = "plan" + "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in path)
    if error["type"] == "missing":
        return Problem(path, f"{quoted(place, 200)} is missing.")
    if error["type"] == "model_type":
        message = "Input should be a JSON object"
    return Problem(path, f"{quoted(place, 200)} {message.removeprefix('Input ')}.")
