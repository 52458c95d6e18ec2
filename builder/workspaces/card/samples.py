"""A table's sample rows as they will look once built, calculations included."""

from dataclasses import dataclass

from builder.records.fields.base import is_blank
from builder.records.formulas.calculations import calculate
from builder.records.plan import SampleValue
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.workspaces.card.edits.titles import as_list
from builder.workspaces.card.references import same
from studio.errors import Invalid

Row = dict[str, SampleValue]


@dataclass(frozen=True)
class Cell:
    field: Field
    text: str
    tags: list[str]  # Options or linked titles, shown in place of the text.

    @property
    def editable(self) -> bool:
        return is_typed(self.field)


def is_typed(field: Field) -> bool:
    return not field.read_only and field.type != "file"


def value_in(row: Row, field: Field) -> SampleValue:
    return next((value for name, value in row.items() if same(name, field.name)), None)


def sample_columns(table: Table, rows: list[Row]) -> list[Field]:
    """The title first. Files hold no samples, and messaging fields seldom do."""

    def worth_showing(field: Field) -> bool:
        if field.messaging:
            return any(not is_blank(value_in(row, field)) for row in rows)
        return field.type != "file"

    return [table.title, *(f for f in table.fields if f is not table.title and worth_showing(f))]


def sample_cells(
    table: Table, columns: list[Field], row: Row, number: int, region: Region
) -> list[Cell]:
    values, unreadable = table.empty_values(), set()
    for field in table.fields:
        if field.type == "serial_number":
            values[field.slug] = number
        elif is_typed(field) and field.target is None:
            try:
                values[field.slug] = field.parse(value_in(row, field), region)
            except Invalid:
                unreadable.add(field)
    calculate(table, values, region)

    def cell(field: Field) -> Cell:
        value = values[field.slug]
        if field.target or field in unreadable:
            given = as_list(value_in(row, field))
            return Cell(field, ", ".join(given), given if field.target else [])
        tags = as_list(value) if field.kind.has_options else []
        return Cell(field, field.display(value, region), tags)

    return [cell(field) for field in columns]
