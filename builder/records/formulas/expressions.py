"""Typed expressions, and what they come to.

Inside an expression every value is a Decimal or None: a percentage is a fraction, and a date or a
time is a count of days.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, localcontext
from typing import Any, cast

from builder.records.fields import FIELD_TYPES
from builder.records.fields.numbers import ARITHMETIC, Number
from builder.records.fields.times import IN_YEARS, YEARS
from builder.records.region import Region
from studio.errors import Invalid

Amount = Decimal | None

DAY = 86_400
DAY_ONE = datetime(1, 1, 1, tzinfo=UTC)
# A third does not end, so 1 / 3 * 3 falls just short of 1. These digits leave that error out.
SETTLED = Context(prec=40, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Inputs:
    values: Mapping[int, Any]  # By field id.
    region: Region


@dataclass(frozen=True)
class Expression:
    type: str  # The key of a field type: number, currency, percent, date or datetime.

    def evaluate(self, inputs: Inputs) -> Amount:
        raise NotImplementedError


@dataclass(frozen=True)
class Constant(Expression):
    value: Decimal

    def evaluate(self, inputs: Inputs) -> Amount:
        return self.value


@dataclass(frozen=True)
class Reference(Expression):
    field_id: int

    def evaluate(self, inputs: Inputs) -> Amount:
        value = inputs.values[self.field_id]
        if value is None:
            return None
        if isinstance(value, datetime):
            return 1 + Decimal((value - DAY_ONE) // timedelta(seconds=1)) / DAY
        if isinstance(value, date):
            return Decimal(value.toordinal())
        return value / 100 if self.type == "percent" else Decimal(value)


@dataclass(frozen=True)
class Today(Expression):
    def evaluate(self, inputs: Inputs) -> Amount:
        return Decimal(inputs.region.today().toordinal())


@dataclass(frozen=True)
class DayOf(Expression):
    """The organisation's date at a moment, for a formula that mixes dates and times."""

    moment: Expression

    def evaluate(self, inputs: Inputs) -> Amount:
        days = self.moment.evaluate(inputs)
        if days is None:
            return None
        return Decimal(_moment(days).astimezone(inputs.region.zone).toordinal())


@dataclass(frozen=True)
class Operation(Expression):
    function: Callable[..., Decimal]
    operands: tuple[Expression, ...]
    if_empty: str = "empty"  # What an empty operand does: "empty", "zero" or "skip".

    def evaluate(self, inputs: Inputs) -> Amount:
        amounts = [operand.evaluate(inputs) for operand in self.operands]
        given = [amount for amount in amounts if amount is not None]
        if len(given) == len(amounts) or (given and self.if_empty == "skip"):
            return self.function(*given)
        if given and self.if_empty == "zero":
            return self.function(*(amount or Decimal(0) for amount in amounts))
        return None


@dataclass(frozen=True)
class Formula:
    expression: Expression
    field_ids: frozenset[int]
    uses_today: bool

    @property
    def type(self) -> str:
        return self.expression.type

    def compute(self, inputs: Inputs) -> Any:
        """The value to store. Raises `Invalid` when it does not fit the result's type."""
        if self.field_ids and all(inputs.values[id] is None for id in self.field_ids):
            return None
        try:
            with localcontext(ARITHMETIC):
                amount = self.expression.evaluate(inputs)
                return None if amount is None else self._stored(SETTLED.plus(amount))
        except ZeroDivisionError:
            return None
        except DecimalException:
            raise Invalid("The result is too large.") from None

    def _stored(self, amount: Decimal) -> Any:
        if self.type == "date":
            return _moment(amount).date()
        if self.type == "datetime":
            return _moment(amount)
        kind = cast(Number, FIELD_TYPES[self.type])
        return kind.fit(amount * 100 if self.type == "percent" else amount)


def _moment(days: Decimal) -> datetime:
    if not date(YEARS[0], 1, 1).toordinal() <= days < date(YEARS[-1] + 1, 1, 1).toordinal():
        raise Invalid(f"The result is not {IN_YEARS}.")
    return DAY_ONE + timedelta(seconds=math.floor((days - 1) * DAY + Decimal("0.5")))
