"""Operators and functions: which types each takes, and which it gives."""

import operator
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from functools import partial

from builder.records.formulas.expressions import (
    SETTLED,
    Constant,
    DayOf,
    Expression,
    Operation,
    Today,
)
from studio.errors import Invalid
from studio.text import quoted

TIMES = {"date", "datetime"}
WORDS = {
    "number": "a number",
    "currency": "money",
    "percent": "a percentage",
    "date": "a date",
    "datetime": "a time",
}


def add_or_subtract(sign: str, left: Expression, right: Expression) -> Expression:
    function = operator.add if sign == "+" else operator.sub
    types = {left.type, right.type}
    if types <= TIMES and sign == "-":
        return Operation("number", function, _comparable(left, right))
    if left.type in TIMES and right.type == "number":
        return Operation(left.type, function, (left, right))
    if left.type == "number" and right.type in TIMES and sign == "+":
        return Operation(right.type, function, (left, right))
    if types & TIMES:
        raise _mismatch(sign, left, right)
    if types == {"currency", "percent"}:
        raise _mismatch(sign, left, right, f" Write it as {{price}} * (1 {sign} {{percentage}}).")
    return Operation(_common(types), function, (left, right), "zero")


def multiply_or_divide(sign: str, left: Expression, right: Expression) -> Expression:
    types = {left.type, right.type}
    if types & TIMES:
        raise _mismatch(sign, left, right)
    if sign in "*×":
        return Operation(_common(types), operator.mul, (left, right))
    result = "number" if right.type in ("currency", left.type) else left.type
    return Operation(result, _divide, (left, right))


def negate(operand: Expression) -> Expression:
    if operand.type in TIMES:
        raise Invalid("A date cannot be negative.")
    return Operation(operand.type, operator.neg, (operand,))


def call(name: str, operands: list[Expression]) -> Expression:
    if name.lower() not in FUNCTIONS:
        raise Invalid(f"There is no function {quoted(name)}. Use {', '.join(FUNCTIONS)}.")
    build, fewest, most = FUNCTIONS[name.lower()]
    if not fewest <= len(operands) <= most:
        wanted = fewest if fewest == most else f"{fewest} to {most}"
        raise Invalid(f"{quoted(name)} takes {wanted} values, not {len(operands)}.")
    return build(*operands)


def _rounded(mode: str, operand: Expression, places: Expression | None = None) -> Expression:
    if operand.type in TIMES or (places and places.type != "number"):
        raise Invalid("Only a number can be rounded, and only to a number of places.")
    shown = 2 if operand.type == "percent" else 0

    def rounded(amount: Decimal, to: Decimal) -> Decimal:
        shift = int(to.min(20).max(-20)) + shown
        return SETTLED.plus(amount).scaleb(shift).to_integral_value(mode).scaleb(-shift)

    return Operation(operand.type, rounded, (operand, places or Constant("number", Decimal(0))))


def _absolute(operand: Expression) -> Expression:
    if operand.type in TIMES:
        raise Invalid("“abs” takes a number, not a date.")
    return Operation(operand.type, operator.abs, (operand,))


def _extreme(pick: Callable[..., Decimal], *operands: Expression) -> Expression:
    operands = _comparable(*operands)
    types = {operand.type for operand in operands}
    if types & TIMES and len(types) > 1:
        raise Invalid("A date cannot be compared with a number.")
    return Operation(_common(types), lambda *amounts: pick(amounts), operands, "skip")


def _divide(left: Decimal, right: Decimal) -> Decimal:
    if not right:
        raise ZeroDivisionError  # Decimal calls 0 / 0 something else.
    return left / right


def _comparable(*operands: Expression) -> tuple[Expression, ...]:
    if not any(operand.type == "date" for operand in operands):
        return operands
    return tuple(DayOf("date", each) if each.type == "datetime" else each for each in operands)


def _common(types: set[str]) -> str:
    if len(types) == 1:
        return next(iter(types))
    return "currency" if "currency" in types else "number"


def _mismatch(sign: str, left: Expression, right: Expression, hint: str = "") -> Invalid:
    return Invalid(f"“{sign}” cannot join {WORDS[left.type]} and {WORDS[right.type]}.{hint}")


FUNCTIONS: dict[str, tuple[Callable[..., Expression], int, int]] = {
    "round": (partial(_rounded, ROUND_HALF_UP), 1, 2),
    "floor": (partial(_rounded, ROUND_FLOOR), 1, 2),
    "ceil": (partial(_rounded, ROUND_CEILING), 1, 2),
    "abs": (_absolute, 1, 1),
    "min": (partial(_extreme, min), 1, 50),
    "max": (partial(_extreme, max), 1, 50),
    "today": (partial(Today, "date"), 0, 0),
}
