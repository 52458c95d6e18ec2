"""The types of values in formulas, and which may stand in for which."""

from contextlib import suppress
from datetime import date
from decimal import Decimal

from builder.records.formulas.expressions import (
    Constant,
    Expression,
    Operation,
    Regional,
    moment,
)
from builder.records.region import Region
from builder.records.schema import Field
from studio.errors import Invalid

NUMBERS = {"number", "currency", "percent"}
TIMES = {"date", "datetime"}
WORDS = {
    "number": "a number",
    "currency": "money",
    "percent": "a percentage",
    "date": "a date",
    "datetime": "a time",
    "text": "text",
    "checkbox": "a yes or no",
}
WRITTEN = {"text", "long_text", "email", "phone", "url"}
STANDS_AS = {
    **{key: key for key in WORDS},
    **dict.fromkeys(("rating", "serial_number"), "number"),
    **dict.fromkeys((*WRITTEN, "select", "multi_select"), "text"),
}


def type_of(field: Field) -> str | None:
    """None for a link or a file."""
    return STANDS_AS.get(field.kind.key)


def amount(operand: Expression) -> Expression:
    """In arithmetic, yes is 1 and no is 0."""
    if operand.type == "text":
        raise Invalid("Text is neither a number nor a date. To join text, use &.")
    return Operation("number", Decimal, (operand,)) if operand.type == "checkbox" else operand


def expect(operand: Expression, *types: str) -> Expression:
    if operand.type not in types:
        raise Invalid(f"It needs {WORDS[types[0]]} here, not {WORDS[operand.type]}.")
    return operand


def comparable(*operands: Expression) -> tuple[Expression, ...]:
    """Among dates, a time counts as its day, and text such as "2026-03-14" as that date."""
    if any(operand.type in TIMES for operand in operands):
        operands = tuple(map(_written_date, operands))
    if not any(operand.type == "date" for operand in operands):
        return operands
    return tuple(day_of(each) if each.type == "datetime" else each for each in operands)


def day_of(operand: Expression) -> Expression:
    operand = expect(_written_date(operand), "date", "datetime")
    return Regional("date", _local_day, operand) if operand.type == "datetime" else operand


def common(types: set[str]) -> str:
    if len(types) == 1:
        return next(iter(types))
    return "currency" if "currency" in types else "number"


def is_blank(operand: Expression) -> bool:
    """Whether it is "", which stands for an empty value of any type."""
    return isinstance(operand, Constant) and operand.value is None


def _local_day(days: Decimal, region: Region) -> Decimal:
    return Decimal(moment(days).astimezone(region.zone).toordinal())


def _written_date(operand: Expression) -> Expression:
    if isinstance(operand, Constant) and isinstance(operand.value, str):
        with suppress(ValueError):
            return Constant("date", Decimal(date.fromisoformat(operand.value).toordinal()))
    return operand
