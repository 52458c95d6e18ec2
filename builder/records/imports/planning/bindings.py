"""Tying a plan, which its author may have edited, to the sheets and to the workspace."""

from collections.abc import Iterator
from dataclasses import dataclass

from builder.records.imports.planning.types import options_of
from builder.records.imports.sheets import Column, Sheet
from builder.records.names import find, fold
from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation
from builder.records.schema import Field, Schema, Table
from studio.errors import Invalid
from studio.text import quoted


@dataclass
class Bound:
    """A column, and the field or link that it fills."""

    sheet: Sheet
    column: Column
    part: PlanField | PlanRelation
    field: Field | None  # Where it exists already.

    @property
    def type(self) -> str:
        if self.field:
            return self.field.type
        return self.part.type if isinstance(self.part, PlanField) else self.part.relation_type

    @property
    def place(self) -> int:
        return self.sheet.headings.index(self.column.heading)

    def question_id(self, about: str) -> str:
        return f"{self.sheet.index}.{self.place}.{about}"


@dataclass
class Binding:
    sheet: Sheet
    spec: PlanObject
    table: Table | None  # Where it exists already.
    columns: list[Bound]

    @property
    def key_question(self) -> str:
        return f"{self.sheet.index}.key"


def bind(plan: Plan, sheets: list[Sheet], schema: Schema) -> list[Binding]:
    """Gives each table its sheet's key, and each choice field that has no options the column's."""
    bindings = []
    for spec, sheet in _pairs(plan, sheets):
        spec.key, spec.source_file = sheet.key, sheet.file
        table = find(schema.tables, spec.name)
        parts: list[PlanField | PlanRelation] = [*spec.fields, *links_from(plan, spec)]
        columns = [_bound(sheet, part, table) for part in parts if part.source_column]
        bindings.append(Binding(sheet, spec, table, columns))
    return bindings


def links_from(plan: Plan, spec: PlanObject) -> list[PlanRelation]:
    """Where two sheets go into one table, a link's key says which of them it belongs to."""
    return [
        link
        for link in plan.relations
        if fold(link.source_object) == fold(spec.name)
        and (link.key == spec.key or not (link.key or "").startswith("sheet_"))
    ]


def _pairs(plan: Plan, sheets: list[Sheet]) -> Iterator[tuple[PlanObject, Sheet]]:
    keys = {spec.key for spec in plan.objects}
    waiting = list(sheets)
    for spec in plan.objects:
        named = [sheet for sheet in waiting if sheet.key == spec.key]
        unclaimed = [s for s in waiting if s.file == spec.source_file and s.key not in keys]
        wanted = {field.source_column for field in spec.fields}
        unclaimed.sort(key=lambda sheet: -len(wanted.intersection(sheet.headings)))
        if sheet := next(iter(named + unclaimed), None):
            waiting.remove(sheet)
            yield spec, sheet
        elif spec.source_file:
            raise Invalid(
                f"No sheet of {quoted(spec.source_file)} is left for {quoted(spec.name)}."
            )


def _bound(sheet: Sheet, part: PlanField | PlanRelation, table: Table | None) -> Bound:
    if part.source_column not in sheet.headings:
        raise Invalid(f"{quoted(sheet.name)} has no column {quoted(part.source_column)}.")
    column = sheet.column(part.source_column)
    if isinstance(part, PlanField) and part.type in ("select", "multi_select") and not part.options:
        part.options = options_of(column, part.type)
    return Bound(sheet, column, part, find(table.fields, part.name) if table else None)
