"""An import's plan as a structure to build, or as a change to the workspace that it goes into."""

from collections.abc import Mapping

from builder.records.imports.planning.bindings import Binding
from builder.records.imports.planning.questions import REJECT
from builder.records.imports.planning.tables import with_new_options
from builder.records.names import find
from builder.records.plan import Plan, PlanField, PlanObject


def without_declined_options(bindings: list[Binding], answers: Mapping[str, str]) -> None:
    for bound in (bound for binding in bindings for bound in binding.columns):
        declined = answers.get(bound.question_id("options")) == REJECT
        if declined and bound.field and isinstance(bound.part, PlanField):
            bound.part.options = list(bound.field.options)


def standalone(plan: Plan) -> Plan:
    """For a new workspace, without the keys that tie it to the sheets."""
    whole = plan.model_copy(deep=True)
    for part in (*whole.objects, *whole.relations):
        part.key = None
    return whole


def merged(structure: Plan, plan: Plan) -> Plan:
    """The structure with what the import adds to it. Nothing in it is changed or removed."""
    whole, plan = structure.model_copy(deep=True), plan.model_copy(deep=True)
    for spec in plan.objects:
        for field in spec.fields:
            field.key = None
        if table := find(whole.objects[: len(structure.objects)], spec.name):
            _extend(table, spec)
        else:
            whole.objects.append(spec.model_copy(update={"key": None}))
    for link in plan.relations:
        table = find(whole.objects, link.source_object)
        built = [each for each in whole.relations if table and each.source_object == table.name]
        if not find(built, link.name):
            whole.relations.append(link.model_copy(update={"key": None}))
    whole.automations += plan.automations
    return whole


def _extend(table: PlanObject, spec: PlanObject) -> None:
    for field in spec.fields:
        built = find(table.fields, field.name)
        if built is None:
            table.fields.append(field)
        elif built.options:
            built.options = with_new_options(built.options, field.options)
