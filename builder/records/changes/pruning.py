"""A plan without some of its parts, and without whatever cannot do without them."""

from collections.abc import Container

from builder.records.plan import Plan
from builder.records.validation import plan_problems


def without(plan: Plan, keys: Container[str | None]) -> Plan:
    plan = plan.model_copy(deep=True)
    plan.objects = [table for table in plan.objects if table.key not in keys]
    plan.relations = [link for link in plan.relations if link.key not in keys]
    for table in plan.objects:
        table.fields = [field for field in table.fields if field.key not in keys]
    return pruned(plan)


def pruned(plan: Plan) -> Plan:
    """Take out each link, formula, view and rule that does not work. Other faults stay."""
    while any(_take_out(plan, problem.path) for problem in plan_problems(plan)):
        pass
    return plan


def _take_out(plan: Plan, path: tuple[str | int, ...]) -> bool:
    match path:
        case ("relations" | "automations" as part, int(place)):
            del getattr(plan, part)[place]
        case ("objects", int(table), "views", int(place)):
            del plan.objects[table].views[place]
        case ("objects", int(table), "fields", int(place)):
            field = plan.objects[table].fields[place]
            if not (field.formula or field.source_object):
                return False
            del plan.objects[table].fields[place]
        case _:
            return False
    return True
