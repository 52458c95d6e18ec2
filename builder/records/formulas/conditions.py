"""Comparing, and choosing."""

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from builder.records.formulas.expressions import (
    SETTLED,
    Choice,
    Constant,
    Expression,
    Operation,
    Value,
)
from builder.records.formulas.texts import as_text
from builder.records.formulas.types import NUMBERS, WORDS, amount, common, comparable, is_blank
from builder.records.names import fold
from studio.errors import Invalid

EQUAL = {"=": True, "==": True, "<>": False, "!=": False, "≠": False}
ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
}
NOTHING = Constant("text", None)
YES, NO = Constant("checkbox", True), Constant("checkbox", False)


def compare(sign: str, left: Expression, right: Expression) -> Expression:
    left, right = comparable(left, right)
    if {left.type, right.type} == {"checkbox", "number"}:
        left, right = amount(left), amount(right)
    _check_alike(left, right)
    if sign in EQUAL:
        return _test(lambda a, b: (_key(a) == _key(b)) == EQUAL[sign], left, right)
    if {left.type, right.type} & {"text", "checkbox"}:
        raise Invalid(f"“{sign}” compares numbers or dates. For anything else use = or <>.")
    return _test(lambda a, b: None not in (a, b) and ORDER[sign](_key(a), _key(b)), left, right)


def truth(operand: Expression) -> Expression:
    if operand.type != "checkbox":
        raise Invalid(
            f"It needs a condition here, such as {{price}} > 0, not {WORDS[operand.type]}."
        )
    return operand


def either(operands: Sequence[Expression]) -> Expression:
    return Choice("checkbox", tuple((truth(each), YES) for each in operands), NO)


def both(operands: Sequence[Expression]) -> Expression:
    return Choice("checkbox", tuple((deny(each), NO) for each in operands), YES)


def deny(operand: Expression) -> Expression:
    return _test(operator.not_, truth(operand))


def is_empty(operand: Expression) -> Expression:
    return _test(lambda value: value is None or value is False, operand)


def choose(*operands: Expression) -> Expression:
    """Pairs of a condition and a result, and then perhaps a result for every other case."""
    tests = [truth(each) for each in operands[:-1:2]]
    otherwise = operands[-1] if len(operands) % 2 else NOTHING
    type, (*results, otherwise) = _one_type(*operands[1::2], otherwise)
    return Choice(type, tuple(zip(tests, results, strict=True)), otherwise)


def first_given(*operands: Expression) -> Expression:
    type, results = _one_type(*operands)
    return Operation(type, lambda *values: values[0], results, "skip")


def _one_type(*results: Expression) -> tuple[str, tuple[Expression, ...]]:
    results = comparable(*results)
    types = {result.type for result in results if not is_blank(result)} or {"text"}
    if len(types) == 1:
        return common(types), results
    if "text" in types:
        return "text", tuple(map(as_text, results))
    if types == {"percent", "number"} and all(_is_zero(r) for r in results if r.type == "number"):
        return "percent", results
    if types <= NUMBERS:
        return common(types), results
    raise Invalid(
        f"The result cannot be both {' and '.join(sorted(map(WORDS.__getitem__, types)))}."
    )


def _check_alike(left: Expression, right: Expression) -> None:
    types = {left.type, right.type}
    if len(types) == 1 or types == {"number", "currency"} or is_blank(left) or is_blank(right):
        return
    if types <= NUMBERS and (_is_zero(left) or _is_zero(right)):
        return
    hint = " Write a percentage with its sign, as in 10%." if "percent" in types else ""
    raise Invalid(f"It cannot compare {WORDS[left.type]} with {WORDS[right.type]}.{hint}")


def _is_zero(operand: Expression) -> bool:
    return isinstance(operand, Constant) and operand.value == 0


def _key(value: Value) -> Value:
    if isinstance(value, Decimal):
        return SETTLED.plus(value)
    return fold(value) or None if isinstance(value, str) else value


def _test(function: Callable[..., bool], *operands: Expression) -> Expression:
    return Operation("checkbox", function, operands, "keep")
