"""A record in brief, as on a kanban card or in a list of related records."""

from dataclasses import dataclass

from builder.records.display import Cell, Row
from builder.records.schema import Field

# What tells one record from the next at a glance, best first.
TELLING = (
    "belongsTo",
    "smart_catalog",
    "datetime",
    "date",
    "select",
    "currency",
    "rating",
    "phone",
    "multi_select",
    "email",
    "text",
)


@dataclass(frozen=True)
class Summary:
    row: Row
    cells: list[Cell]


def summarise(row: Row, *, without: Field | None, most: int) -> Summary:
    title = row.record.table.title
    filled = [
        cell
        for cell in row.cells
        if cell.value is not None
        and cell.field.kind.key in TELLING
        and cell.field not in (title, without)
        and not cell.field.messaging
    ]
    filled.sort(key=lambda cell: TELLING.index(cell.field.kind.key))
    # One of each type first, so that three links do not crowd out the date and the amount.
    kinds = [cell.field.kind.key for cell in filled]
    order = sorted(range(len(filled)), key=lambda at: kinds[:at].count(kinds[at]))
    return Summary(row, [filled[at] for at in sorted(order[:most])])
