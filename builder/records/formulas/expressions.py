"""Typed expressions, and what they come to.

Inside an expression a value is text, a truth, a Decimal or None. A percentage is a fraction, a date
or a time is a count of days, and text is never "".
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, localcontext
from typing import TYPE_CHECKING, Any, cast

from builder.records.fields import FIELD_TYPES
from builder.records.fields.numbers import ARITHMETIC, Number
from builder.records.fields.times import IN_YEARS, YEARS
from builder.records.limits import MAX_TEXT
from builder.records.region import Region
from studio.errors import Invalid
from studio.text import shortened

if TYPE_CHECKING:
    from builder.records.formulas.gathers import Gather
    from builder.records.schema import Field

Value = Decimal | str | bool | None

DAY = 86_400
DAY_ONE = datetime(1, 1, 1, tzinfo=UTC)
# A third does not end, so 1 / 3 * 3 falls just short of 1. These digits leave that error out.
SETTLED = Context(prec=40, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Inputs:
    values: Mapping[int, Any]  # By field id.
    region: Region
    gathered: Sequence[Value] = ()  # From linked records: see `Formula.gathers`.


@dataclass(frozen=True)
class Expression:
    type: str  # The key of a field type: see `types.WORDS`.

    def evaluate(self, inputs: Inputs) -> Value:
        raise NotImplementedError


@dataclass(frozen=True)
class Constant(Expression):
    value: Value

    def evaluate(self, inputs: Inputs) -> Value:
        return self.value


@dataclass(frozen=True)
class Reference(Expression):
    field_id: int

    def evaluate(self, inputs: Inputs) -> Value:
        return value_of(inputs.values[self.field_id], self.type)


@dataclass(frozen=True)
class Gathered(Expression):
    place: int

    def evaluate(self, inputs: Inputs) -> Value:
        return inputs.gathered[self.place]


@dataclass(frozen=True)
class Today(Expression):
    def evaluate(self, inputs: Inputs) -> Value:
        return Decimal(inputs.region.today().toordinal())


@dataclass(frozen=True)
class Regional(Expression):
    """A function of one value that depends on the organisation's zone, locale or currency."""

    function: Callable[[Any, Region], Value]
    operand: Expression

    def evaluate(self, inputs: Inputs) -> Value:
        value = self.operand.evaluate(inputs)
        return None if value is None else self.function(value, inputs.region)


@dataclass(frozen=True)
class Choice(Expression):
    """Only the chosen branch is computed, so a condition can guard a division."""

    branches: tuple[tuple[Expression, Expression], ...]
    otherwise: Expression

    def evaluate(self, inputs: Inputs) -> Value:
        chosen = (result for test, result in self.branches if test.evaluate(inputs))
        return next(chosen, self.otherwise).evaluate(inputs)


@dataclass(frozen=True)
class Operation(Expression):
    function: Callable[..., Value]
    operands: tuple[Expression, ...]
    if_empty: str = "empty"  # What an empty operand does: "empty", "zero", "skip" or "keep".

    def evaluate(self, inputs: Inputs) -> Value:
        amounts = [operand.evaluate(inputs) for operand in self.operands]
        if self.if_empty == "keep":
            return self.function(*amounts)
        given = [amount for amount in amounts if amount is not None]
        if len(given) == len(amounts) or (given and self.if_empty == "skip"):
            return self.function(*given)
        if given and self.if_empty == "zero":
            return self.function(*(amount or Decimal(0) for amount in amounts))
        return None


@dataclass(frozen=True)
class Formula:
    type: str  # The key of the field type that holds the result.
    expression: Expression
    fields: frozenset[Field]  # Of its own table.
    gathers: tuple[Gather, ...]
    uses_today: bool
    is_arithmetic: bool  # It has no condition and no text, so it makes nothing of nothing.
    depth: int  # Greater than that of any calculation that it uses.

    def compute(self, inputs: Inputs) -> Any:
        """The value to store. Raises `Invalid` when it does not fit the result's type."""
        empty = FIELD_TYPES[self.type].empty
        if self.is_arithmetic and self._has_nothing(inputs):
            return empty
        try:
            with localcontext(ARITHMETIC):
                value = self.expression.evaluate(inputs)
                return empty if value is None else stored(value, self.expression.type)
        except ZeroDivisionError:
            return empty
        except DecimalException:
            raise Invalid("The result is too large.") from None

    def _has_nothing(self, inputs: Inputs) -> bool:
        given = [*(inputs.values[field.id] for field in self.fields), *inputs.gathered]
        return bool(given) and all(value is None for value in given)


def value_of(value: Any, type: str) -> Value:
    """A field's value, as expressions take it."""
    if value is None or type == "checkbox":
        return cast(Value, value)
    if type == "text":
        return ", ".join(value) if isinstance(value, list) else str(value)
    if isinstance(value, datetime):
        return 1 + Decimal((value - DAY_ONE) // timedelta(seconds=1)) / DAY
    if isinstance(value, date):
        return Decimal(value.toordinal())
    return cast(Decimal, value / 100) if type == "percent" else Decimal(value)


def stored(value: Decimal | str | bool, type: str) -> Any:
    """An expression's value, as a field of that type holds it."""
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        return shortened(value.strip(), MAX_TEXT) or None
    amount = SETTLED.plus(value)
    if type == "date":
        return moment(amount).date()
    if type == "datetime":
        return moment(amount)
    return cast(Number, FIELD_TYPES[type]).fit(amount * 100 if type == "percent" else amount)


def moment(days: Decimal) -> datetime:
    if not date(YEARS[0], 1, 1).toordinal() <= days < date(YEARS[-1] + 1, 1, 1).toordinal():
        raise Invalid(f"The result is not {IN_YEARS}.")
    return DAY_ONE + timedelta(seconds=math.floor((days - 1) * DAY + Decimal("0.5")))
