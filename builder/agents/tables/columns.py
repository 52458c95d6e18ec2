"""Fields as a tool's inputs and results: which can be one, and of what name and type."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Any

from builder.agents.shapes.tables import RECORD_NUMBER, FixedValue, TableConnection, ToolColumn
from builder.agents.shapes.tools import Parameter
from builder.records import outside, storage
from builder.records.changes import former_options
from builder.records.fields.numbers import Rating
from builder.records.names import new_slug
from builder.records.schema import Field, Table

MAX_OPTIONS = 50
TYPES: dict[str, Any] = {
    **dict.fromkeys(("number", "currency", "percent", "rating"), "number"),
    **dict.fromkeys(("select", "multi_select", "checkbox"), "choice"),
    **dict.fromkeys(("date", "datetime"), "date"),
    "email": "email",
    "phone": "phone",
    "serial_number": "reference",
}
RECORD_NUMBER_LABEL = "Record number"


def field_of(table: Table, field_id: int) -> Field | None:
    """None for the record's number. Raises `Gone` for a field that is not in this table."""
    return None if field_id == RECORD_NUMBER else chosen_field(table, field_id)


def chosen_field(table: Table, field_id: int) -> Field:
    return outside.find_fields(table, [field_id])[0]


def label_of(table: Table, field_id: int) -> str:
    field = field_of(table, field_id)
    return field.label if field else RECORD_NUMBER_LABEL


def followed(table: Table, fixed: FixedValue) -> FixedValue:
    """With an option that has been renamed under its new name."""
    value = former_options.as_named_now(chosen_field(table, fixed.field), fixed.value)
    return fixed.model_copy(update={"value": value})


def contact_table(table: Table, connection: TableConnection) -> Table:
    """The table that holds `owner.field`."""
    link = connection.owner and connection.owner.link
    return (chosen_field(table, link).target or table) if link else table


def is_personal(table: Table) -> bool:
    """Whether its records are people, or each belong to one."""
    return _holds_people(table) or any(
        link.linked.is_contact and not link.many for link in table.links
    )


def can_be_input(field: Field, *, written: bool) -> bool:
    """A link is given by its record's title, so trying titles must not tell who is a customer."""
    if field.type == "file" or (written and field.read_only):
        return False
    return not (field.target and is_personal(field.target))


def named(table: Table, columns: Iterable[ToolColumn], taken: Collection[str]) -> list[ToolColumn]:
    """Each with a name. One that has a name keeps it, as procedures and tests go by it."""
    columns = list(columns)
    used = {*taken, *(column.name for column in columns if column.name)}
    result = []
    for column in columns:
        field = field_of(table, column.field)
        label = label_of(table, column.field)
        fallback = field.type.lower() if field else ""
        name = column.name or new_slug(
            re.sub(r"^[\W\d_]+", "", label) if label.isascii() else fallback,
            fallback=fallback,
            taken=used,
        )
        used.add(name)
        result.append(ToolColumn(field=column.field, name=name))
    return result


def parameter_for(field: Field | None, name: str) -> Parameter:
    if field is None:
        return Parameter(name=name, type="reference")
    key = field.kind.key
    options = ["Yes", "No"] if key == "checkbox" else field.options
    parameter = Parameter(name=name, type=TYPES.get(key, "text"))
    if parameter.type == "choice" and 0 < len(options) <= MAX_OPTIONS:
        parameter.options = list(options)
    elif parameter.type == "choice":  # Too many to read out. The table still checks the value.
        parameter.type = "text"
    elif key == "rating":
        parameter.minimum, parameter.maximum = Decimal(Rating.lowest), Decimal(Rating.highest)
    return parameter


def titles_to_choose(table: Table) -> list[str]:
    """Those of its real records, if they are few enough to offer."""
    if table.id < 0:  # It is only planned.
        return []
    clauses = f"WHERE {table.visible()} AND NOT sample ORDER BY id LIMIT %s"
    records = storage.select(table, clauses, [MAX_OPTIONS + 1])
    titles = [" ".join(record.title.split())[:200] for record in records]
    return list(dict.fromkeys(titles)) if len(titles) <= MAX_OPTIONS else []


def _holds_people(table: Table) -> bool:
    return table.is_contact or any(field.type == "email" for field in table.fields)
