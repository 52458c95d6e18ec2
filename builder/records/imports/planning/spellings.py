"""How a column's numbers and dates are to be read: as the column settles it, or else as likely."""

import re
from itertools import combinations

from babel.dates import get_date_format
from babel.numbers import get_decimal_symbol

from builder.records.imports.cells.dates import ORDERS
from builder.records.imports.cells.numbers import MARKS, read_number, unit_of
from builder.records.imports.planning.types import shown
from builder.records.imports.sheets import Column, Sheet
from builder.records.region import Region


def decimal_marks(sheet: Sheet, column: Column, region: Region) -> list[str]:
    """The marks that are possible, the likeliest first. More than one calls for a question."""
    marks = column.best(*MARKS) or list(MARKS)
    example = column.torn.get(". ,", "")
    if len(marks) == 1:
        return marks
    # A workbook's own numbers reach us with a point, and no dollar amount has a decimal comma.
    stored = not sheet.separator and "," not in example
    if sheet.exact or stored or not example or re.search(r"[$£].*,", example):
        return ["."]
    likely = _settled_by_others(sheet, tuple(MARKS))
    if likely is None and sheet.separator in (";", ","):
        likely = "," if sheet.separator == ";" else "."
    likely = likely or ("," if get_decimal_symbol(region.locale) == "," else ".")
    return sorted(marks, key=lambda mark: mark != likely)


def date_orders(sheet: Sheet, column: Column, region: Region) -> list[str]:
    """The orders that are possible, the likeliest first."""
    local = _local_order(region)
    orders = column.best(*ORDERS) or [local]
    if len(orders) > 1 and local != "ymd":
        orders = [order for order in orders if order != "ymd"]
    if len(orders) == 3 and "dmy ymd" not in column.torn:
        orders.remove("ymd")
    example = disagreement(column, orders)
    if not example:
        return orders[:1]
    european = sheet.separator == ";" or re.match(r"\d+\.", example)
    likely = _settled_by_others(sheet, ("dmy", "mdy")) or ("dmy" if european else local)
    return sorted(orders, key=lambda order: order != likely)


def disagreement(column: Column, readings: list[str]) -> str:
    pairs = [f"{a} {b}" for pair in combinations(readings, 2) for a, b in (pair, pair[::-1])]
    return next((column.torn[pair] for pair in pairs if pair in column.torn), "")


def possible_fraction(column: Column, mark: str) -> str:
    """A cell that could mean 0.2% or 20%, where all that have no percent sign are like it."""
    bare = {cell: read_number(cell, mark) for cell in shown(column) if unit_of(cell) != "%"}
    numbers = {cell: abs(number) for cell, number in bare.items() if number}
    return next(iter(numbers)) if numbers and max(numbers.values()) <= 1 else ""


def _settled_by_others(sheet: Sheet, readings: tuple[str, ...]) -> str | None:
    votes = {
        best[0]
        for column in sheet.columns
        if column.fits(*readings) and len(best := column.best(*readings)) == 1
    }
    return votes.pop() if len(votes) == 1 else None


def _local_order(region: Region) -> str:
    pattern = get_date_format("short", region.locale).pattern.lower()
    return {"m": "mdy", "y": "ymd"}.get(re.sub("[^dmy]", "", pattern)[:1], "dmy")
