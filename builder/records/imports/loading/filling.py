"""The values that no column gives: serial numbers and a record's own calculations."""

from datetime import date, datetime
from typing import Any

from builder.records import storage
from builder.records.formulas.calculations import calculate
from builder.records.imports.loading.feeds import Columns
from builder.records.models import StoredField
from builder.records.region import Region
from builder.records.schema import Field, Table


def add_serial_numbers(table: Table, columns: Columns, count: int) -> None:
    """Under the workspace's lock. Numbers that came in the file are never given out again."""
    serials = [field for field in table.fields if field.type == "serial_number"]
    if not serials:
        return
    given = {field: columns.get(field, [None] * count) for field in serials}
    for field, values in given.items():
        highest = max(filter(None, values), default=0)
        StoredField.objects.filter(pk=field.id, last_serial__lt=highest).update(last_serial=highest)
    rows = [{field.slug: given[field][place] for field in serials} for place in range(count)]
    storage.number(table, rows)
    columns |= {field: [row[field.slug] for row in rows] for field in serials}


def add_calculations(table: Table, columns: Columns, count: int, region: Region) -> None:
    """Lookups and roll-ups wait until the rows are shown."""
    formulas = {f: f.compiled for f in table.calculations if f.compiled and not f.compiled.gathers}
    if not formulas:
        return
    used = {field for formula in formulas.values() for field in formula.fields if field in columns}
    inputs = {field.slug: [value_of(field, stored) for stored in columns[field]] for field in used}
    results: Columns = {field: [] for field in formulas}
    empty = table.empty_values()
    for place in range(count):
        values = empty | {slug: column[place] for slug, column in inputs.items()}
        calculate(table, values, region)
        for field, column in results.items():
            column.append(field.to_db(values[field.slug]))
    columns |= results


def value_of(field: Field, stored: Any) -> Any:
    if stored is None:
        return field.kind.empty
    if field.type in ("date", "datetime"):
        stored = (date if field.type == "date" else datetime).fromisoformat(stored)
    return field.kind.from_db(stored)
