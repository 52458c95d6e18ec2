"""Arithmetic: which types each sign and function takes, and which it gives."""

import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from builder.records.formulas.expressions import (
    SETTLED,
    Constant,
    Expression,
    Operation,
)
from builder.records.formulas.types import TIMES, WORDS, amount, common, comparable
from studio.errors import Invalid


def add_or_subtract(sign: str, left: Expression, right: Expression) -> Expression:
    left, right = amount(left), amount(right)
    function = operator.add if sign == "+" else operator.sub
    types = {left.type, right.type}
    if types <= TIMES and sign == "-":
        return Operation("number", function, comparable(left, right))
    if left.type in TIMES and right.type == "number":
        return Operation(left.type, function, (left, right))
    if left.type == "number" and right.type in TIMES and sign == "+":
        return Operation(right.type, function, (left, right))
    if types & TIMES:
        raise _mismatch(sign, left, right)
    if types == {"currency", "percent"}:
        raise _mismatch(sign, left, right, f" Write it as {{price}} * (1 {sign} {{percentage}}).")
    return Operation(common(types), function, (left, right), "zero")


def multiply_or_divide(sign: str, left: Expression, right: Expression) -> Expression:
    left, right = amount(left), amount(right)
    types = {left.type, right.type}
    if types & TIMES:
        raise _mismatch(sign, left, right)
    if sign in "*×":
        return Operation(common(types), operator.mul, (left, right))
    result = "number" if right.type in ("currency", left.type) else left.type
    return Operation(result, _divide, (left, right))


def negate(operand: Expression) -> Expression:
    operand = amount(operand)
    if operand.type in TIMES:
        raise Invalid("A date cannot be negative.")
    return Operation(operand.type, operator.neg, (operand,))


def rounded(mode: str, operand: Expression, places: Expression | None = None) -> Expression:
    operand = amount(operand)
    places = places and amount(places)
    if operand.type in TIMES or (places and places.type != "number"):
        raise Invalid("Only a number can be rounded, and only to a number of places.")
    shown = 2 if operand.type == "percent" else 0

    def to_places(number: Decimal, to: Decimal) -> Decimal:
        shift = int(to.min(20).max(-20)) + shown
        return SETTLED.plus(number).scaleb(shift).to_integral_value(mode).scaleb(-shift)

    return Operation(operand.type, to_places, (operand, places or Constant("number", Decimal(0))))


def absolute(operand: Expression) -> Expression:
    operand = amount(operand)
    if operand.type in TIMES:
        raise Invalid("“abs” takes a number, not a date.")
    return Operation(operand.type, operator.abs, (operand,))


def extreme(pick: Callable[..., Decimal], *operands: Expression) -> Expression:
    operands = comparable(*map(amount, operands))
    types = {operand.type for operand in operands}
    if types & TIMES and len(types) > 1:
        raise Invalid("A date cannot be compared with a number.")
    return Operation(common(types), lambda *amounts: pick(amounts), operands, "skip")


def total(*operands: Expression) -> Expression:
    return _of_numbers(lambda *amounts: sum(amounts), operands)


def average(*operands: Expression) -> Expression:
    return _of_numbers(lambda *amounts: sum(amounts) / len(amounts), operands)


def _of_numbers(function: Callable[..., Any], operands: tuple[Expression, ...]) -> Expression:
    operands = tuple(map(amount, operands))
    types = {operand.type for operand in operands}
    if types & TIMES:
        raise Invalid("Dates cannot be added up.")
    return Operation(common(types), function, operands, "skip")


def _divide(left: Decimal, right: Decimal) -> Decimal:
    if not right:
        raise ZeroDivisionError  # Decimal calls 0 / 0 something else.
    return left / right


def _mismatch(sign: str, left: Expression, right: Expression, hint: str = "") -> Invalid:
    return Invalid(f"“{sign}” cannot join {WORDS[left.type]} and {WORDS[right.type]}.{hint}")
