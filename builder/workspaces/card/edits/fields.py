from collections.abc import Sequence

from builder.records.fields import FIELD_TYPES
from builder.records.formulas import syntax
from builder.records.plan import Plan, PlanField, PlanObject
from builder.workspaces.card.edits.naming import relabel
from builder.workspaces.card.edits.options import carry_options
from builder.workspaces.card.edits.repairs import drop_cells
from builder.workspaces.card.edits.revision import Edited, Revision, blaming
from builder.workspaces.card.references import rule_parts, same
from builder.workspaces.card.words import (
    field_meant,
    formula_with_names,
    label_of,
)
from studio.errors import Invalid
from studio.text import counted, listed

# The one further setting that a type needs.
SETTINGS = {
    "select": "options",
    "multi_select": "options",
    "calculation": "formula",
    "smart_catalog": "source",
}


def save_field(
    plan: Plan,
    table_place: int,
    place: int | None,
    *,
    label: str,
    type: str,
    required: bool = False,
    options: Sequence[str] = (),
    formula: str = "",
    source: str = "",
    renamed_options: dict[str, str] | None = None,
) -> Edited:
    """Of `options`, `formula` and `source`, only the one that the type needs is read.

    Without `renamed_options`, an option that is typed over counts as renamed.
    """
    revision = Revision(plan)
    table = revision.plan.objects[table_place]
    with blaming("type"):
        if type not in FIELD_TYPES:
            raise Invalid("Choose a type.")
    if place is None:
        place = len(table.fields)
        table.fields.append(PlanField(name="", type=type))
    field, setting = table.fields[place], SETTINGS.get(type, "type")
    with blaming("label"):
        relabel(revision.plan, table, field, label)

    retyped = field.type != type
    if retyped:
        _retype(revision, table, field, type)
    if setting == "options":
        carry_options(revision, table, field, list(options), renamed_options)
    field.required = required and not FIELD_TYPES[type].read_only
    field.options = list(options) if setting == "options" else []
    field.formula = formula_with_names(table, formula.strip()) if setting == "formula" else None
    field.source_object = source if setting == "source" else None

    edited = revision.finish({("objects", table_place, "fields", place): setting})
    if retyped and (users := _users(revision.plan, table, field)):
        edited.effects.append(f"It is used by {listed(users)}, which will stay.")
    return edited


def remove_field(plan: Plan, table_place: int, place: int) -> Edited:
    revision = Revision(plan)
    table = revision.plan.objects[table_place]
    field = table.fields.pop(place)
    if rows := drop_cells(table.sample_rows, field.name):
        revision.effects.append(f"Its values in {counted(rows, 'sample row')} will go with it.")
    return revision.finish()


def move_field(plan: Plan, table_place: int, place: int, *, by: int) -> Edited:
    revision = Revision(plan)
    fields = revision.plan.objects[table_place].fields
    fields.insert(max(0, place + by), fields.pop(place))
    return revision.finish()


def _retype(revision: Revision, table: PlanObject, field: PlanField, type: str) -> None:
    if field.options and not FIELD_TYPES[type].has_options:
        revision.effects.append(f"Its {counted(len(field.options), 'option')} will be removed.")
    if field.formula:
        revision.effects.append("Its formula will be removed.")
    if field.source_object:
        revision.effects.append(f"It will no longer pick from {field.source_object}.")
    field.type = type
    for row in table.sample_rows:
        for name, value in row.items():
            if same(name, field.name) and isinstance(value, list):
                row[name] = ", ".join(value)
            elif same(name, field.name) and isinstance(value, bool):
                row[name] = "Yes" if value else "No"


def _users(plan: Plan, table: PlanObject, field: PlanField) -> list[str]:
    formulas = [
        f"the formula of {label_of(other)}"
        for other in table.fields
        for name in syntax.names_in(other.formula or "")
        if field_meant(table, name) is field
    ]
    rules = [
        f"the rule “{rule.name}”"
        for rule, part in rule_parts(plan, table)
        if same(part.field, field.name)
    ]
    return list(dict.fromkeys(formulas + rules))
