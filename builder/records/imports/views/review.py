"""What the review screen shows."""

from dataclasses import dataclass
from typing import Any

from builder.records.fields import FIELD_TYPES
from builder.records.imports import reviewing
from builder.records.imports.files.encodings import ENCODINGS
from builder.records.imports.files.surveying import Choices
from builder.records.imports.loading.converters import converter
from builder.records.imports.loading.filling import value_of
from builder.records.imports.models import Import
from builder.records.imports.planning import remarks
from builder.records.imports.planning.bindings import Binding, Bound, bind
from builder.records.imports.planning.tables import writable
from builder.records.imports.planning.types import READINGS
from builder.records.imports.sheets import Column, Sheet
from builder.records.imports.views.edits import NEW, SKIP, TYPES, Editor
from builder.records.plan import Plan
from builder.records.region import Region
from builder.records.schema import Field, Schema, Table
from studio.errors import Invalid, Refusal

PREVIEWED = 3

Groups = list[tuple[str, list[tuple[str, str]]]]


@dataclass
class ColumnRow:
    id: str
    column: Column
    use: str
    uses: Groups
    name: str  # Empty where it cannot be chosen.
    is_title: bool
    values: list[tuple[str, bool]]  # As they will be shown, and whether they can be read.
    remarks: list[str]


def review_context(job: Import) -> dict[str, Any]:
    plan, schema = Plan.model_validate(job.plan), reviewing.schema_for(job)
    editor, region = Editor(plan, job.sheets, schema), Region.of(job.organisation)
    bindings = {binding.sheet.index: binding for binding in bind(plan, job.sheets, schema)}
    tables = {binding.table for binding in bindings.values()}
    return {
        "plan": plan,
        "cards": [_card(job, editor, s, bindings.get(s.index), region) for s in job.sheets],
        "questions": [
            question | {"chosen": job.answers[question["id"]]} for question in job.questions
        ],
        "rules": [rule.name for rule in schema.rules if rule.table in tables],
        "leaves_rows_out": any(map(remarks.leaves_rows_out, bindings.values())),
        "problem": _problem(job, plan),
        "encodings": ENCODINGS.items(),
        "choices": Choices.model_validate(job.choices),
    }


def _problem(job: Import, plan: Plan) -> str:
    try:
        reviewing.check(job, plan)
    except Refusal as refusal:
        return refusal.message
    return ""


def _card(
    job: Import, editor: Editor, sheet: Sheet, binding: Binding | None, region: Region
) -> dict[str, Any]:
    existing = [(f"table:{table.slug}", f"Into {table.name}") for table in editor.schema.tables]
    card = {
        "sheet": sheet,
        "destination": editor.destination(sheet),
        "destinations": [(NEW, "As a new table"), *existing, (SKIP, "Leave out")],
        "binding": binding,
    }
    if binding:
        rows = [_row(job, editor, binding, place, region) for place in range(len(sheet.columns))]
        card |= {"rows": rows, "remarks": list(remarks.about_sheet(binding))}
    return card


def _row(job: Import, editor: Editor, binding: Binding, place: int, region: Region) -> ColumnRow:
    spec, column = binding.spec, binding.sheet.columns[place]
    use, parts = editor.use(spec, column), editor.parts(spec, column)
    bounds = [bound for bound in binding.columns if bound.column is column]
    title = None if binding.table else next((f for f in spec.fields if f.type == "text"), None)
    return ColumnRow(
        id=f"{binding.sheet.index}_{place}",
        column=column,
        use=use,
        uses=_uses(editor, binding.table, use),
        name=parts[0].label or parts[0].name if parts and not use.startswith("field:") else "",
        is_title=title in parts,
        values=_preview(job, column, bounds[0] if bounds else None, region),
        remarks=[remark for bound in bounds for remark in remarks.about_column(bound, region)],
    )


def _uses(editor: Editor, table: Table | None, use: str) -> Groups:
    types = TYPES + [use] * (use in FIELD_TYPES and use not in TYPES)
    targets = editor.targets().items()
    new = "New: " if table else ""  # A closed menu hides its groups, and a field may be "Phone".
    groups = [
        (
            "Existing field",
            [(f"field:{f.slug}", f.label) for f in writable(table)] if table else [],
        ),
        ("New field", [(type, new + FIELD_TYPES[type].label) for type in types]),
        ("New link to one record", [(f"link:{key}", f"Link to {name}") for key, name in targets]),
        ("New link to several", [(f"links:{key}", f"Links to {name}") for key, name in targets]),
    ]
    return [group for group in groups if group[1]]


def _preview(
    job: Import, column: Column, bound: Bound | None, region: Region
) -> list[tuple[str, bool]]:
    """The first values, read by the very converter that the import will use."""
    cells = column.values[:PREVIEWED]
    if bound is None or bound.type not in READINGS:
        return [(cell, True) for cell in cells]
    field = Field(0, Table(0, Schema(), "", ""), "", "", "", bound.type)
    convert, shown = converter(bound, field, job.answers, region), []
    for cell in cells:
        try:
            shown.append((field.display(value_of(field, convert(cell)), region), True))
        except Invalid:
            shown.append((cell, False))
    return shown
