"""Saying, before anything is imported, what will not arrive just as it was written."""

from collections.abc import Iterator

from babel.numbers import get_currency_symbol

from builder.records import limits
from builder.records.fields import FIELD_TYPES
from builder.records.imports.cells.words import NOTHING
from builder.records.imports.planning.bindings import Binding, Bound
from builder.records.imports.planning.types import NUMERIC, READINGS, nearly, options_of
from builder.records.plan import PlanField
from builder.records.region import Region
from studio.text import counted, quoted

THINGS = {
    **dict.fromkeys(NUMERIC, "a number"),
    **dict.fromkeys(("date", "datetime"), "a date"),
    "checkbox": "yes or no",
    "email": "an email address",
    "phone": "a phone number",
    "url": "a web address",
}
PLACES = {"number": 6, "percent": 6, "currency": 4}
LENGTHS = {"text": limits.MAX_TEXT, "long_text": limits.MAX_LONG_TEXT}


def about_sheet(binding: Binding) -> Iterator[str]:
    sheet, table = binding.sheet, binding.table
    yield from sheet.notes
    if sheet.overlong:
        yield f"Left out for having more cells than headings: {counted(sheet.overlong, 'row')}."
    used = {bound.column.heading for bound in binding.columns}
    unused = [column for column in sheet.columns if column.heading not in used]
    if unused and len(sheet.columns) >= limits.MAX_FIELDS:
        valued = sum(bool(column.filled) for column in unused)
        columns = f"{counted(len(unused), 'column')}, {valued} with values"
        yield f"A table holds {limits.MAX_FIELDS} fields. Left out: {columns}."
    if table:
        filled = {bound.field for bound in binding.columns}
        for field in table.fields:
            if field.required and field not in filled:
                yield f"No column fills {quoted(field.label)}, which new records must have."


def about_column(bound: Bound, region: Region) -> Iterator[str]:
    column, type = bound.column, bound.type
    if left_out := _left_out(bound):
        yield left_out
    if type in READINGS:
        yield from _about_reading(bound, region)
    elif type in LENGTHS:
        yield from _about_text(bound)
    elif type == "file" and column.filled:
        yield "Files are not imported."
    elif (
        isinstance(bound.part, PlanField) and FIELD_TYPES.get(type, FIELD_TYPES["text"]).has_options
    ):
        found = options_of(column, type)
        if column.filled and not found:
            yield f"It has more values than the {limits.MAX_OPTIONS} options that a field can have."
        elif type == "select" and len(found) < len(column.values):
            yield "Values that differ only in capitals become one option."
    elif column.dangling.count:
        cells = (
            f"{counted(column.dangling.count, 'cell')}, such as {quoted(column.dangling.example)}"
        )
        yield f"No one row matches {cells}, so the column is also kept as a field."


def leaves_rows_out(binding: Binding) -> bool:
    """Whether a remark says so. How many is not known, as one row may have several faults."""
    return bool(binding.sheet.overlong) or any(map(_left_out, binding.columns))


def _left_out(bound: Bound) -> str:
    column, type = bound.column, bound.type
    if type in LENGTHS and column.longest > LENGTHS[type]:
        return f"Rows with more than {LENGTHS[type]:,} characters here are left out."
    if type not in READINGS or _are_numbered_days(bound):
        return ""
    best = column.best(*READINGS[type])
    if not best:
        return f"Most cells are not {THINGS[type]}, and their rows are left out."
    if (misses := column.misses[best[0]]).count:
        rows = f"{counted(misses.count, 'row')}, such as {quoted(misses.example, 40)}"
        return f"Left out for not having {THINGS[type]} here: {rows}."
    return ""


def _are_numbered_days(bound: Bound) -> bool:
    return bound.type in ("date", "datetime") and bool(bound.column.fits("."))


def _about_text(bound: Bound) -> Iterator[str]:
    column = bound.column
    if bound.field or bound.sheet.exact:
        return
    if type := nearly(column):
        misses = column.misses[column.best(*READINGS[type])[0]]
        cells = f"{counted(misses.count, 'cell')}, such as {quoted(misses.example, 40)}"
        yield f"Kept as text, since {THINGS[type]} cannot be read from {cells}."
    elif column.fits(".", ",") and column.places > PLACES["number"]:
        yield f"Kept as text, since a number holds only {PLACES['number']} decimal places."
    elif column.fits(".", ",") and len(set(column.units) - {""}) > 1:
        yield f"Kept as text, since it mixes {' and '.join(filter(None, column.units))}."


def _about_reading(bound: Bound, region: Region) -> Iterator[str]:
    column, type = bound.column, bound.type
    if _are_numbered_days(bound):
        yield "These numbers are read as dates."
    if column.nothings:
        example = next((value for value in column.values if value in NOTHING), "n/a")
        yield f"Taken as empty: {counted(column.nothings, 'cell')}, such as {quoted(example)}."
    if type in PLACES and column.places > PLACES[type]:
        yield f"Rounded to {PLACES[type]} decimal places."
    if type in NUMERIC and column.coded and not bound.sheet.exact:
        yield "A number does not keep leading zeros, or more than 12 digits before the point."
    if type == "date" and column.timed:
        yield "The time of day is left out."
    own = {"", "%", region.currency, get_currency_symbol(region.currency, region.locale)}
    signs = " and ".join(unit for unit in column.units if unit not in own)
    if signs and type == "currency":
        yield f"Amounts in {signs} will be shown in {region.currency}. They are not converted."
    elif signs and type in NUMERIC:
        yield f"The sign {signs} is left out."
